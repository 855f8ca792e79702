# snapshot_bench is what bench/python measures the module against, and busy_bench serves bench/run.
foreach(name snapshot busy)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}.cpp)
  carom_configure(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE carom::carom)
endforeach()
