# The tools of the Python tests. scripts/python installs them.
channels: [conda-forge]
dependencies:
  - python=3.12
  - pip=26.2
  - numpy=2.5
  # to build
  - nanobind=2.12
  - scikit-build-core=1.1
  # to test
  - pytest=9.1
  - mypy=1.20
  - flake8=7.3
  # to run the notebooks
  - nbclient=0.11
  - ipykernel=7.4
  - matplotlib-base=3.11
  # to check our files and measurements against
  - freud=3.6
  - gsd=5.0
  - hoomd=7.2=cpu*
  - vtk-base=9.7
