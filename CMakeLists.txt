cmake_minimum_required(VERSION 3.22)
project(carom VERSION 0.1.0 DESCRIPTION "Spheres colliding in a box, exactly" LANGUAGES C CXX)

option(CAROM_GRAPHICS "Build the view and render commands, which need OpenGL" ON)
option(CAROM_BENCH "Build the benchmark of drawing" OFF)
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
find_package(Python3 QUIET)
option(CAROM_UNITY "Compile files in groups: quicker from scratch, slower after an edit"
  ${Python3_FOUND})
option(CAROM_INSTALL "Make the install rules and the package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)

if(CAROM_INSTALL AND NOT CAROM_SANITIZE)
  include(cmake/Install.cmake)
endif()

if(CAROM_BENCH AND CAROM_GRAPHICS)
  add_subdirectory(bench/drawing)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
