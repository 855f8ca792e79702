import doctest
import importlib.metadata
import inspect
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import carom

NOTEBOOKS = ["equation_of_state", "pile", "steering"]


def test_the_command_and_the_module_are_one_installed_release(command, root):
    assert root / "python" not in Path(carom.__file__).parents
    assert command("--version") == f"carom {carom.__version__}\n"
    assert importlib.metadata.version("carom") == carom.__version__
    assert subprocess.run([sys.executable, "-m", "carom", "run"],
                          capture_output=True).returncode == 2


@pytest.mark.parametrize("names", ["carom, freud", "freud, carom"])
def test_it_shares_a_process_with_another_user_of_tbb(names, script):
    outcome = script(f"""
import {names}
simulation = carom.Simulation("gas", 2)
simulation.advance(0.1)
freud.order.Steinhardt(6).compute((freud.Box.cube(40), simulation.snapshot().position),
                                  {{"num_neighbors": 12}})
""")
    assert outcome.returncode == 0, outcome.stderr


def test_all_that_is_public_has_a_docstring_whose_examples_run():
    runner = doctest.DocTestRunner()
    parser = doctest.DocTestParser()
    public = [carom, *(getattr(carom, name) for name in carom.__all__ if name != "__version__")]
    for kind in list(filter(inspect.isclass, public)):
        public += [member for name, member in vars(kind).items() if not name.startswith("_")
                   and (inspect.isfunction(member) or isinstance(member, property))]
    for thing in public:
        assert thing.__doc__, thing
        runner.run(parser.get_doctest(inspect.getdoc(thing), dict(vars(carom)), repr(thing), "", 0))
    assert runner.failures == 0 and runner.tries >= 10


def test_the_stub_names_what_the_compiled_module_has():
    stub = Path(carom.__file__).with_name("_core.pyi").read_text()
    for name, body in re.findall(r"^class (\w+):\n((?:    .*\n)+)", stub, re.MULTILINE):
        members = {member for member in vars(getattr(carom._core, name)) if member[0] != "_"}
        assert set(re.findall(r"def ([a-z]\w*)", body)) == members, name


def test_a_type_checker_sees_the_installed_package():
    Path("user.py").write_text("""
import carom
simulation = carom.Simulation(carom.load("gas"))
times = simulation.advance(1.0, collisions=True).time
simulation.measure().pressure + 1
simulation.snapshot().positions
""")
    said = subprocess.run([sys.executable, "-m", "mypy", "--strict", "user.py"],
                          capture_output=True, text=True).stdout
    assert re.findall(r"user.py:(\d+): error", said) == ["5", "6"], said


def test_the_manuals_python_runs(root, script):
    for page in "README.md", "docs/python.md":
        blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
        assert blocks
        outcome = script("import carom\ncarom.view = print\n" + "\n".join(blocks))
        assert outcome.returncode == 0, outcome.stderr


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_and_passes_its_own_checks(name, root, monkeypatch, tmp_path):
    assert sorted(file.stem for file in root.glob("examples/*.ipynb")) == NOTEBOOKS
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(root / "examples" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    nbclient.NotebookClient(notebook, timeout=600, startup_timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)
    nbformat.write(notebook, f"{name}.ipynb")
