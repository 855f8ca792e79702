# Everything comes from the system; scripts/packages.sh names the Debian packages.
find_package(Threads REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(cereal CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Qhull CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
# UTF8-CPP's CMake target has another name in each version, and conda-forge ships none.
find_path(CAROM_UTF8_HEADERS utf8.h REQUIRED)
add_library(utf8cpp INTERFACE IMPORTED)
target_include_directories(utf8cpp INTERFACE "${CAROM_UTF8_HEADERS}")

if(NOT CAROM_GRAPHICS)
  return()
endif()

find_package(glfw3 3.3 CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS locale)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(carom_imgui INTERFACE)
find_package(imgui CONFIG QUIET)
if(imgui_DIR)
  # One that is there but broken must say why, rather than yield to another version.
  find_package(imgui CONFIG REQUIRED)
  target_link_libraries(carom_imgui INTERFACE imgui::imgui)
else()
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  find_path(CAROM_IMGUI_BACKENDS imgui_impl_glfw.h
    HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
  target_include_directories(carom_imgui SYSTEM INTERFACE "${CAROM_IMGUI_BACKENDS}")
  target_link_libraries(carom_imgui INTERFACE PkgConfig::imgui glfw ${CMAKE_DL_LIBS})
endif()

find_program(CAROM_GLAD glad REQUIRED)
set(glad_folder "${PROJECT_BINARY_DIR}/glad")
set(glad_extensions GL_KHR_debug EGL_EXT_platform_base EGL_MESA_platform_surfaceless
  EGL_EXT_platform_device EGL_EXT_device_base EGL_EXT_device_enumeration)
list(JOIN glad_extensions "," glad_extensions)
add_custom_command(OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/src/egl.c"
  COMMAND "${CAROM_GLAD}" --quiet --reproducible --api gl:core=3.3,egl=1.5
          --extensions "${glad_extensions}" --out-path "${glad_folder}" c --loader
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(carom_glad STATIC "${glad_folder}/src/gl.c" "${glad_folder}/src/egl.c")
target_include_directories(carom_glad SYSTEM PUBLIC "${glad_folder}/include")
target_compile_definitions(carom_glad PUBLIC EGL_NO_X11 GLFW_INCLUDE_NONE)
target_link_libraries(carom_glad PUBLIC ${CMAKE_DL_LIBS})
