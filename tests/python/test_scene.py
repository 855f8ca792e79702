import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import carom

TETRAHEDRON = """v 0 0 0\nv 3 0 0\nv 0 3 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"""


def positions(scene, time=0.5):
    simulation = carom.Simulation(scene, threads=1)
    simulation.advance(time)
    return simulation.snapshot().position


@pytest.mark.parametrize("key, given, read", [
    ("fill.count", np.int16(7), 7),
    ("box.size", np.array([3, 4, 5], dtype=">f4"), [3, 4, 5]),
    ("box.size", (3, np.float32(4.5), 5), [3, 4.5, 5]),
    ("box.periodic", np.array([True, False, True]), [True, False, True]),
    ("fill.temperature", 0.1 + 0.2, 0.1 + 0.2),
    ("fill.region", np.arange(6).reshape(2, 3), [[0, 1, 2], [3, 4, 5]]),
    ("title", ' "2024" = \\ ação \U0001F3B1', ' "2024" = \\ ação \U0001F3B1'),
    ("title", "true", "true"),
    ("description", "two\nlines", "two\nlines"),
])
def test_a_key_reads_back_as_it_was_set(key, given, read):
    scene = carom.load("gas")
    scene[key] = given
    assert scene[key] == read
    assert carom.load("gas", {key: given})[key] == read


def test_keys_and_entries_can_be_removed():
    scene = carom.load("million")
    assert "box.packing" in scene and "box.temperature" not in scene and "nonsense" not in scene
    del scene["box.packing"]
    del scene["fill.0"]
    assert scene["box.packing"] is None and scene["fill.count"] is None
    assert "box.packing" not in carom.load("million", {"box.packing": None})


@pytest.mark.parametrize("key, value, words", [
    ("fill.cont", 5, 'did you mean "count"'),
    ("fill.count", -1, "fill.0.count must be"),
    ("fill.1.radius", "large", "fill.1.radius must be"),
    ("physics.gravity", [0, float("nan"), 0], "physics.gravity .* nan"),
    ("box.size", object(), "box.size cannot be"),
    ("obstacle.3", None, 'no "obstacle.3" to remove'),
    ("import.radius", 0.5, "while loading"),
])
def test_a_bad_key_is_named_and_changes_nothing(key, value, words):
    scene = carom.load("gas")
    before = dict(scene)
    with pytest.raises(carom.Error, match=words):
        scene.update({"seed": 9, key: value})
    assert dict(scene) == before


def test_a_copy_is_apart_and_a_run_keeps_its_own():
    scene = carom.load("gas", {"fill.count": 20})
    simulation = carom.Simulation(scene)
    for other in scene.copy(), copy.copy(scene), copy.deepcopy(scene), simulation.scene:
        other["fill.count"] = 5
    assert scene["fill.count"] == simulation.scene["fill.count"] == 20


def test_every_preset_survives_a_pickle_and_a_dict():
    assert {"gas", "pile"} < set(carom.presets())
    for name in carom.presets():
        scene = carom.load(name)
        assert dict(pickle.loads(pickle.dumps(scene))) == dict(scene), name
        assert dict(carom.Scene(dict(scene))) == dict(scene), name
        assert scene["title"] in repr(scene) or repr(scene["title"]) in repr(scene)


@pytest.mark.filterwarnings("ignore:.*lasting contacts:carom.Note")
@pytest.mark.parametrize("name", ["state.xyz", "state.toml", "state.carom"])
def test_a_pickle_needs_none_of_the_files_that_were_read(name):
    pile = carom.Simulation(carom.load("pile", {"fill.count": 30}), threads=1)
    pile.advance(2.5)
    pile.save(name)
    for settings in {}, {"physics.gravity": [1, -5, 0]}:
        scene = carom.load(Path(name), settings)
        expected, pickled = positions(scene), pickle.dumps(scene)
        Path(name).rename("away")
        assert np.array_equal(positions(pickle.loads(pickled)), expected)
        Path("away").rename(name)


def test_a_mesh_is_read_when_its_key_is_set_and_travels_with_the_scene():
    Path("rock.obj").write_text(TETRAHEDRON)
    keys = {"fill.count": 40, "box.size": 7, "obstacle.shape": "mesh",
            "obstacle.center": [2, 2, 2], "obstacle.file": Path("rock.obj")}
    expected = positions(carom.load("gas", keys))
    scene = carom.load("gas")
    scene["obstacle.shape"] = "mesh"
    scene = pickle.loads(pickle.dumps(scene))
    scene.update(keys)
    Path("rock.obj").unlink()
    assert np.array_equal(positions(pickle.loads(pickle.dumps(scene))), expected)
    simulation = pickle.loads(pickle.dumps(carom.Simulation(scene)))
    assert simulation.scene["obstacle.file"] == str(Path("rock.obj").resolve())
    assert np.array_equal(positions(pickle.loads(pickle.dumps(simulation.scene))), expected)


def test_a_saved_scene_gives_the_same_run():
    scene = carom.Scene({"fill.count": 30, "fill.radius": [0.3, 0.6], "seed": 4})
    scene.save(Path("mine.toml"))
    assert np.array_equal(positions("mine.toml"), positions(scene))
    with pytest.raises(carom.Error, match="toml"):
        scene.save("mine.xyz")


def test_loading_speaks_with_the_command_lines_words():
    with pytest.raises(carom.Error, match='did you mean "gas"'):
        carom.load("gass")
    with pytest.raises(carom.Error, match=r"caf\\xe9.toml: there is no such file"):
        carom.load("caf\udce9.toml")
    Path("bare.xyz").write_text("2\n\nA 0 0 0\nA 3 0 0\n")
    with pytest.raises(carom.Error, match="import.radius"):
        carom.load("bare.xyz")
    with pytest.warns(carom.Note) as notes:
        scene = carom.load("bare.xyz", {"import.radius": 0.25})
    assert notes[0].filename == __file__
    assert list(carom.Simulation(scene).snapshot().radius) == [0.25, 0.25]
