import pickle

import freud
import numpy as np
import pytest

import carom

PLOTS = ["energy", "temperature", "pressure", "speeds", "rdf", "msd", "density", "sensors",
         "momentum", "path", "pv", "structure_factor"]
MIXTURE = """
[box]
size = [9, 8, 7]
periodic = true
[physics]
dimensions = {dimensions}
[[fill]]
count = {count}
[[fill]]
count = {count}
radius = 0.3
type = 2
[[sensor]]
name = "half"
region = [[0, 0, 0], [4, 8, 7]]
[view]
selected = 3
"""


def mixture(dimensions=3):
    with open("mixture.toml", "w") as file:
        file.write(MIXTURE.format(dimensions=dimensions, count=200 if dimensions == 3 else 25))
    return carom.Simulation("mixture.toml")


def assert_same_columns(ours, theirs):
    assert list(ours) == list(theirs)
    for name in ours:
        assert np.array_equal(ours[name], theirs[name], equal_nan=True), name


def for_freud(frame):
    size = frame.box.size
    flat = frame.box.dimensions == 2
    points = (frame.position - frame.box.origin - size / 2) * [1, 1, not flat]
    return freud.box.Box(*size[:frame.box.dimensions], is2D=flat), points


def test_every_plot_of_a_run_has_the_command_lines_bits(command, table):
    simulation = mixture()
    command("run mixture.toml --time 1 --every 0.3 --threads 1 "
            + " ".join(f"--plot {name}={name}.csv" for name in PLOTS))
    plots = carom.plot_data(PLOTS, simulation, time=1, every=0.3, threads=2)
    assert simulation.time == 1
    for name, data in zip(PLOTS, plots):
        assert_same_columns(data, table(f"{name}.csv"))
    assert pickle.loads(pickle.dumps(plots[0])).findings == plots[0].findings != {}


def test_both_look_as_often_by_default(command, table):
    command("run pile --set fill.count=40 --time 1.5 --plot energy=energy.csv")
    data = carom.plot_data("energy", carom.load("pile", {"fill.count": 40}), time=1.5)
    assert_same_columns(data, table("energy.csv"))


@pytest.mark.parametrize("name", ["rdf", "structure_factor", "msd", "speeds", "temperature"])
def test_frames_give_the_same_from_memory_a_file_and_the_command_line(name, command, table):
    frames = list(mixture().frames(1, every=0.5))
    carom.save_trajectory("run.dump", frames)
    command(f"run run.dump --plot {name}=plot.csv")
    for source in frames, carom.Trajectory("run.dump"), "run.dump":
        assert_same_columns(carom.plot_data(name, source), table("plot.csv"))


@pytest.mark.parametrize("dimensions", [2, 3])
def test_freud_agrees_on_g_of_r_for_each_pair_of_types(dimensions):
    frames = list(mixture(dimensions).frames(6, every=0.5))[1:]
    ours = carom.plot_data("rdf", frames)
    distance = ours["distance"][:-1]  # freud stays short of half the box.
    for name, first, second in [("g(r)", [1, 2], [1, 2]), ("g(r) 1-1", [1], [1]),
                                ("g(r) 1-2", [1], [2]), ("g(r) 2-2", [2], [2])]:
        theirs = freud.density.RDF(len(distance), distance[-1] + distance[0],
                                   normalization_mode="finite_size" if first == second else "exact")
        for frame in frames:
            box, points = for_freud(frame)
            others = None if first == second else points[np.isin(frame.type, second)]
            theirs.compute((box, points[np.isin(frame.type, first)]), others, reset=False)
        # In freud's floats, a pair at a bin's edge may fall on its other side.
        one_pair = np.nanmax(np.where(theirs.bin_counts > 0, theirs.rdf, np.nan)
                             / np.maximum(theirs.bin_counts, 1))
        difference = np.abs(ours[name][:-1] - theirs.rdf)
        assert difference.max() < 2.1 * one_pair and np.median(difference) < 1e-4, name
        assert theirs.rdf.max() > 1.2


def test_the_structure_factor_is_numpys_sum_over_all_waves():
    frame = mixture().snapshot()
    ours = carom.plot_data("structure_factor", frame)
    width = 2 * ours["wave number"][0]
    waves = (np.indices((21, 21, 21)).reshape(3, -1).T - 10) * 2 * np.pi / frame.box.size
    waves = waves[(np.linalg.norm(waves, axis=1) < 25 * width) & waves.any(axis=1)]
    values = np.abs(np.exp(1j * waves @ frame.position.T).sum(axis=1)) ** 2 / len(frame)
    bins = (np.linalg.norm(waves, axis=1) / width).astype(int)
    with np.errstate(invalid="ignore"):
        expected = np.bincount(bins, values) / np.bincount(bins)
    assert ours["S(k)"][:25] == pytest.approx(expected, abs=1e-6, nan_ok=True)


def test_many_sensors_are_named_rows():
    data = carom.plot_data("sensors", carom.load("galton", {"fill.count": 5}), time=0)
    assert data["sensor"][0] == carom.load("galton")["sensor.0.name"]


@pytest.mark.parametrize("call, words", [
    (lambda s: carom.plot_data("rfd", s.snapshot()), 'no plot "rfd"'),
    (lambda s: carom.plot_data("pressure", s.snapshot()), "frames alone"),
    (lambda s: carom.plot_data("rdf", s), "give time="),
    (lambda s: carom.plot_data("rdf", []), "no frames"),
    (lambda s: carom.plot_data("rdf", s.snapshot()), "two spheres"),
    (lambda s: carom.plot_data("sensors", s, time=1), "needs a sensor"),
    (lambda s: carom.plot_data("path", carom.load("gas"), time=1), "view.selected"),
])
def test_a_plot_that_cannot_be_made_says_why(call, words):
    simulation = carom.Simulation(carom.Scene({"fill.count": 1}))
    with pytest.raises(carom.Error, match=words):
        call(simulation)
    assert simulation.time == 0
