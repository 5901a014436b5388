#!/usr/bin/env bash
# tools/dev packaging: builds a small game against Kinecue by each route, in a folder outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A space in the path catches what is not quoted.
game="$work/my game"

expect() { [[ $2 == "$3" ]] || fail "$1: expected '$3', got '$2'"; }

# configure_game CMAKE-OPTION...
configure_game() {
  rm -rf "$game"
  cp -r tests/packaging/game "$game"
  quietly cmake -S "$game" -B "$game/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
}

build_game() { quietly cmake --build "$game/build" --parallel "$jobs"; }

# play_game CMAKE-OPTION...
play_game() {
  configure_game "$@"
  build_game
  expect "the game on its pack" "$("$game/build/game" "$game/build/data.kcpack")" 2
  expect "the game on its YAML" "$("$game/build/game" "$game/data")" 2
}

# command_of FILE: how the game's build compiles that source.
command_of() { grep "\"command\".*$1" "$game/build/compile_commands.json" | head -n 1; }

# install_and_move BUILD: leaves the package in $prefix, away from where it was installed.
install_and_move() {
  prefix=$work/moved
  rm -rf "$prefix"
  quietly cmake --install "$1" --prefix "$work/first"
  mv "$work/first" "$prefix"
  [[ $("$prefix/bin/kinecue" --version) == *[0-9].[0-9]* ]] || fail "the installed command does not run"
}

route_installed() {
  install_and_move build/release
  if grep -rlF "$root" "$prefix" --include='*.cmake' --include='*.pc'; then fail "these files name the checkout"; fi
  play_game "-DCMAKE_PREFIX_PATH=$prefix"

  sed -i.old 's/: 8/: 16/' "$game/data/slide.yaml"
  build_game
  expect "the game after an edit" "$("$game/build/game" "$game/build/data.kcpack")" 4

  echo 'tweens: {again: {play: slide}}' >"$game/data/again.yaml"
  build_game
  rm "$game/data/slide.yaml"
  local output
  if output=$(build_game 2>&1); then fail "data that names a deleted tween did not fail the build"; fi
  [[ $output == *unknown-name* ]] || fail "the build did not say what is wrong with the data: $output"
}

route_pkg_config() {
  install_and_move build/release
  local flags
  read -ra flags <<<"$(PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name kinecue.pc)") pkg-config --cflags --libs kinecue)"
  c++ -std=c++20 tests/packaging/game/main.cpp "${flags[@]}" -o "$work/game"
  expect "the game" "$("$work/game" tests/packaging/game/data)" 2
}

route_tutorial() {
  need python3
  install_and_move build/release
  local folder=$work/tutorial
  python3 tests/docs/examples.py extract docs/tutorial.md "$folder"
  quietly cmake -S "$folder" -B "$folder/build" "-DCMAKE_PREFIX_PATH=$prefix"
  quietly cmake --build "$folder/build"
  (cd "$folder" && build/slime | diff output.txt -) || fail "the tutorial's game does not print what the page shows"
}

