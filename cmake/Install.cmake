# What `cmake --install` and CPack deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Installed, the layers are one shared library, so that its users need no other package than GLM.
add_library(carom_shared SHARED)
carom_configure(carom_shared)
get_target_property(library_layers carom INTERFACE_LINK_LIBRARIES)
foreach(layer IN LISTS library_layers)
  target_sources(carom_shared PRIVATE $<TARGET_OBJECTS:${layer}>)
endforeach()
target_link_libraries(carom_shared PUBLIC glm::glm PRIVATE carom)
target_include_directories(carom_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A minor version may add members to the structs, which programs must be compiled again for.
set_target_properties(carom_shared PROPERTIES OUTPUT_NAME carom EXPORT_NAME carom
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/carom")
write_basic_package_version_file(caromConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS carom_cli)
install(TARGETS carom_shared EXPORT caromTargets)
install(DIRECTORY include/carom TYPE INCLUDE)
install(EXPORT caromTargets NAMESPACE carom:: DESTINATION "${package_folder}")
install(FILES packaging/caromConfig.cmake "${PROJECT_BINARY_DIR}/caromConfigVersion.cmake"
  DESTINATION "${package_folder}")

add_custom_command(OUTPUT carom.1
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:carom_cli>" "-DVERSION=${PROJECT_VERSION}"
          "-DTEMPLATE=${PROJECT_SOURCE_DIR}/packaging/carom.1.in" -DOUTPUT=carom.1
          -P "${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake"
  DEPENDS carom_cli packaging/carom.1.in cmake/ManPage.cmake
  VERBATIM)
add_custom_target(carom_man_page ALL DEPENDS carom.1)
install(FILES "${PROJECT_BINARY_DIR}/carom.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES packaging/carom.bash RENAME carom
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES README.md CHANGELOG.md LICENSE NOTICE.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The libraries whose code or data the program holds, in the words of the versions that it was
# built with.
set(embodied libcereal-dev libcli11-dev libfast-float-dev libfmt-dev libglm-dev libhwy-dev
  libqhull-dev libtbb-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev)
if(CAROM_GRAPHICS)
  install(FILES packaging/carom.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES packaging/carom.svg
    DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
  install(FILES po/carom.pot DESTINATION "${CMAKE_INSTALL_DATADIR}/carom")
  list(APPEND embodied fonts-inter libimgui-dev libstb-dev python3-glad)
endif()
foreach(package IN LISTS embodied)
  file(REAL_PATH "/usr/share/doc/${package}/copyright" notice)
  install(FILES "${notice}" RENAME "${package}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licenses"
    OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The carom authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "A viewer and simulator of colliding spheres, with a command line and a C++ library.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, bash-completion")
if(CAROM_GRAPHICS)
  # These are loaded or started at run time, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libgl1-mesa-dri")
endif()
include(CPack)
