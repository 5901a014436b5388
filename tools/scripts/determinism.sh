#!/usr/bin/env bash
# tools/dev determinism: each scene must meet one pinned hash, however and for whatever it was compiled.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

packs=(build/scene.kcpack build/worked_out.kcpack)
results=()

# check NAME RUNNER CMAKE-OPTION...: the program tries every vector path that the CPU has.
check() {
  configure "determinism-$1" -DKINECUE_BUILD_SCENE_HASH=ON -DKINECUE_BUILD_COMMAND=OFF -DKINECUE_WITH_YAML=OFF \
    -DKINECUE_WITH_UTF8PROC=OFF -DKINECUE_WITH_XLSX=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Iconv=ON "${@:3}"
  build "determinism-$1" kinecue_scene_hash
  if "$2" "build/determinism-$1/bin/kinecue_scene_hash" "${packs[@]}"; then
    results+=("ok    $1")
  else
    results+=("FAIL  $1")
  fi
}

need clang g++-aarch64-linux-gnu qemu-user
build_command
"$kinecue" pack tests/determinism/scene.yaml -o "${packs[0]}"
"$kinecue" pack tests/determinism/worked_out.yaml -o "${packs[1]}"

for compiler in g++ clang++; do
  for type in Debug Release; do
    check "$compiler-$type" env "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_BUILD_TYPE=$type"
  done
done
check aarch64 qemu-aarch64 --toolchain "$root/tools/cmake/toolchains/aarch64.cmake" -DCMAKE_BUILD_TYPE=Release

step "The pinned hash"
printf '%s\n' "${results[@]}"
[[ ${results[*]} != *FAIL* ]]
