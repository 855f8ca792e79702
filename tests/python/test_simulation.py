import copy
import gc
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import carom

FIELDS = "position velocity spin radius mass id type image material".split()
RUNS = {
    "gas": {"fill.count": 200, "box.packing": 0.3, "box.periodic": True},
    "pile": {"fill.count": 60, "box.size": [14, 20, 14], "fill.region": [[5, 0, 5], [9, 12, 9]]},
}


def same(a, b):
    return a.time == b.time and all(np.array_equal(getattr(a, f), getattr(b, f)) for f in FIELDS)


def small(name):
    return carom.Simulation(carom.load(name, RUNS[name]), threads=1)


@pytest.mark.parametrize("name", RUNS)
def test_python_gives_the_command_lines_bits(name, command):
    sets = " ".join(f"--set {key}={json.dumps(value, separators=',:')}"
                    for key, value in RUNS[name].items())
    summary = command(f"run {name} {sets} --warmup 0.7 --time 2.3 --every 0.3 --json "
                      "--out theirs.dump --out theirs.carom --contacts contacts.csv")
    simulation = small(name)
    simulation.advance(0.7)
    simulation.reset_measurements()
    carom.save_trajectory("ours.dump", simulation.frames(2.3, every=0.3))
    assert Path("ours.dump").read_bytes() == Path("theirs.dump").read_bytes()
    assert simulation.measure() == carom.Measurements(summary)
    assert same(simulation.snapshot(), carom.Simulation("theirs.carom").snapshot())

    rows = [line.split(",") for line in Path("contacts.csv").read_text().splitlines()[1:]]
    contacts = simulation.contacts()
    assert len(contacts) == len(rows) and (len(rows) > 0) == (name == "pile")
    others = [boundary or str(other) for boundary, other in zip(contacts.boundary,
                                                                contacts.ids[:, 1])]
    assert others == [row[1] for row in rows]
    assert contacts.force.tolist() == [[float(cell) for cell in row[-3:]] for row in rows]


def test_measurements_have_every_key_with_its_type():
    simulation = small("pile")
    assert simulation.measure().pressure is None
    simulation.advance(0.5)
    measured = simulation.measure()
    assert set(measured) == set(carom.Measurements.__annotations__)
    assert measured.stress.shape == (3, 3) and measured.forces["y_low"].shape == (3,)
    assert measured.seconds > 0 and "pressure" in repr(measured)
    assert pickle.loads(pickle.dumps(measured)) == measured != small("gas").measure()


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.parametrize("duplicate", [
    copy.copy, copy.deepcopy, lambda simulation: pickle.loads(pickle.dumps(simulation))])
def test_a_copy_has_the_same_future(name, duplicate):
    simulation = small(name)
    simulation.advance(1.3)
    simulation.remove(simulation.snapshot().id[-2:])
    other = duplicate(simulation)
    simulation.advance(0.6)
    assert other.time < simulation.time
    other.advance(0.6)
    assert same(other.snapshot(), simulation.snapshot())
    assert other.measure() == simulation.measure()
    assert other.add([1, 1, 1], radius=0.1) == simulation.add([1, 1, 1], radius=0.1)


def test_no_preset_runs_differently_for_being_pickled_or_listened_to():
    for name in set(carom.presets()) - {"million"}:
        simulation = carom.Simulation(name, threads=1)
        simulation.advance(0.03)
        other = pickle.loads(pickle.dumps(simulation))
        simulation.advance(0.03, collisions=True)
        other.advance(0.03)
        assert other.measure() == simulation.measure(), name


def test_arrays_outlive_all_that_they_came_from():
    simulation = small("gas")
    position = simulation.snapshot().position[::-1]
    kept = position.copy()
    simulation.advance(1)
    simulation.remove(simulation.snapshot().id)
    assert simulation.snapshot().position.shape == (0, 3)
    del simulation
    gc.collect()
    _ = [small("gas").snapshot() for _ in range(5)]
    assert np.array_equal(position, kept)
    with pytest.raises(ValueError, match="read-only"):
        position[0] = 0


