#!/usr/bin/env bash
# tools/dev hosts: compilers, flags and dependency versions that a game may bring.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

# Each public header compiles on its own under a strict game's flags.
host_headers() {
  need g++ clang libglm-dev
  local compiler header
  for compiler in g++ clang++; do
    for header in runtime/include/kinecue/*.hpp; do
      echo "#include <kinecue/$(basename "$header")>" | "$compiler" -std=c++20 -fsyntax-only -Iruntime/include \
        -fno-exceptions -fno-rtti -Wall -Wextra -Werror -x c++ -
    done
  done
}

# test_with NAME CMAKE-OPTION...
test_with() {
  configure "$@" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-g0 \
    -DKINECUE_WARNINGS_AS_ERRORS=ON
  build "$1" all
  ctest --test-dir "build/$1" --parallel "$jobs" --output-on-failure --no-tests=error
}

host_clang() {
  need "${test_packages[@]}" clang
  test_with clang -DCMAKE_CXX_COMPILER=clang++
}

# Compiles and links a Windows program; it is not run.
host_mingw() {
  need "${build_packages[@]}" g++-mingw-w64-x86-64-posix
  configure mingw --toolchain "$root/tools/cmake/toolchains/mingw.cmake" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG=-g0 -DKINECUE_WARNINGS_AS_ERRORS=ON -DKINECUE_BUILD_COMMAND=OFF \
    -DKINECUE_WITH_YAML=OFF -DKINECUE_WITH_UTF8PROC=OFF -DKINECUE_WITH_XLSX=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Iconv=ON \
    -DKINECUE_BUILD_SCENE_HASH=ON
  build mingw kinecue_scene_hash
}

host_newer() {
  need "${test_packages[@]}"
  has micromamba || fail "this check takes its libraries from conda-forge: install micromamba first"
  local prefix=$root/build/newer-libraries
  [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
    glm=1.0 yaml-cpp=0.8 nlohmann_json=3.12 utfcpp=4 libutf8proc=2.11 msgpack-cxx=7 fast_float=8 libzip=1.11 \
    pugixml=1.15
  test_with newer "-DCMAKE_PREFIX_PATH=$prefix"
}

run_named host "headers clang mingw newer" "$@"
