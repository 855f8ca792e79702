add_executable(drawing_bench main.cpp mesh_renderer.cpp)
carom_configure(drawing_bench)
target_link_libraries(drawing_bench PRIVATE
  carom_physics carom_platform carom_render CLI11::CLI11 nlohmann_json::nlohmann_json)
