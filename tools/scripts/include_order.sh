#!/usr/bin/env bash
# Checks who may include whom. Prints each line that breaks a rule.
set -euo pipefail
cd "$(dirname "$0")/../.."

# In each list, a folder includes only those before it.
layers=(core defs expressions values tweens effects machines library world inspect loader c)
loader_layers=(loader/read loader/wording loader/workbook loader/decode loader/tables loader/patch loader/project
  loader/write loader/inspect loader/tooling loader/editing)
parsers='<(nlohmann/|yaml-cpp/|msgpack|utf8|zip\.h|pugixml)'
status=0

# forbid FOLDER PATTERN REASON: no #include under FOLDER may match PATTERN.
forbid() {
  if [[ ! -d $1 ]]; then
    echo "error: $0 names $1, which is not there" >&2
    status=1
  elif grep -rnE --include='*.[ch]pp' "^\s*#\s*include\s*($2)" "$1"; then
    echo "error: $3" >&2
    status=1
  fi
}

any_of() { (IFS='|' && echo "[\"<]($*)/"); }

# check_order PARENT FOLDER...: these are all the folders in PARENT, and each includes only those before it.
check_order() {
  local order=("${@:2}") folder index
  for folder in "$1"/*/; do
    folder=${folder#runtime/src/}
    if [[ " ${order[*]} " != *" ${folder%/} "* ]]; then
      echo "error: runtime/src/$folder has no place in the order of $0" >&2
      status=1
    fi
  done
  for ((index = 0; index + 1 < ${#order[@]}; index++)); do
    forbid "runtime/src/${order[index]}" "$(any_of "${order[@]:index+1}")" \
      "${order[index]}/ may include only: ${order[*]:0:index+1}"
  done
}

check_order runtime/src "${layers[@]}"
check_order runtime/src/loader "${loader_layers[@]}"
for layer in "${layers[@]}"; do
  [[ $layer == loader ]] || forbid "runtime/src/$layer" "$parsers" "only loader/ may include a parser"
done
for system in tweens effects machines; do
  forbid "runtime/src/$system/compile" '["<][a-z]+/run/' "compile/ includes nothing from a run/ folder"
done

forbid runtime '["<]\.\./' "includes start at runtime/include or runtime/src"
forbid runtime/include "$(any_of "${layers[@]}")|$parsers" "a public header includes no private header and no parser"
for tool in cli lsp preview sample; do
  forbid "tools/$tool" "$(any_of "${layers[@]}")|[\"<].*runtime/src/" "tools/$tool includes no private header"
done
exit "$status"
