#!/usr/bin/env bash
# tools/dev typescript: builds and checks the npm package. docs/contributing.md describes each job.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh
# shellcheck source=tools/scripts/emscripten.sh
source tools/scripts/emscripten.sh

package=runtime/bindings/typescript
bin=$root/$package/node_modules/.bin
out=$root/build/typescript

# Leaves kinecue-VERSION.tgz in build/typescript.
pack() {
  need_node_packages $package
  build_with_emscripten wasm kinecue_wasm -DKINECUE_BUILD_WASM=ON "-DCMAKE_CXX_FLAGS=-msimd128 -fwasm-exceptions"
  step "Packing $package"
  rm -rf $package/dist "$out"
  mkdir -p "$out"
  "$bin/tsc" --project $package
  cp build/wasm/bin/kinecue.wasm $package/dist/
  quietly npm pack ./$package --pack-destination "$out"
  ls "$out"/*.tgz
}

build_sample() {
  build_command
  mkdir -p "$out/sample"
  "$kinecue" pack data -o "$out/sample/data.kcpack"
  "$bin/esbuild" $package/sample/main.ts --bundle --format=esm --log-level=warning "--outdir=$out/sample"
  cp $package/sample/index.html $package/dist/kinecue.wasm "$out/sample/"
}

# A reader of the manual: installs the package in a folder outside the checkout, and runs the page's example.
try_installed() (
  need python3
  local folder
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  python3 tests/docs/examples.py extract docs/typescript.md "$folder"
  python3 tests/docs/examples.py typescript docs/typescript.md "$folder/snippets.ts"
  quietly "$kinecue" names tests/cli/fixtures/hostile_names.yaml --lang ts -o "$folder/hostile_names.ts"
  cd "$folder"
  echo '{"type": "module"}' >package.json
  quietly npm install --offline --no-audit --no-fund "$out"/kinecue-*.tgz
  "$kinecue" names game.yaml --lang ts -o names.ts
  "$bin/tsc" --strict --target es2022 --module nodenext ./*.ts
  # A server has Node's types, and not the browser's.
  "$bin/tsc" --strict --noEmit --target es2022 --module nodenext --lib es2022 --types node \
    --typeRoots "$root/$package/node_modules/@types" main.ts
  node main.js | diff output.txt - || fail "the example does not print what docs/typescript.md shows"
)

run_tests() {
  pack
  build_sample
  need_chromium
  step "The tests, in Node and in $KINECUE_CHROMIUM"
  node --test --test-reporter=spec tests/typescript/*.test.mjs
  step "The package, installed"
  try_installed
  agree_on_scene "node;$root/tests/typescript/scene.mjs"
}

format() {
  "$bin/prettier" --config $package/package.json --log-level warn "$1" $package/{src,sample,bench}/*.ts \
    tests/typescript/*.mjs
}

lint() {
  need_node_packages tools/preview
  need_node_packages $package
  step "Prettier, tsc and ESLint on $package"
  format --check
  "$bin/tsc" --project $package/tsconfig.programs.json
  "$bin/eslint" --config $package/eslint.config.js --max-warnings 0 $package tests/typescript
}

case ${1:-test} in
  test) run_tests ;;
  pack | lint) "$1" ;;
  format)
    need_node_packages $package
    format --write
    ;;
  sample)
    pack
    build_sample
    "$bin/esbuild" "--servedir=$out/sample" --serve=127.0.0.1:8421
    ;;
  bench)
    pack
    # From inside the package's folder it finds the peers, and the package by its name. It is no part of the .tgz.
    "$bin/esbuild" $package/bench/main.ts --bundle --packages=external --format=esm --log-level=warning \
      --outfile=$package/dist/bench.mjs
    node $package/dist/bench.mjs "${@:2}"
    ;;
  *) fail "usage: tools/dev typescript [test|pack|sample|bench [WORKLOAD]|lint|format]" ;;
esac
