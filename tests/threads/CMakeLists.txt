# Only the code that shares data between our own threads is compiled again for ThreadSanitizer; the
# linker takes the rest from the layers. The runner's tests give the engine one worker, because
# ThreadSanitizer sees races inside TBB that are not there.
file(GLOB sources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/src/analysis/analyst.cpp"
  "${PROJECT_SOURCE_DIR}/src/analysis/recorder.cpp"
  "${PROJECT_SOURCE_DIR}/src/sim/engine.cpp"
  "${PROJECT_SOURCE_DIR}/src/frames/*.cpp"
  "${PROJECT_SOURCE_DIR}/src/runner/*.cpp"
  "${PROJECT_SOURCE_DIR}/tests/analysis/analyst_test.cpp"
  "${PROJECT_SOURCE_DIR}/tests/runner/*.cpp")
add_executable(thread_tests ${sources})
carom_configure(thread_tests)
target_compile_options(thread_tests PRIVATE -fsanitize=thread -Og -g1)
target_link_libraries(thread_tests PRIVATE carom_test_support)
# A layer's unity objects hold these files too. The first definition, which is ours, wins.
target_link_options(thread_tests PRIVATE -fsanitize=thread LINKER:--allow-multiple-definition)

# ThreadSanitizer cannot start where the kernel spreads addresses as widely as newer ones do.
execute_process(COMMAND setarch -R true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
add_test(NAME Threads.HaveNoRaces
  COMMAND "$<$<STREQUAL:${refused},0>:setarch;-R>" $<TARGET_FILE:thread_tests> COMMAND_EXPAND_LISTS)
