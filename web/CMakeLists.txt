# The viewer as WebAssembly, which scripts/web then packs into the page.
set(CAROM_WEB_OPTIMIZE -O1 CACHE STRING "For the layers that no inner loop is in")

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(carom_page ${sources})
carom_configure(carom_page)
target_include_directories(carom_page PRIVATE src)
target_link_libraries(carom_page PRIVATE carom_overlay carom_viewer embind)
set_target_properties(carom_page PROPERTIES OUTPUT_NAME viewer SUFFIX .mjs)
# Beyond -O1, Emscripten runs wasm-opt, and conda-forge pairs it with one that is too old.
target_link_options(carom_page PRIVATE -O1 -fwasm-exceptions --no-entry
  -Wl,--strip-all,--compress-relocations
  -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -sFORCE_FILESYSTEM
  -sEXPORTED_RUNTIME_METHODS=FS,GL)

# src/ here has the browser's version of each of these.
foreach(layer_and_file base/parallel.cpp render/driver.cpp platform/.*)
  string(REGEX MATCH "^[a-z]+" layer "${layer_and_file}")
  get_target_property(files carom_${layer} SOURCES)
  list(FILTER files EXCLUDE REGEX "/${layer_and_file}$")
  file(GLOB replacements CONFIGURE_DEPENDS src/${layer}/*.cpp)
  set_target_properties(carom_${layer} PROPERTIES SOURCES "${files};${replacements}")
endforeach()

get_directory_property(layers DIRECTORY "${PROJECT_SOURCE_DIR}/src" BUILDSYSTEM_TARGETS)
list(FILTER layers INCLUDE REGEX "^carom_")
foreach(layer IN LISTS layers ITEMS carom_page)
  set_target_properties(${layer} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  if(layer MATCHES "base|geometry|physics")
    target_compile_options(${layer} PRIVATE -O3)
  else()
    target_compile_options(${layer} PRIVATE ${CAROM_WEB_OPTIMIZE})
  endif()
endforeach()
