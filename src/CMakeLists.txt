carom_layer(base PUBLIC cereal::cereal glm::glm PRIVATE fmt::fmt TBB::tbb utf8cpp)

carom_layer(model PUBLIC carom_base PRIVATE fmt::fmt)
set_source_files_properties(model/version.cpp
  PROPERTIES COMPILE_DEFINITIONS CAROM_VERSION="${PROJECT_VERSION}")

carom_layer(geometry PUBLIC carom_model PRIVATE fmt::fmt Qhull::qhull_r)

carom_layer(physics
  PUBLIC carom_model
  PRIVATE carom_geometry fmt::fmt hwy::hwy)
# The solvers keep vectors in structs, which those of unknown length do not allow.
target_compile_definitions(carom_physics PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Highway compiles each of these several times over, once for each instruction set.
file(GLOB_RECURSE vector_sources CONFIGURE_DEPENDS physics/*_lanes.cpp physics/*/float_copy.cpp)
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

carom_layer(sim
  PUBLIC carom_physics
  PRIVATE carom_analysis carom_geometry carom_io fmt::fmt)

carom_layer(io
  PUBLIC carom_model
  PRIVATE carom_geometry FastFloat::fast_float fmt::fmt nlohmann_json::nlohmann_json
          tomlplusplus::tomlplusplus ZLIB::ZLIB)
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/scenes/*.toml")
carom_embed(carom_io preset_files ${presets})

carom_layer(camera
  PUBLIC carom_model)

carom_layer(analysis
  PUBLIC carom_model Threads::Threads
  PRIVATE carom_geometry fmt::fmt)

carom_layer(frames
  PUBLIC carom_io carom_sim
  PRIVATE fmt::fmt)

carom_layer(runner
  PUBLIC carom_frames Threads::Threads
  PRIVATE fmt::fmt)

add_library(carom INTERFACE)
target_link_libraries(carom INTERFACE
  carom_analysis carom_base carom_camera carom_geometry carom_io carom_model carom_physics
  carom_sim)
add_library(carom::carom ALIAS carom)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
file(GLOB graphics_commands CONFIGURE_DEPENDS cli/graphics/*.cpp)
add_executable(carom_cli ${commands})
carom_configure(carom_cli)
set_target_properties(carom_cli PROPERTIES
  OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(carom_cli PRIVATE carom_analysis carom_io carom_sim CLI11::CLI11 fmt::fmt)

if(NOT CAROM_GRAPHICS)
  target_sources(carom_cli PRIVATE cli/headless/no_graphics.cpp)
  return()
endif()

carom_layer(render
  PUBLIC carom_camera carom_geometry carom_glad
  PRIVATE fmt::fmt PkgConfig::stb)
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
carom_embed(carom_render shader_files ${shaders})

carom_layer(platform
  PUBLIC carom_io
  PRIVATE carom_glad fmt::fmt glfw)

carom_layer(overlay
  PUBLIC carom_analysis carom_imgui carom_render
  PRIVATE fmt::fmt)
carom_embed(carom_overlay font_files "${CAROM_FONT}" "${CAROM_HEADING_FONT}")

carom_layer(viewer
  PUBLIC carom_analysis carom_camera carom_io carom_runner
  PRIVATE carom_overlay carom_platform fmt::fmt glfw
          Boost::locale tomlplusplus::tomlplusplus)
find_program(CAROM_MSGFMT msgfmt REQUIRED)
file(GLOB translations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/po/*.po")
foreach(translation IN LISTS translations)
  get_filename_component(language "${translation}" NAME_WE)
  add_custom_command(OUTPUT "${language}.mo"
    COMMAND "${CAROM_MSGFMT}" -o "${language}.mo" "${translation}" DEPENDS "${translation}" VERBATIM)
  list(APPEND catalogs "${CMAKE_CURRENT_BINARY_DIR}/${language}.mo")
endforeach()
carom_embed(carom_viewer catalog_files ${catalogs})

target_sources(carom_cli PRIVATE ${graphics_commands})
target_link_libraries(carom_cli PRIVATE carom_frames carom_overlay carom_platform carom_viewer)
