import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def root():
    """The checkout."""
    return ROOT


@pytest.fixture
def command():
    """Runs the installed `carom` with words that are separated by spaces, and gives its output."""
    def run(words):
        done = subprocess.run([Path(sys.executable).with_name("carom"), *words.split()],
                              capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout
    return run


@pytest.fixture
def table():
    """Reads a CSV file of numbers as a dict of arrays. Empty cells are NaN."""
    def read(file):
        with open(file, newline="", encoding="utf-8") as lines:
            names, *rows = csv.reader(lines)
        return {name: np.array([float(row[i] or "nan") for row in rows])
                for i, name in enumerate(names)}
    return read


@pytest.fixture
def script():
    """Runs Python code in a process of its own, and gives the outcome."""
    def run(code):
        return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True,
                              timeout=300, env=os.environ)
    return run
