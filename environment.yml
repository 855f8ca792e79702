# All that the build without graphics needs, for a machine where you are not root.
# docs/install.md has the commands.
name: carom
channels: [conda-forge]
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.22
  - ninja
  - cereal
  - cli11
  - fast_float
  - fmt
  - glm
  - libhwy
  - nlohmann_json
  - qhull
  - tbb-devel
  - tomlplusplus
  - utfcpp
  - zlib