def test_a_pickled_snapshot_is_whole():
    simulation = small("pile")
    simulation.advance(2)
    state = simulation.snapshot()
    other = pickle.loads(pickle.dumps(state))
    assert same(state, other) and np.array_equal(state.contacts().force, other.contacts().force)
    state.save("a.toml")
    other.save("b.toml")
    assert Path("a.toml").read_text() == Path("b.toml").read_text()


def test_unwrapped_positions_follow_a_flight_through_periodic_sides():
    simulation = carom.Simulation(carom.Scene({"box.periodic": True, "box.size": [4, 5, 6]}))
    simulation.add([1, 1, 1], velocity=[3, -2, 1])
    simulation.advance(10)
    assert simulation.snapshot().unwrapped == pytest.approx(np.array([[31, -19, 11]]))


POINTS = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9], [2, 8, 2]])


@pytest.mark.parametrize("points", [
    POINTS.tolist(), POINTS.astype(np.uint8), POINTS.astype(np.float16), POINTS.astype(">f8"),
    POINTS.astype(np.longdouble), POINTS.astype(object), np.asfortranarray(POINTS, float),
    np.repeat(POINTS, 2, axis=1)[:, ::2], POINTS[::-1].copy()[::-1], np.ma.array(POINTS),
    np.rec.fromarrays([[0] * 4, POINTS], dtype=[("a", "i1"), ("b", "f8", 3)])["b"]])
def test_arrays_of_any_dtype_or_stride_are_taken(points):
    simulation = carom.Simulation(carom.Scene())
    ids = simulation.add(position=points, radius=np.float32([0.25, 0.5, 0.75, 1]), type=2.0)
    simulation.update(ids.astype(np.uint16)[::-1], velocity=points)
    state = simulation.snapshot()
    assert np.array_equal(state.position, POINTS) and np.array_equal(state.velocity, POINTS[::-1])
    assert list(state.radius) == [0.25, 0.5, 0.75, 1] and list(state.type) == [2] * 4
    simulation.remove({1, 3})
    assert list(simulation.snapshot().id) == [2, 4]


def test_new_spheres_get_the_masses_that_a_scene_would_give():
    keys = {"physics.dimensions": 2, "material.0.name": "wood", "material.1.name": "lead",
            "material.1.density": 11}
    simulation = carom.Simulation(carom.Scene(keys))
    simulation.add([[2, 2], [5, 5], [8, 8]], radius=1, material=["lead", "", "wood"])
    simulation.add([2, 8], radius=0.5, density=4, velocity=[1, 2])
    assert len(simulation.add(np.empty((0, 2)))) == 0
    state = simulation.snapshot()
    assert state.mass == pytest.approx([11 * np.pi, 1, 1, np.pi])
    assert [state.material_names[m] for m in state.material] == ["lead", "", "wood", ""]
    assert list(state.velocity[-1]) == [1, 2, 0] and set(state.position[:, 2]) == {5}


