cmake_minimum_required(VERSION 3.22)
project(carom VERSION 0.2.0 DESCRIPTION "Spheres colliding in a box, exactly" LANGUAGES C CXX)

set(oldest_GNU 12)
set(oldest_Clang 16)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}, and carom "
    "needs g++ ${oldest_GNU} or clang ${oldest_Clang}. docs/install.md says how to get a newer "
    "compiler without root.")
endif()

option(CAROM_GRAPHICS "Build the view and render commands, which need OpenGL" ON)
option(CAROM_PYTHON_MODULE "Define the Python module's target, as pip does" OFF)
option(CAROM_BENCH "Build the benchmark of drawing" OFF)
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CAROM_LINT "Join each target's sources into one file, for clang-tidy" OFF)
option(CAROM_INSTALL "Make the install rules and the package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache DOC "Keeps compiled files for later builds")
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

# It builds in a third of the time. In another project, this reaches only carom's own targets.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
if(EMSCRIPTEN)
  include(web/Dependencies.cmake)
else()
  include(cmake/Dependencies.cmake)
endif()
if(CAROM_GRAPHICS)
  include(cmake/Fonts.cmake)
endif()

add_subdirectory(src)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

if(CAROM_INSTALL AND NOT CAROM_SANITIZE)
  include(cmake/Install.cmake)
endif()

if(CAROM_PYTHON_MODULE)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench)
endif()

if(CAROM_BENCH AND CAROM_GRAPHICS)
  add_subdirectory(bench/drawing)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
