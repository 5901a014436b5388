#!/usr/bin/env bash
# Checks who may include whom. Prints each line that breaks a rule.
set -euo pipefail
cd "$(dirname "$0")/../.."

# A folder of runtime/src includes only those before it.
layers=(core defs values tweens effects machines library world loader)
parsers='<(nlohmann|yaml-cpp)/'
status=0

# forbid FOLDER PATTERN REASON: no #include under FOLDER may match PATTERN.
forbid() {
  [[ -d $1 ]] || return 0
  if grep -rnE --include='*.[ch]pp' "^\s*#\s*include\s*($2)" "$1"; then
    echo "error: $3" >&2
    status=1
  fi
}

any_of() { (IFS='|' && echo "[\"<]($*)/"); }

for folder in runtime/src/*/; do
  if [[ " ${layers[*]} " != *" $(basename "$folder") "* ]]; then
    echo "error: $folder has no place in the order of $0" >&2
    status=1
  fi
done

for ((index = 0; index + 1 < ${#layers[@]}; index++)); do
  layer=${layers[index]}
  forbid "runtime/src/$layer" "$(any_of "${layers[@]:index+1}")" "$layer/ may include only: ${layers[*]:0:index+1}"
  forbid "runtime/src/$layer" "$parsers" "only loader/ may include a parser"
done
forbid runtime '["<]\.\./' "includes start at runtime/include or runtime/src"
forbid runtime/include "$(any_of "${layers[@]}")|$parsers" "a public header includes no private header and no parser"
forbid tools/sample "$(any_of "${layers[@]}")" "the sample uses the public interface alone"
exit "$status"
