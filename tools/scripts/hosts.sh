#!/usr/bin/env bash
# tools/dev hosts: compilers, flags and dependency versions that a game may bring.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh
# shellcheck source=tools/scripts/emscripten.sh
source tools/scripts/emscripten.sh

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

debug=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-g0 -DCMAKE_CXX_FLAGS_DEBUG=-g0 -DKINECUE_WARNINGS_AS_ERRORS=ON)

# from_sources PACKAGE...: sets `sources` to the CMake options that build these dependencies along with Kinecue, as
# it does with a download.
from_sources() {
  local package folder
  sources=()
  for package in "$@"; do
    if [[ $package == GTest ]]; then folder=/usr/src/googletest; else folder=$(source_of "$package"); fi
    sources+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON" "-DFETCHCONTENT_SOURCE_DIR_${package^^}=$folder")
  done
}

# Adds cpp-httplib to `sources` as a single header. Kinecue never downloads it, so it is installed in build/.
httplib_from_source() {
  local folder prefix=$root/build/httplib
  folder=$(source_of cpp-httplib)
  quietly cmake -S "$folder" -B "$prefix/build" -DCMAKE_INSTALL_LIBDIR=lib "-DCMAKE_INSTALL_PREFIX=$prefix" \
    -DHTTPLIB_USE_{OPENSSL,ZLIB,BROTLI}_IF_AVAILABLE=OFF
  quietly cmake --install "$prefix/build"
  sources+=("-Dhttplib_DIR=$prefix/lib/cmake/httplib")
}

run_tests() { ctest --test-dir "build/$1" --parallel "$jobs" --output-on-failure --no-tests=error; }

# test_with NAME CMAKE-OPTION...
test_with() {
  configure "$@" "${debug[@]}"
  build "$1" all
  run_tests "$1"
}

# Compiles each file by itself, which finds an include that only a neighbour supplied.
host_separate_files() {
  need "${build_packages[@]}"
  configure separate "${debug[@]}" -DKINECUE_UNITY_BUILD=OFF -DKINECUE_BUILD_TESTS=OFF
  build separate all
}

host_clang() {
  need "${test_packages[@]}" clang
  test_with clang -DCMAKE_CXX_COMPILER=clang++
}

# Debian's builds of the libraries in C++ are for libstdc++.
host_libcxx() {
  need "${test_packages[@]}" googletest clang-19 libc++-19-dev libc++abi-19-dev
  from_sources yaml-cpp pugixml GTest
  httplib_from_source
  test_with libcxx --toolchain "$root/tools/cmake/toolchains/libcxx.cmake" "${sources[@]}"
}

# Builds everything for Windows, and runs the tests under Wine. They run the command too, in folders whose names are
# not ASCII.
host_mingw() {
  need "${test_packages[@]}" googletest g++-mingw-w64-x86-64-posix libz-mingw-w64-dev clang lld llvm wine wine64
  from_sources yaml-cpp pugixml utf8proc libzip GTest
  httplib_from_source
  configure mingw --toolchain "$root/tools/cmake/toolchains/mingw.cmake" "${debug[@]}" "${sources[@]}" \
    -DZLIB_USE_STATIC_LIBS=ON
  build mingw all
  (
    # Wine names files in the locale's encoding. It needs no display, and neither of its own two downloads.
    export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8 DISPLAY=
    mkdir -p "$WINEPREFIX"
    # Each test is a process, which would otherwise start all of Wine again.
    wineserver --persistent=60
    trap 'wineserver --kill' EXIT
    wineboot >/dev/null 2>&1
    run_tests mingw
  )
}

