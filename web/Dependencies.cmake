# The targets of cmake/Dependencies.cmake, for WebAssembly. Libraries that are only headers come
# from the system, and the others are compiled from the sources that scripts/web has fetched.
set(CAROM_WEB_TOOLCHAIN "" CACHE PATH "Where scripts/web has installed its tools")
set(sources "${CAROM_WEB_TOOLCHAIN}/sources")

add_compile_options(-msimd128 -fwasm-exceptions -ffp-contract=off -Qunused-arguments)

# The rest of the system's headers are for another machine, so these are linked into one folder.
set(headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
foreach(name boost cereal fast_float fmt glm GLFW nlohmann toml++ utf8 utf8.h stb/stb_image_write.h)
  find_file(found "${name}" PATHS /usr/include PATH_SUFFIXES utf8cpp
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  get_filename_component(link "${name}" NAME)
  file(CREATE_LINK "${found}" "${headers}/${link}" SYMBOLIC)
  unset(found)
endforeach()
file(CREATE_LINK "${CAROM_WEB_TOOLCHAIN}/include/hwy" "${headers}/hwy" SYMBOLIC)
include_directories(SYSTEM "${headers}" "${CMAKE_CURRENT_LIST_DIR}/include")
add_compile_definitions(FMT_HEADER_ONLY GLFW_INCLUDE_NONE HWY_COMPILE_ONLY_STATIC TOML_HEADER_ONLY=0)
foreach(name carom_glad cereal::cereal CLI11::CLI11 FastFloat::fast_float fmt::fmt glfw glm::glm
    hwy::hwy nlohmann_json::nlohmann_json TBB::tbb Threads::Threads utf8cpp)
  add_library(${name} INTERFACE IMPORTED)
endforeach()

# carom_web_library(NAME ALIAS INCLUDE_FOLDER SOURCE...), where a source may be a pattern.
function(carom_web_library name alias folder)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 20)
  target_compile_options(${name} PRIVATE -O2 -w)
  target_include_directories(${name} SYSTEM PUBLIC "${folder}")
  add_library(${alias} ALIAS ${name})
endfunction()

# The same for a header that holds its own implementation, behind a macro.
function(carom_web_header_library name alias macro header)
  set(source "${PROJECT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#define ${macro}\n#include <${header}>\n")
  carom_web_library(${name} ${alias} "${headers}" "${source}")
endfunction()

carom_web_header_library(stb PkgConfig::stb STB_IMAGE_WRITE_IMPLEMENTATION stb_image_write.h)
carom_web_header_library(toml tomlplusplus::tomlplusplus TOML_IMPLEMENTATION toml++/toml.h)
carom_web_library(qhull Qhull::qhull_r "${sources}/qhull/src" "${sources}/qhull/src/libqhull_r/*.c")
carom_web_library(zlib ZLIB::ZLIB "${sources}/zlib" "${sources}/zlib/*.c")
target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H)
# Only the reader of catalogues. Later versions of Boost have these files in a deeper folder.
file(GLOB_RECURSE locale_sources "${sources}/boost/*.cpp")
list(FILTER locale_sources INCLUDE REGEX "/(codepage|ids|message|mo_lambda)\\.cpp$")
carom_web_library(locale Boost::locale "${sources}/boost/libs/locale/src" ${locale_sources})
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
target_compile_definitions(locale PUBLIC BOOST_NO_CXX98_FUNCTION_BASE PRIVATE BOOST_LOCALE_WITH_ICONV)
carom_web_library(imgui carom_imgui "${sources}/imgui"
  "${sources}/imgui/imgui*.cpp" "${sources}/imgui/backends/imgui_impl_opengl3.cpp")
target_include_directories(imgui SYSTEM PUBLIC "${sources}/imgui/backends")
target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEMO_WINDOWS)
