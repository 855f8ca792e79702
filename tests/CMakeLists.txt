find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

option(CAROM_THREAD_TESTS "Also test the threaded parts under ThreadSanitizer" OFF)
set(CAROM_SAMPLES "" CACHE PATH "Other programs' files; the tests that read them skip without it")
find_program(CAROM_PYTHON python3 HINTS /usr/bin DOC "A Python that has ASE")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(carom_test_support STATIC ${support})
carom_configure(carom_test_support)
target_include_directories(carom_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(carom_test_support PUBLIC
  carom::carom carom_analysis carom_runner fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
  ZLIB::ZLIB GTest::gmock GTest::gtest_main)
target_compile_definitions(carom_test_support PUBLIC
  CAROM_PROGRAM="$<TARGET_FILE:carom_cli>" CAROM_SAMPLES="${CAROM_SAMPLES}"
  CAROM_PYTHON="${CAROM_PYTHON}" CAROM_SOURCE="${PROJECT_SOURCE_DIR}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS long_tests.txt)
file(STRINGS long_tests.txt long_tests REGEX "^[^#]")
list(JOIN long_tests ":" long_tests)

function(carom_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;LIBRARIES;PROPERTIES")
  list(TRANSFORM tests_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${tests_FOLDERS})
  add_executable(${name} ${sources})
  carom_configure(${name})
  carom_compile_quickly(${name})
  target_link_libraries(${name} PRIVATE carom_test_support ${tests_LIBRARIES})
  add_dependencies(${name} carom_cli)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    TEST_FILTER "-${long_tests}" PROPERTIES LABELS ${name} ${tests_PROPERTIES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    TEST_FILTER "${long_tests}" PROPERTIES LABELS ${name}_long ${tests_PROPERTIES})
endfunction()

carom_tests(core_tests
  FOLDERS analysis base camera cli compat frames geometry io model physics runner sim)
if(CAROM_GRAPHICS)
  carom_tests(graphics_tests FOLDERS overlay render viewer window
    LIBRARIES carom_overlay carom_platform carom_render carom_viewer PkgConfig::stb
    PROPERTIES ENVIRONMENT CAROM_GL_DEBUG=1
      # Mesa leaves a few bytes behind when it is unloaded, with no name to suppress them by.
      ENVIRONMENT_MODIFICATION ASAN_OPTIONS=set:detect_leaks=0)
endif()

if(CAROM_GRAPHICS)
  add_test(NAME Translations.AreComplete COMMAND "${PROJECT_SOURCE_DIR}/scripts/translations")
endif()

if(CAROM_THREAD_TESTS)
  add_subdirectory(threads)
endif()

add_test(NAME Example.PrintsThePressure COMMAND example_pressure)
set_tests_properties(Example.PrintsThePressure PROPERTIES PASS_REGULAR_EXPRESSION "^0\\.4[0-9]+\n")
add_test(NAME Example.Juggler COMMAND example_juggler)
# A fall of 5 takes a time of 1 and ends at a speed of 10, half of which comes back.
set_tests_properties(Example.Juggler PROPERTIES PASS_REGULAR_EXPRESSION
  "^At time 1 the floor gives an impulse of 15\\.\n.*\n0 spheres are left")
add_test(NAME Example.HitBoxes COMMAND example_hit_boxes)
set_tests_properties(Example.HitBoxes PROPERTIES PASS_REGULAR_EXPRESSION
  "The jab is blocked by the guard in frame 7.\nThe low blow lands on the body in frame 9.")

find_program(CAROM_DPKG dpkg-shlibdeps)
if(TARGET carom_shared AND CAROM_DPKG)
  add_test(NAME Install.ThePackageWorksAwayFromTheCheckout
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/package" "${PROJECT_BINARY_DIR}"
            $<BOOL:${CAROM_GRAPHICS}>)
endif()
if(NOT CAROM_SANITIZE)
  add_test(NAME Install.FetchContentNeedsNoOpenGl
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/fetch_content")
  set_tests_properties(Install.FetchContentNeedsNoOpenGl PROPERTIES PROCESSORS 2)
endif()
if(CAROM_GRAPHICS AND NOT CAROM_SANITIZE)
  add_test(NAME Page.WorksInChromium COMMAND "${PROJECT_SOURCE_DIR}/web/tests/if-installed")
  set_tests_properties(Page.WorksInChromium PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2 TIMEOUT 1800)
endif()
