# What bench/python measures the module against.
add_executable(snapshot_bench EXCLUDE_FROM_ALL snapshot.cpp)
carom_configure(snapshot_bench)
target_link_libraries(snapshot_bench PRIVATE carom::carom)
