# Adds `kinecue preview` to the command. Without cpp-httplib the command still builds, and `preview` says what it lacks.

kinecue_first_target(httplib httplib::httplib)
if(NOT httplib)
  find_package(httplib CONFIG QUIET)
  kinecue_first_target(httplib httplib::httplib)
endif()
# pkg-config would answer for the computer that builds, not for the one that is built for.
if(NOT httplib AND NOT CMAKE_CROSSCOMPILING)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(KINECUE_HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
    kinecue_first_target(httplib PkgConfig::KINECUE_HTTPLIB)
  endif()
endif()

if(httplib)
  find_package(Threads REQUIRED)
  file(GLOB page CONFIGURE_DEPENDS page/*)
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
  add_custom_command(OUTPUT "${embedded}" DEPENDS ${page} embed.cmake COMMENT "Embedding the preview page" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page" "-DOUTPUT=${embedded}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")
  kinecue_glob_sources(sources server)
  add_library(kinecue_preview OBJECT ${sources} "${embedded}")
  set_target_properties(kinecue_preview PROPERTIES KINECUE_SERVES ON)
  set_source_files_properties(server/http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(kinecue_preview PRIVATE kinecue::kinecue ${KINECUE_JSON} ${httplib} Threads::Threads)
  # The time goes into the runtime, which keeps its own flags. More than -O1 only slows the build.
  target_compile_options(kinecue_preview PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
else()
  message(STATUS "kinecue: cpp-httplib is not installed, so `kinecue preview` will only say so")
  add_library(kinecue_preview OBJECT absent.cpp)
  target_link_libraries(kinecue_preview PRIVATE kinecue::kinecue)
endif()

kinecue_configure_target(kinecue_preview)
target_include_directories(kinecue_preview PRIVATE ..)
target_compile_options(kinecue_preview PRIVATE "$<IF:$<BOOL:${MSVC}>,/EHsc;/GR,-fexceptions;-frtti>")
target_link_libraries(kinecue_cli PRIVATE kinecue_preview)
