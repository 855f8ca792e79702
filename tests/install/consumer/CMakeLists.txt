# Somebody else's project, which gets carom from a git repository or finds it installed.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(carom GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(carom)
else()
  # The line of the first release's manual, which every later 0.x must satisfy.
  find_package(carom 0.1 REQUIRED)
endif()

add_executable(pressure "${EXAMPLE}")
target_link_libraries(pressure PRIVATE carom::carom)
