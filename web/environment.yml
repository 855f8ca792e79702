# The tools that build the page. scripts/web installs them.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - nodejs=26
  # Debian's Highway has no vectors of doubles in WebAssembly.
  - libhwy=1.4.0
