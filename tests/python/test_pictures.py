import io
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import carom


def pixels(image):
    return np.asarray(PIL.Image.open(io.BytesIO(image.png)).convert("RGB")).astype(int)


def test_a_picture_has_the_command_lines_pixels(command):
    keys = {"fill.count": 40, "view.color": "radius"}
    command("render pile --set fill.count=40 --set view.color=radius --time 1 --size 160x90 "
            "--out theirs.png")
    simulation = carom.Simulation(carom.load("pile", keys))
    simulation.advance(1)
    theirs = pixels(carom.Image(Path("theirs.png").read_bytes()))
    assert theirs.std() > 5
    for source in simulation, simulation.snapshot():
        image = carom.render(source, size=(160, 90))
        assert image.size == (160, 90) and image._repr_png_() == image.png
        assert np.array_equal(pixels(image), theirs)
    assert not np.array_equal(pixels(carom.render(simulation, (160, 90), labels=True)), theirs)
    light, dark = (pixels(carom.render(simulation, (32, 18), theme=t)) for t in ("light", "dark"))
    assert light.mean() > 2 * dark.mean()


@pytest.mark.filterwarnings("ignore::carom.Note")
def test_a_files_frame_is_drawn_as_it_is(command):
    Path("heap.csv").write_text("x,y,z,radius\n0,0,0,1\n0.5,0,0,1\n3,3,3,0.5\n")
    command("render heap.csv --size 96x54 --set view.color=radius --out theirs.png")
    frame = carom.Trajectory("heap.csv", {"view.color": "radius"})[0]
    carom.render(frame, (96, 54)).save("ours.png")
    assert Path("ours.png").read_bytes() == Path("theirs.png").read_bytes()


def test_the_programs_refusals_are_errors(monkeypatch):
    with pytest.raises(carom.Error, match="size must be"):
        carom.render("gas", (800, 0))
    with pytest.raises(carom.Error, match='did you mean "color"'):
        carom.render(carom.Scene(), settings={"view.colour": "mass"})
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(carom.Error, match="display"):
        carom.view(carom.Scene())


def test_view_opens_a_window_and_returns_when_it_is_closed():
    code = """
import carom
simulation = carom.Simulation(carom.Scene({"title": "From Python", "fill.count": 5}))
carom.view(simulation, paused=True, size=(480, 320))
print(simulation.time)
"""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-noreset"],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = {**os.environ, "DISPLAY": ":" + server.stdout.readline().strip()}
            display.pop("WAYLAND_DISPLAY", None)
            python = subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE,
                                      text=True, env=display)
            window = subprocess.check_output(
                ["xdotool", "search", "--sync", "--onlyvisible", "--name", "From Python"],
                env=display, text=True, timeout=120).split()[0]
            deadline = time.monotonic() + 120
            while python.poll() is None and time.monotonic() < deadline:
                subprocess.run(["xdotool", "windowfocus", window, "key", "ctrl+q"], env=display,
                               capture_output=True)
                time.sleep(0.3)
            assert python.communicate(timeout=5)[0] == "0.0\n"
        finally:
            server.terminate()
