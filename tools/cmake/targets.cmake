# What every target of this project has in common. All of it is private, so none of it reaches a host's targets.

option(KINECUE_UNITY_BUILD "Compile each folder as one unit, which is several times faster" ON)

# Sets `out` to the .cpp files under the given folders. The files of one folder are compiled together, so the names in
# their unnamed namespaces must differ.
function(kinecue_glob_sources out)
  set(patterns "")
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND patterns "${folder}/*.cpp")
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(RELATIVE_PATH folder "${kinecue_SOURCE_DIR}" "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Applies the project's warnings, floating-point rules and instrumentation.
function(kinecue_configure_target target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KINECUE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 /bigobj /fp:precise
      $<$<BOOL:${KINECUE_WARNINGS_AS_ERRORS}>:/WX>)
    return()
  endif()

  # A result must not depend on the host's flags. Order matters: clang's -fno-fast-math turns contraction back on.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
  # Emscripten calls its processor x86.
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|x86_64|AMD64)$" AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()

  # Option structs are meant to be given in part, which g++ would report as missing initializers.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wimplicit-fallthrough -Wcast-qual
    -Wno-missing-field-initializers "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Woverloaded-virtual>"
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wshadow=local> $<$<BOOL:${KINECUE_WARNINGS_AS_ERRORS}>:-Werror>)
  # When it optimises, g++ 12 raises false alarms inside std::string (GCC bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Wno-restrict>)
  endif()

  if(KINECUE_UNITY_BUILD)
    # g++ takes every file of a unit for a header, where a class may not have members of a file-local type.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
      $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  endif()

  if(KINECUE_SANITIZE OR KINECUE_BUILD_FUZZERS)
    # The vptr check needs the type information that the runtime is built without.
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE ${sanitizers})
  endif()
  if(KINECUE_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Lets a test, a benchmark or a fuzzer use the private headers of runtime/src. Call it before linking kinecue::kinecue.
function(kinecue_use_private_headers target)
  target_include_directories(${target} PUBLIC "${kinecue_SOURCE_DIR}/runtime/src")
  if(TARGET kinecue_loader_archive)
    target_link_libraries(${target} PUBLIC kinecue_loader_archive)
  endif()
endfunction()
