# Debian's clang with libc++, which is the standard library of macOS, iOS, Android and Emscripten.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
