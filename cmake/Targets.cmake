# For code that would take far longer to optimise than it runs in the tests.
function(carom_compile_quickly target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Og --param=asan-instrumentation-with-call-threshold=0)
  else()
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Gives a target the project's language level, warnings and floating-point rules.
function(carom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # A fused multiply-add rounds differently, and a run must give the same bits on every processor.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-semantic-interposition
    -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wno-missing-field-initializers
    $<$<BOOL:${CAROM_WERROR}>:-Werror>)
  # GCC 12 sees faults inside std::string and std::variant that are not there.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  # In a unity build, GCC takes a coroutine's file for a header.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  # On ARM it remarks on how GCC 9 passed small structs, which concerns no program of today.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    target_compile_options(${target} PRIVATE -Wno-psabi)
  endif()
  # Newer clangs hear libstdc++ 12 call its own deprecated functions.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(CAROM_LINT)
    # Clang's static analyzer follows a main file's includes only if its name has this word.
    get_target_property(sources ${target} SOURCES)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    if(sources)
      set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource)
    endif()
  endif()
  if(CAROM_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC ${sanitizers})
    if(NOT target MATCHES "base|model|geometry|physics|sim|analysis|render|test_support")
      carom_compile_quickly(${target})
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
      # Moving every small vector off the stack costs the inner loops too much.
      target_compile_options(${target} PRIVATE -fsanitize-address-use-after-return=never)
    endif()
  endif()
endfunction()

# One folder of src/, as the static library carom_NAME.
function(carom_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(carom_${name} STATIC ${sources})
  carom_configure(carom_${name})
  target_link_libraries(carom_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()
