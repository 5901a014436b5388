# For Debian's cross compilers. These libraries are headers only, so the machine's own copies serve, but they lie in
# /usr/include beside the machine's C library. Searching it last lets the target's C library win.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

foreach(target IN ITEMS glm::glm nlohmann_json::nlohmann_json utf8cpp::utf8cpp msgpack-cxx FastFloat::fast_float
  CLI11::CLI11)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
  endif()
endforeach()
