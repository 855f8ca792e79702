# A project of its own, since libFuzzer needs clang; tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.22)
project(carom_fuzz LANGUAGES C CXX)

set(sanitizers address,undefined,float-cast-overflow)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(
  -O1 -gline-tables-only -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)

set(CAROM_GRAPHICS OFF)
add_subdirectory(../.. carom EXCLUDE_FROM_ALL)

add_executable(fuzzer fuzzer.cpp)
target_include_directories(fuzzer PRIVATE ../../src)
target_link_libraries(fuzzer PRIVATE carom_geometry carom_io)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,${sanitizers})
