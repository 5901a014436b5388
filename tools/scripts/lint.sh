#!/usr/bin/env bash
# tools/dev lint, tidy and format. Every finding is an error.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

# sources FIND-TEST...: the project's own files that match, one a line.
sources() {
  find .ci runtime tests tools -name node_modules -prune -o -type f \( "$@" \) -print | sort
}

cpp_files() { sources -name '*.cpp' -o -name '*.hpp' -o -name '*.c' -o -name '*.h'; }

# units_of FILE...: the translation units that compile these sources. Most are a whole folder, so that clang-tidy
# reads the headers that its files share only once.
units_of() {
  local units unit file
  mapfile -t units < <(sed -n 's/^ *"file": "\([^"]*\)".*/\1/p' build/lint/compile_commands.json)
  for file in "$@"; do
    file=$(realpath "$file")
    # A unit that the build generates is not there yet.
    unit=$(grep -lsF "#include \"$file\"" "${units[@]}" || true)
    echo "${unit:-$file}"
  done | sort -u
}

# tidy FILE...: headers are checked through the sources that include them.
tidy() {
  need "${test_packages[@]}" "${bench_packages[@]}" clang clang-tidy libclang-rt-dev
  # Never built: this only lists how clang would compile each file, with every part switched on.
  configure lint -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
    -DKINECUE_BUILD_SAMPLE=ON -DKINECUE_BUILD_BENCH=ON -DKINECUE_BUILD_FUZZERS=ON
  step "clang-tidy on $# files"
  export -f quietly
  # shellcheck disable=SC2016 # the inner shell expands it
  units_of "$@" | xargs -d '\n' -n 1 -P "$jobs" bash -c 'quietly clang-tidy --quiet -p build/lint "$1"' tidy
}

lint_scripts() {
  need shellcheck flake8 mypy python3-typeshed
  step "shellcheck"
  sources -name '*.sh' -o -path tools/dev -o -path .ci/run | xargs shellcheck --external-sources
  step "flake8 and mypy"
  sources -name '*.py' | xargs flake8 --max-line-length 120
  sources -name '*.py' | xargs mypy --strict --ignore-missing-imports --cache-dir build/mypy
}

lint() {
  need clang-format
  step "clang-format"
  cpp_files | xargs clang-format --dry-run --Werror
  step "Include order"
  tools/scripts/include_order.sh
  lint_scripts
  tools/scripts/preview.sh lint
  tools/scripts/typescript.sh lint
  tools/scripts/editors.sh lint
  tools/scripts/csharp.sh lint
  # shellcheck disable=SC2046 # no file name here has a space
  tidy $(sources -name '*.cpp' -not -path '*/wasm/*')
  # No build for this machine has these.
  quietly clang-tidy --quiet runtime/bindings/typescript/wasm/*.cpp -- --target=wasm32 -ffreestanding -std=c++20 \
    -Iruntime/include
}

case $1 in
  lint) lint ;;
  tidy)
    (($# > 1)) || fail "tidy takes the files to check; tools/dev lint checks them all"
    tidy "${@:2}"
    ;;
  format)
    need clang-format
    cpp_files | xargs clang-format -i
    ;;
esac
