# The game engines that carom is compared with. bench/run builds those that it can find.
cmake_minimum_required(VERSION 3.22)
project(engines CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra)

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
add_executable(bullet bullet.cpp)
target_link_libraries(bullet PRIVATE PkgConfig::bullet)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # Its package asks for a profiler and a debug renderer that its library was built without.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "PROFILE|DEBUG_RENDERER")
  set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${definitions})
  add_executable(jolt jolt.cpp)
  target_link_libraries(jolt PRIVATE Jolt::Jolt)
endif()
