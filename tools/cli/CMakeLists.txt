kinecue_json_dependency()
kinecue_dependency(cli11 PACKAGE CLI11 TARGETS CLI11::CLI11
  GITHUB CLIUtils/CLI11 TAG v2.4.2 OFF CLI11_BUILD_TESTS CLI11_BUILD_EXAMPLES CLI11_BUILD_DOCS)

find_package(Threads REQUIRED)

kinecue_glob_sources(sources . ../lsp)
add_executable(kinecue_cli ${sources})
add_executable(kinecue::cli ALIAS kinecue_cli)
# CLI11 is slow to compile and slower to optimise, and parses a few words once. At -O0 this file's copies of inline
# functions, such as those of `std::string`, would be the ones that the whole command calls.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<NOT:$<BOOL:${MSVC}>>:-O1>")
set_target_properties(kinecue_cli PROPERTIES OUTPUT_NAME kinecue EXPORT_NAME cli)
kinecue_configure_target(kinecue_cli)
target_include_directories(kinecue_cli PRIVATE ..)
# CLI11 needs both, even where a host has turned them off.
target_compile_options(kinecue_cli PRIVATE "$<IF:$<BOOL:${MSVC}>,/EHsc;/GR,-fexceptions;-frtti>")
get_target_property(version kinecue_runtime VERSION)
target_compile_definitions(kinecue_cli PRIVATE KINECUE_VERSION="${version}"
  $<$<BOOL:${KINECUE_WITH_YAML}>:KINECUE_WITH_YAML=1>)
target_link_libraries(kinecue_cli PRIVATE kinecue::kinecue ${cli11} ${KINECUE_JSON} Threads::Threads)
if(WIN32)
  # A tween that nests as deep as it may needs more stack than the 1 MiB that Windows gives. Linux gives 8.
  target_link_options(kinecue_cli PRIVATE "$<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>")
endif()

if(KINECUE_WITH_PREVIEW)
  target_compile_definitions(kinecue_cli PRIVATE KINECUE_WITH_PREVIEW=1)
  add_subdirectory(../preview ../preview)
endif()
