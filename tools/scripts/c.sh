#!/usr/bin/env bash
# tools/dev c: builds and tests the C interface, and runs the manual's example against the installed library.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

need "${test_packages[@]}" gcc
build_command
build release test_c kinecue_scene_cpp kinecue_scene_c
ctest --test-dir build/release --parallel "$jobs" --output-on-failure --no-tests=error \
  -R '^(CInterface|CLibrary|Languages)\.'

step "The manual's examples, outside the checkout"
python3 tests/docs/examples.py compile-c cc runtime/include
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quietly cmake --install build/release --prefix "$work/prefix"
python3 tests/docs/examples.py extract docs/c.md "$work/game"
cd "$work/game"
# A C game has neither glm nor the loader's libraries.
quietly cmake -S . -B build "-DCMAKE_PREFIX_PATH=$work/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_yaml-cpp=ON
quietly cmake --build build
libraries=$(dirname "$(find "$work/prefix" -name libkinecue_c.so)")
read -ra flags <<<"$(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs kinecue_c)"
cc -std=c99 -pedantic -Wall -Wextra -Werror main.c "${flags[@]}" "-Wl,-rpath,$libraries" -o game
for game in build/game ./game; do
  $game | diff output.txt - || fail "$game does not print what docs/c.md shows"
done
