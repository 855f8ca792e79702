"""Spheres colliding in a box, exactly.

>>> import carom
>>> scene = carom.load("gas", {"fill.count": 500, "box.periodic": True})
>>> simulation = carom.Simulation(scene)
>>> simulation.advance(10.0)
>>> simulation.snapshot().position.shape
(500, 3)

`Simulation.measure` gives the pressure and the rest of the summary. `Trajectory` reads particle
files, `plot_data` measures g(r) and the other plots, and `render` and `view` show the spheres.
"""

from ._core import Error, version as __version__
from ._measurements import Measurements
from ._notes import Note
from ._pictures import Image, render, view
from ._plots import Finding, PlotData, plot_data
from ._scene import Scene, load, presets
from ._simulation import Simulation
from ._snapshot import Box, Snapshot
from ._touches import Collisions, Contacts
from ._trajectory import Trajectory, save_trajectory

__all__ = [
    "Box", "Collisions", "Contacts", "Error", "Finding", "Image", "Measurements", "Note",
    "PlotData", "Scene", "Simulation", "Snapshot", "Trajectory", "__version__", "load",
    "plot_data", "presets", "render", "save_trajectory", "view",
]

# Pickles and tracebacks then give the names that the manual does.
for _name in __all__:
    if _name != "__version__":
        globals()[_name].__module__ = __name__
