# For Debian's cross compilers. glm and nlohmann_json are headers only, so the machine's own copies serve, but they lie
# in /usr/include beside the machine's C library. Searching it last lets the target's C library win.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

foreach(package IN ITEMS glm nlohmann_json)
  if(NOT TARGET ${package}::${package})
    add_library(${package}::${package} INTERFACE IMPORTED)
  endif()
endforeach()