# A game's own build, which asks for nothing about exceptions or SIMD. `tools/dev typescript` covers the other kind.
host_emscripten() {
  has node || need nodejs
  build_with_emscripten emscripten kinecue_scene_hash "${debug[@]}" -DKINECUE_BUILD_SCENE_HASH=ON \
    "-DCMAKE_EXE_LINKER_FLAGS=-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB"
  local program=(node build/emscripten/bin/kinecue_scene_hash.js) broken=build/emscripten/broken.yaml
  "${program[@]}" tests/determinism/{scene,worked_out}.yaml
  # yaml-cpp reports this by throwing.
  echo 'tweens: {a: [}' >$broken
  [[ $("${program[@]}" $broken $broken 2>&1) == *'error[syntax]'* ]] || fail "bad YAML does not get its diagnostic"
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

# play_plugin NAME CMAKE-OPTION...: links Kinecue into a shared library, which another program loads.
play_plugin() {
  local folder=build/$1 shown
  quietly cmake -S tests/packaging/plugin -B "$folder" "${@:2}"
  build "$1" all
  shown=$("$folder/engine" "$folder/libplugin.so" tests/packaging/game/data)
  [[ $shown == 2 ]] || fail "the plug-in should have moved its target to 2, and gave '$shown'"
}

host_plugin() {
  build_command
  rm -rf build/plugin
  quietly cmake --install build/release --prefix "$root/build/plugin/package"
  play_plugin plugin "-DCMAKE_PREFIX_PATH=$root/build/plugin/package"
}

# Without -fno-pie, Debian's compiler makes code that often fits into a shared library by luck.
host_plugin_subproject() {
  need "${build_packages[@]}" zlib1g-dev
  from_sources yaml-cpp pugixml utf8proc libzip
  play_plugin plugin-subproject "-DKINECUE_SOURCE=$root" "${debug[@]}" "${sources[@]}" -DKINECUE_WITH_XLSX=ON \
    -DCMAKE_{C,CXX}_FLAGS=-fno-pie -DCMAKE_EXE_LINKER_FLAGS=-no-pie
}

# Each is what one game defines, after GLM_FORCE_. Macros that change the types in the same way share a game.
glm_configurations=(
  CTOR_INIT
  CXX98
  "CXX_UNKNOWN COMPILER_UNKNOWN PLATFORM_UNKNOWN ARCH_UNKNOWN"
  "XYZW_ONLY EXPLICIT_CTOR SIZE_T_LENGTH QUAT_DATA_XYZW"
  "SWIZZLE PRECISION_LOWP_FLOAT SINGLE_ONLY LEFT_HANDED DEPTH_ZERO_TO_ONE"
  "INTRINSICS SWIZZLE"
  "INTRINSICS DEFAULT_ALIGNED_GENTYPES"
  "INTRINSICS DEFAULT_ALIGNED_GENTYPES CTOR_INIT"
)

# play_glm_games NAME: links a game of each configuration to the libraries in build/NAME, which were built with none.
play_glm_games() {
  local compile=(c++ -std=c++20 -Iruntime/include) game=build/$1/glm_game configuration macros libraries output
  read -ra libraries <<<"$(pkg-config --libs yaml-cpp libutf8proc libzip pugixml)"
  for configuration in "${glm_configurations[@]}"; do
    echo "$configuration"
    read -ra macros <<<"$configuration"
    "${compile[@]}" "${macros[@]/#/-DGLM_FORCE_}" tests/packaging/glm_game/main.cpp -o "$game" \
      "build/$1"/runtime/libkinecue_{loader,runtime}.a "${libraries[@]}"
    "$game" || fail "a game that forces $configuration does not work"
  done
  if output=$("${compile[@]}" -DGLM_FORCE_QUAT_DATA_WXYZ -fsyntax-only tests/packaging/glm_game/main.cpp 2>&1) ||
    [[ $output != *"do not define GLM_FORCE_QUAT_DATA_WXYZ"* ]]; then
    fail "quaternions stored as w, x, y, z are not refused with a reason"
  fi
}

host_glm() {
  build_command
  play_glm_games release
}

# A library that inlines nothing calls the game's copy of each inline function that both have. That is safe for glm's
# constructors, subscripts and comparisons, since they pass no vector by value.
host_glm_debug() {
  need "${build_packages[@]}" binutils
  configure debug "${debug[@]}" -DKINECUE_BUILD_COMMAND=OFF
  build debug all
  local symbols safe='^glm::(vec|qua)<[^>]*>::((vec|qua)[<(]|operator\[\]|length\()'
  safe+='|^bool glm::operator==|^glm::detail::compute_[a-z0-9_]*equal<|^kinecue::(Value|detail::(Vec3|Vec4|Quat))::'
  symbols=$(nm --demangle build/debug/runtime/libkinecue_{loader,runtime}.a | sed -n 's/^[0-9a-f]* W //p' | grep glm::)
  if grep -vE "$safe" <<<"$symbols"; then
    fail "the library uses glm in the functions above: give them the types of core/vectors.hpp"
  fi
  play_glm_games debug
}

run_named host "headers glm glm_debug plugin plugin_subproject separate_files clang libcxx mingw emscripten newer" "$@"
