# A project of its own, since libFuzzer needs clang; tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.25)
project(carom_fuzz LANGUAGES C CXX)

get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
foreach(package cereal FastFloat fmt glm Qhull tomlplusplus utf8cpp)
  find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  "${root}/src/base/portable_math.cpp" "${root}/src/base/text.cpp" "${root}/src/base/utf8.cpp"
  "${root}/src/geometry/*.cpp" "${root}/src/io/*.cpp" "${root}/src/model/*.cpp")
list(FILTER sources EXCLUDE REGEX "/(file_report|scene_saver|summary|[a-z]+_writer)\\.cpp$")
set(sanitizers address,undefined,float-cast-overflow)

add_library(parsers STATIC ${sources})
target_compile_features(parsers PUBLIC cxx_std_20)
target_compile_definitions(parsers PUBLIC _GLIBCXX_ASSERTIONS CAROM_VERSION="fuzzed")
target_compile_options(parsers PUBLIC
  -O1 -gline-tables-only -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
target_include_directories(parsers PUBLIC "${root}/include" "${root}/src")
target_link_libraries(parsers PUBLIC
  cereal::cereal FastFloat::fast_float fmt::fmt glm::glm Qhull::qhull_r tomlplusplus::tomlplusplus
  utf8cpp ZLIB::ZLIB)

add_executable(fuzzer fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,${sanitizers})
