# Debian's g++ for MinGW ignores -fuse-ld, so clang starts lld, with g++'s own libraries. CMake would overwrite
# this rule if the toolchain file set it.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name= OUTPUT_VARIABLE gcc_libraries
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CXX_LINK_EXECUTABLE "clang++ --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L${gcc_libraries} \
<LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
