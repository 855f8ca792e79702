"""GSD and VTK, against the programs that they are for."""

import json
from pathlib import Path
from xml.etree import ElementTree

import gsd.hoomd
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

import carom

ROUGH = ("gas --set box.periodic=true --set box.size=12 --set box.origin=[5,0,-2]"
         " --set physics.friction=0.5 --set fill.count=100 --set fill.radius=[0.3,0.5]"
         " --set fill.1.count=50 --set fill.1.type=3 --set fill.1.mass=4")


def polydata(file):
    reader = vtkXMLPolyDataReader()
    reader.SetFileName(str(file))
    reader.Update()
    assert reader.GetErrorCode() == 0
    return reader.GetOutput()


def test_the_gsd_package_reads_our_frames(command):
    command(f"run {ROUGH} --time 10 --every 0.5 --out a.gsd --out a.xyz")
    with gsd.hoomd.open("a.gsd") as theirs:
        assert len(theirs) == 21
        for frame, exact in zip(theirs, carom.Trajectory("a.xyz")):
            particles = frame.particles
            assert_array_equal(frame.configuration.box, [12, 12, 12, 0, 0, 0])
            assert frame.configuration.dimensions == 3
            assert frame.log["carom/time"][0] == exact.time
            assert_allclose(particles.position + [11, 6, 4], exact.position, atol=2e-6)
            assert_allclose(particles.velocity, exact.velocity, rtol=1e-7)
            assert_allclose(particles.diameter, 2 * exact.radius, rtol=1e-7)
            assert_array_equal(particles.mass, exact.mass)
            assert [int(particles.types[k]) for k in particles.typeid] == list(exact.type)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_hoomd_finds_our_energies_and_we_read_its_run(command, script, dimensions):
    summary = json.loads(command(
        f"run {ROUGH} --set physics.dimensions={dimensions} --set box.size=20 --time 5"
        " --out ours.gsd --json"))
    done = script("""
import hoomd
run = hoomd.Simulation(hoomd.device.CPU(), seed=1)
run.create_state_from_gsd("ours.gsd")
run.operations.integrator = hoomd.md.Integrator(
    0.01, integrate_rotational_dof=True,
    methods=[hoomd.md.methods.ConstantVolume(hoomd.filter.All())])
thermo = hoomd.md.compute.ThermodynamicQuantities(hoomd.filter.All())
writer = hoomd.write.GSD(50, "theirs.gsd", dynamic=["property", "momentum"])
writer.write_diameter = True
run.operations += thermo
run.operations += writer
run.run(100)
writer.flush()
print(thermo.kinetic_energy, run.state.box.dimensions)
""")
    assert done.returncode == 0, done.stderr
    energy, found = done.stdout.split()
    assert float(energy) == pytest.approx(summary["kinetic_energy"], rel=1e-5)
    assert int(found) == dimensions

    with pytest.warns(UserWarning, match="no times"):
        start, end = carom.Trajectory("ours.gsd")[0], carom.Trajectory("theirs.gsd")[-1]
    flown = (end.position + [15, 10, 8] - start.position - start.velocity + 10) % 20 - 10
    assert_allclose(flown[:, :dimensions], 0, atol=1e-4)
    assert np.abs(start.spin).max() > 0.1
    assert_allclose(end.spin, start.spin, atol=1e-3)
    assert_array_equal(end.radius, start.radius)
    assert_array_equal(end.type, start.type)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("precision", ["single", "double"])
def test_we_read_what_the_gsd_package_writes(precision):
    places = np.random.default_rng(1).uniform(-2, 2, (3, 5, 3))
    with gsd.hoomd.open("a.gsd", "w", precision=precision) as file:
        for k, count in enumerate([5, 5, 2]):
            frame = gsd.hoomd.Frame()
            frame.configuration.step = 1000 * k
            frame.configuration.box = [4, 5, 6, 0, 0, 0]
            frame.particles.N = count
            frame.particles.position = places[k, :count]
            frame.particles.types = ["small", "large"]
            frame.particles.type_shapes = [{"type": "Sphere", "diameter": d} for d in (0.2, 0.6)]
            if k == 0:
                frame.particles.typeid = [0, 1, 1, 0, 1]
                frame.particles.mass = [1, 2, 3, 4, 5]
            file.append(frame)
    first, second, third = carom.Trajectory("a.gsd")
    assert_allclose(second.position, places[1], atol=0 if precision == "double" else 2e-7)
    assert second.time == 1000
    assert_array_equal(second.mass, [1, 2, 3, 4, 5])
    assert_array_equal(second.type, [1, 2, 2, 1, 2])
    assert_array_equal(second.radius, [0.1, 0.3, 0.3, 0.1, 0.3])
    assert_array_equal(third.mass, [1, 1])
    assert_array_equal(first.id, [1, 2, 3, 4, 5])


def test_the_gsd_package_follows_a_changing_count(command):
    command("run gas --set fill.count=0 --set inlet.rate=3 --set inlet.region=[[0,0,0],[9,9,9]]"
            " --time 2 --every 1 --out a.gsd")
    with gsd.hoomd.open("a.gsd") as file:
        assert [frame.particles.N for frame in file] == [0, 3, 6]
        assert list(file[2].log["particles/id"]) == [1, 2, 3, 4, 5, 6]


def test_vtk_reads_every_bit_of_a_frame(command):
    command(f"run {ROUGH} --time 2 --out a.vtp --out a.xyz")
    exact, data = carom.Trajectory("a.xyz")[0], polydata("a.vtp")
    assert data.GetNumberOfVerts() == 150
    assert_array_equal(vtk_to_numpy(data.GetPoints().GetData()), exact.position)
    for name in ["radius", "mass", "velocity", "spin", "id", "type"]:
        assert_array_equal(vtk_to_numpy(data.GetPointData().GetArray(name)), getattr(exact, name))
    field = data.GetFieldData()
    assert_array_equal(vtk_to_numpy(field.GetArray("box_origin")), [[5, 0, -2]])
    assert_array_equal(vtk_to_numpy(field.GetArray("box_edges")), 12 * np.eye(3))
    assert field.GetArray("TimeValue").GetValue(0) == 2
    assert field.GetArray("dimensions").GetValue(0) == 3


def test_a_series_has_the_obstacles_where_they_are_at_each_time(command):
    Path("a.toml").write_text("""
        inlet = [{rate = 2, region = [[0, 7, 0], [10, 10, 10]]}]
        [[obstacle]]
        center = [2, 2, 5]
        size = [2, 1, 4]
        rotation = [0, 0, 1, 90]
        velocity = [1, 0, 0]
        removed_at = 2.5
        """)
    command("run a.toml --time 3 --every 1 --out a.pvd")
    parts = {(float(entry.get("timestep")), entry.get("name")): polydata(entry.get("file"))
             for entry in ElementTree.parse("a.pvd").iter("DataSet")}
    assert [parts[time, "spheres"].GetNumberOfPoints() for time in range(4)] == [0, 2, 4, 6]
    assert parts[3, "box"].GetBounds() == (0, 10, 0, 10, 0, 10)
    assert parts[3, "box"].GetNumberOfLines() == 12
    assert_allclose(parts[2, "obstacles"].GetBounds(), [3.5, 4.5, 1, 3, 3, 7])
    assert parts[3, "obstacles"].GetNumberOfPolys() == 0
