# The compiled part of `import carom`. pip builds it, as pyproject.toml says.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED HINTS "${nanobind_folder}")

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(carom_python NB_SUPPRESS_WARNINGS ${sources})
carom_configure(carom_python)
set_target_properties(carom_python PROPERTIES OUTPUT_NAME _core EXCLUDE_FROM_ALL ON)
target_link_libraries(carom_python PRIVATE carom::carom)

install(TARGETS carom_python LIBRARY DESTINATION carom COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS carom_cli RUNTIME DESTINATION carom/bin COMPONENT python EXCLUDE_FROM_ALL)
