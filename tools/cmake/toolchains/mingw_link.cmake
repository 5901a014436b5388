# Debian's g++ for MinGW ignores -fuse-ld, so clang starts lld, with g++'s own libraries. CMake would overwrite
# these rules if the toolchain file set them.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name= OUTPUT_VARIABLE gcc_libraries
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(link "clang++ --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L${gcc_libraries} <LINK_FLAGS> <OBJECTS> -o <TARGET>")
set(CMAKE_CXX_LINK_EXECUTABLE "${link} <LINK_LIBRARIES>")
set(CMAKE_CXX_CREATE_SHARED_LIBRARY "${link} -shared -Wl,--out-implib,<TARGET_IMPLIB> <LINK_LIBRARIES>")
