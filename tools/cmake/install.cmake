# The installed package. Every path in it is relative, so it works wherever it is moved.

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/kinecue")
set(schema_dir "${CMAKE_INSTALL_DATADIR}/kinecue/schemas")
set(pc_dir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")

set(targets kinecue_runtime kinecue_loader kinecue_kinecue)
if(KINECUE_BUILD_COMMAND)
  list(APPEND targets kinecue_cli)
endif()

if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  set(origin "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(kinecue_loader PROPERTIES INSTALL_RPATH "${origin}")
  if(KINECUE_BUILD_COMMAND)
    set_target_properties(kinecue_cli PROPERTIES INSTALL_RPATH "${origin}/${bin_to_lib}")
  endif()
endif()

install(TARGETS ${targets} EXPORT kinecue-targets)
install(EXPORT kinecue-targets NAMESPACE kinecue:: DESTINATION "${package_dir}")
install(DIRECTORY runtime/include/kinecue TYPE INCLUDE)
install(DIRECTORY schemas/ DESTINATION "${schema_dir}")
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)

# A static loader leaves it to the game to link yaml-cpp and utf8proc.
set(needs_yaml_library 0)
set(needs_utf8proc_library 0)
set(pc_requires "")
set(debian_depends libglm-dev)
if(KINECUE_WITH_YAML AND NOT BUILD_SHARED_LIBS)
  set(needs_yaml_library 1)
  list(APPEND pc_requires yaml-cpp)
  list(APPEND debian_depends libyaml-cpp-dev)
endif()
if(KINECUE_WITH_UTF8PROC AND NOT BUILD_SHARED_LIBS)
  set(needs_utf8proc_library 1)
  list(APPEND pc_requires libutf8proc)
  list(APPEND debian_depends libutf8proc-dev)
endif()
list(JOIN pc_requires ", " pc_requires)

configure_package_config_file(tools/cmake/kinecue-config.cmake.in package/kinecue-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS schema_dir CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(package/kinecue-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES tools/cmake/add_data.cmake "${PROJECT_BINARY_DIR}/package/kinecue-config.cmake"
  "${PROJECT_BINARY_DIR}/package/kinecue-config-version.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH pc_to_prefix "${pc_dir}" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_to_include "${pc_dir}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(tools/cmake/kinecue.pc.in package/kinecue.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/kinecue.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  # A .deb must name a maintainer. That is whoever builds it, by the variables that Debian's own tools read.
  if(NOT CPACK_PACKAGE_CONTACT AND DEFINED ENV{DEBEMAIL})
    set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
  elseif(NOT CPACK_PACKAGE_CONTACT)
    set(CPACK_PACKAGE_CONTACT "none (local build)")
  endif()
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build[^/]*/" "/node_modules/")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  list(JOIN debian_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endif()