@pytest.mark.parametrize("call, words", [
    (lambda s: s.add(np.ones((3, 5))), r"position must have the shape .* \(3, 5\)"),
    (lambda s: s.add(np.ones((2, 3)), radius=[1, 1, 1]), r"radius has the shape \(3,\)"),
    (lambda s: s.add([[1, 1, 1], [1, 1]]), "position has rows of different lengths"),
    (lambda s: s.add([[1, 1, 1], [2, np.nan, 2]]), r"position\[1, 1\] is nan"),
    (lambda s: s.add([1, 1, 1j]), "position must hold real numbers"),
    (lambda s: s.add(np.ma.masked_equal([1, 2, 3], 2)), "position has masked"),
    (lambda s: s.add([1, 1, 1], radius=0), "radius is 0"),
    (lambda s: s.add([1, 1, 1], radius=50), "box"),
    (lambda s: s.add([1, 1, 1], type=2**40), "type is"),
    (lambda s: s.add([1, 1, 1], material="gold"), "material is gold"),
    (lambda s: s.add([1, 1, 1], mass=1, density=1), "mass and density"),
    (lambda s: s.update([1, 2], velocity=[[0, 0, 0], [np.inf, 0, 0]]), r"velocity\[1, 0\] is inf"),
    (lambda s: s.update([1, 2], mass=[1, -1]), r"mass\[1\] is -1"),
    (lambda s: s.update([1, 999], velocity=[0, 0, 0]), "no sphere 999"),
    (lambda s: s.update([1, 2], spin=np.ones((3, 3))), r"spin has the shape \(3, 3\)"),
    (lambda s: s.remove([1, 2.5]), r"ids\[1\] is 2.5"),
    (lambda s: s.remove([1, -7]), "no sphere -7"),
    (lambda s: s.remove(np.ones(200, bool)), "mask"),
    (lambda s: s.set("fill.count", 5), "cannot change while"),
    (lambda s: s.set({"physics.restitution": 0.5, "physics.frction": 1}), "frction"),
    (lambda s: s.advance(-1), "duration .* -1"),
    (lambda s: s.advance(np.nan), "duration .* nan"),
    (lambda s: s.frames(1, every=0), "every must be"),
    (lambda s: s.save("state.jpg"), "end the name with"),
])
def test_a_refusal_names_its_cause_and_leaves_the_run_as_it_was(call, words):
    simulation = small("gas")
    untouched = simulation.copy()
    with pytest.raises(carom.Error, match=words):
        call(simulation)
    for each in simulation, untouched:
        each.advance(0.2)
    assert same(simulation.snapshot(), untouched.snapshot())
    assert simulation.measure() == untouched.measure()


def test_collisions_tell_when_where_and_how_hard():
    simulation = carom.Simulation(carom.Scene({
        "obstacle.name": "post", "obstacle.shape": "sphere", "obstacle.center": [0, 5, 5],
        "obstacle.radius": 1}))
    left, right = simulation.add([[3, 5, 5], [6, 5, 5]], velocity=[[1, 0, 0], [-1, 0, 0]], mass=2)
    hits = simulation.advance(5.75, collisions=True)
    assert hits.time == pytest.approx([1, 3.5, 5.5])
    assert list(hits.boundary) == ["", "post", "x_high"]
    assert sorted(hits.ids[0]) == [left, right] and hits.ids[1:].tolist() == [[1, -1], [2, -1]]
    assert hits.point[:, 0] == pytest.approx([4.5, 1, 10])
    assert hits.impulse == pytest.approx(-4 * hits.normal)
    assert hits[hits.boundary == "post"].normal == pytest.approx(np.array([[-1, 0, 0]]))
    assert simulation.advance(0.1, collisions=True).point.shape == (0, 3)


def test_a_long_call_reports_every_collision_and_shows_its_progress(capsys):
    simulation = small("gas")
    hits = simulation.advance(60, collisions=True, progress=True)
    assert len(hits) == simulation.measure().collisions > 50_000
    assert np.all(np.diff(hits.time) >= 0)
    assert "100%" in capsys.readouterr().err


def test_keys_act_on_the_running_scene():
    simulation = carom.Simulation(carom.Scene())
    simulation.add([5, 9, 5])
    simulation.set("physics.gravity", np.array([0, -2, 0]))
    simulation.set({"obstacle.shape": "box", "obstacle.center": [5, 7, 5], "obstacle.size": 1})
    simulation.set("obstacle.0", None)
    simulation.advance(2)
    assert simulation.snapshot().position[0, 1] == pytest.approx(5)


def test_a_stalled_piston_is_a_warning():
    simulation = carom.Simulation(carom.Scene({
        "box.size": 3, "box.target_size": [1.01, 1.01, 1.01], "box.wall_speed": 1,
        "fill.count": 4}))
    with pytest.warns(carom.Note, match="stalled"):
        simulation.advance(3)
