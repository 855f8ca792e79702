import pickle
from pathlib import Path

import numpy as np
import pytest

import carom

TILTED = """ITEM: TIMESTEP
250
ITEM: NUMBER OF ATOMS
2
ITEM: BOX BOUNDS xy xz yz pp pp pp
0 12 2
0 10 0
0 10 0
ITEM: ATOMS id type x y z radius iy charge
7 2 1 1 1 0.5 1 -0.25
9 1 5 5 5 0.5 0 0.75
"""


@pytest.fixture
def frames():
    return list(carom.Simulation(carom.load("gas", {"fill.count": 30})).frames(2.0, every=0.25))


@pytest.mark.parametrize("name", ["run.dump", "run.xyz.gz", "run.csv"])
def test_frames_come_back_by_loop_index_and_slice(name, frames):
    carom.save_trajectory(Path(name), frames)
    trajectory = carom.Trajectory(Path(name))
    assert np.array_equal(trajectory[np.int8(3)].velocity, frames[3].velocity)
    assert [frame.time for frame in trajectory] == [0.25 * k for k in range(9)]
    assert len(trajectory) == 9 and "9 frames" in repr(trajectory)
    assert np.array_equal(trajectory[-1].position, frames[-1].position)
    part = pickle.loads(pickle.dumps(trajectory[2::3]))
    assert [frame.time for frame in reversed(part)] == [2.0, 1.25, 0.5]
    for index in 9, -10, 2**70:
        with pytest.raises(IndexError, match=f"no frame {index}"):
            trajectory[index]


def test_a_frame_has_all_that_its_file_says_even_after_a_pickle():
    Path("tilted.dump").write_text(TILTED)
    with pytest.warns(carom.Note):
        frame, = carom.Trajectory("tilted.dump")
    for each in frame, pickle.loads(pickle.dumps(frame)):
        assert (each.step, list(each.id), list(each.type)) == (250, [7, 9], [2, 1])
        assert each.box.edges.tolist() == [[10, 0, 0], [2, 10, 0], [0, 0, 10]]
        assert list(each.unwrapped[0]) == [3, 11, 1]
        assert list(each.columns["charge"]) == [-0.25, 0.75]


def test_the_frames_before_a_fault_are_given_and_the_fault_is_named(frames):
    carom.save_trajectory("run.dump", frames)
    lines = Path("run.dump").read_text().splitlines()
    lines[-5] = "what is this"
    Path("run.dump").write_text("\n".join(lines) + "\n")
    seen = []
    with pytest.raises(carom.Error, match=f"run.dump:{len(lines) - 4}"):
        seen.extend(carom.Trajectory("run.dump"))
    assert len(seen) == 8


def test_unfinished_frames_are_kept_and_replace_nothing(frames):
    def cut_short():
        yield from frames[:3]
        raise KeyboardInterrupt

    carom.save_trajectory("run.xyz", frames)
    with pytest.warns(carom.Note, match="kept 3 frames"), pytest.raises(KeyboardInterrupt):
        carom.save_trajectory("run.xyz", cut_short())
    with pytest.raises(carom.Error, match="no frames"):
        carom.save_trajectory("run.xyz", [])
    assert len(carom.Trajectory("run.xyz")) == 9
    assert len(carom.Trajectory("run.unfinished-1.xyz")) == 3


def test_what_has_no_frames_is_refused(frames):
    with pytest.raises(carom.Error, match="no such file"):
        carom.Trajectory("missing.dump")
    with pytest.raises(carom.Error, match="gas is a scene"):
        carom.Trajectory("gas")
    with pytest.raises(carom.Error, match="one state"):
        carom.save_trajectory("run.toml", frames)