route_archives() {
  need dpkg-dev file
  quietly cpack --config build/release/CPackConfig.cmake -G 'TGZ;DEB' -B "$work/packages"
  mkdir "$work/archive"
  tar -xf "$work"/packages/*.tar.gz -C "$work/archive" --strip-components 1
  play_game "-DCMAKE_PREFIX_PATH=$work/archive"
  [[ $(dpkg-deb --field "$work"/packages/*.deb Depends) == *libglm-dev*libc6* ]] || fail "the .deb lacks dependencies"
  [[ $(dpkg-deb --field "$work"/packages/*.deb Depends) == *libzip-dev* ]] || fail "the .deb does not ask for libzip"
  dpkg-deb --extract "$work"/packages/*.deb "$work/deb"
  play_game "-DCMAKE_PREFIX_PATH=$work/deb/usr"
}

# What can be told of a subproject without compiling it.
route_subproject_rules() {
  configure_game -DROUTE=subdirectory "-DKINECUE_SOURCE=$root" -DWITHOUT_DATA=ON -DBRING_OWN_LIBRARIES=ON \
    -DCMAKE_CXX_FLAGS=-ffast-math -DKINECUE_UNITY_BUILD=OFF
  if grep -E "\"file\": \"$root/(tests|tools)/" "$game/build/compile_commands.json"; then
    fail "a subproject builds tests or tools"
  fi
  local own='-ffast-math|-fno-exceptions|-fno-rtti|-Wall|-Wextra|-Werror|-std=[a-z]*\+\+20|-DHOSTS_GLM|-o|-c'
  expect "flags that leak to the game" \
    "$(command_of main.cpp | tr ' ' '\n' | grep '^-' | grep -vxE -e "$own|-I.*/runtime/include")" ""
  [[ $(command_of runtime/src/loader/) == *HOSTS_GLM*HOSTS_JSON*HOSTS_YAML* ]] || fail "the host's targets are not used"
  [[ $(command_of runtime/src/world/) == *-ffast-math*-fno-fast-math*-ffp-contract=off* ]] ||
    fail "the host's -ffast-math reaches the runtime"
  grep -q '^CMAKE_BUILD_TYPE:STRING=$' "$game/build/CMakeCache.txt" || fail "a subproject sets the build type"
  quietly cmake --install "$game/build" --prefix "$work/unasked"
  [[ ! -e $work/unasked ]] || fail "a subproject installs files"

  # With no glm to be found, the pinned one is fetched: here from a folder, so that no network is needed.
  mkdir -p "$work/glm"
  echo 'add_library(glm INTERFACE)
target_compile_definitions(glm INTERFACE FETCHED_GLM)' >"$work/glm/CMakeLists.txt"
  configure_game -DROUTE=subdirectory "-DKINECUE_SOURCE=$root" -DWITHOUT_DATA=ON -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON \
    "-DFETCHCONTENT_SOURCE_DIR_GLM=$work/glm"
  [[ $(command_of main.cpp) == *FETCHED_GLM* ]] || fail "a missing glm is not fetched"

  # Workbooks are read if both of their libraries are there, and nothing is fetched for them.
  [[ $(command_of runtime/src/loader/) == *KINECUE_WITH_XLSX* ]] || fail "the installed libzip and pugixml are not used"
  local missing
  for missing in libzip pugixml; do
    configure_game -DROUTE=subdirectory "-DKINECUE_SOURCE=$root" -DWITHOUT_DATA=ON \
      "-DCMAKE_DISABLE_FIND_PACKAGE_$missing=ON" -DFETCHCONTENT_FULLY_DISCONNECTED=ON
    [[ $(command_of runtime/src/loader/) != *KINECUE_WITH_XLSX* ]] || fail "a subproject wants a missing $missing"
  done
}

route_subdirectory() {
  play_game -DROUTE=subdirectory "-DKINECUE_SOURCE=$root" "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti -ffast-math"
}

# Takes what is committed.
route_fetch() {
  need git
  play_game -DROUTE=fetch "-DKINECUE_SOURCE=file://$root" "-DKINECUE_TAG=$(git rev-parse HEAD)" \
    "-DKINECUE_EXECUTABLE=$kinecue"
}

route_shared() {
  need binutils
  configure shared -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-g0 -DBUILD_SHARED_LIBS=ON \
    -DKINECUE_BUILD_TESTS=OFF
  build shared all kinecue_loader_archive
  tests/packaging/exports.sh build/shared/runtime
  install_and_move build/shared
  play_game "-DCMAKE_PREFIX_PATH=$prefix"
  [[ $(ldd "$game/build/game") == *"$prefix"/*libkinecue_runtime.so* ]] || fail "the game does not use the shared library"
}

build_command
run_named route "installed pkg_config tutorial archives subproject_rules subdirectory fetch shared" "$@"
