#!/usr/bin/env bash
# tools/dev editors: checks Kinecue in editors, and packs the VS Code extension. docs/contributing.md describes each
# job. $KINECUE names a command to use in place of building build/release/bin/kinecue.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

extension=tools/vscode
# Prettier, tsc, ESLint and their settings are those of the npm package.
linters=runtime/bindings/typescript
out=$root/build/editors

need_command() {
  [[ -n ${KINECUE:-} ]] || build_command
  KINECUE=$(realpath "${KINECUE:-$kinecue}")
  [[ -x $KINECUE ]] || fail "KINECUE names no program: $KINECUE"
  export KINECUE
}

# Leaves kinecue.vsix in build/editors.
pack() {
  need_node_packages $extension
  step "Packing $extension"
  mkdir -p "$out"
  node $extension/bundle.mjs
  (cd $extension && quietly node_modules/.bin/vsce package --no-dependencies --allow-missing-repository \
    --skip-license --out "$out/kinecue.vsix")
  ls "$out/kinecue.vsix"
}

try_neovim() (
  need neovim
  step "kinecue lsp, in Neovim"
  local folder
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  quietly "$KINECUE" init "$folder/my game"
  # shellcheck disable=SC2016 # the backticks are Markdown's
  sed -n '/^```lua$/,/^```$/{/^```/!p}' docs/editors.md >"$folder/init.lua"
  cd "$folder/my game"
  PATH=$(dirname "$KINECUE"):$PATH XDG_CACHE_HOME=$folder XDG_STATE_HOME=$folder timeout 120 \
    nvim --headless -n -i NONE -u ../init.lua -c "luafile $root/tests/editors/neovim/test.lua" -c 'cquit 1'
)

run_tests() {
  need_command
  need_node_packages tests/editors
  step "The schemas, in the language services of YAML and JSON"
  node --test --test-reporter=spec tests/editors/*.test.mjs
  try_neovim
  pack
}

try_code_server() (
  need_command
  pack
  need_chromium
  need_node_packages tools/preview
  need_conda code-server code-server=4.114.0
  step "The extension, in code-server and $KINECUE_CHROMIUM"
  KINECUE_VSIX=$out/kinecue.vsix node --test --test-reporter=spec tests/editors/code_server/*.test.mjs
  ls "$out"/*.png
)

format() {
  $linters/node_modules/.bin/prettier --config $linters/package.json --log-level warn "$1" $extension/{*.mjs,src/*.ts} \
    tests/editors/{,*/}*.mjs
}

lint() {
  local folder
  for folder in tools/preview $linters $extension; do need_node_packages "$folder"; done
  step "Prettier, tsc and ESLint on $extension"
  format --check
  $linters/node_modules/.bin/tsc --project $extension
  $linters/node_modules/.bin/eslint --config $linters/eslint.config.js --max-warnings 0 $extension tests/editors
  need lua-check
  luacheck --quiet --std luajit --globals vim -- tests/editors/neovim
}

case ${1:-test} in
  test) run_tests ;;
  pack | lint) "$1" ;;
  code-server) try_code_server ;;
  bench)
    need_command
    need_node_packages tests/editors
    python3 tools/bench/keystrokes.py "$KINECUE" tests/editors/node_modules/.bin/yaml-language-server
    ;;
  format)
    need_node_packages $linters
    format --write
    ;;
  *) fail "usage: tools/dev editors [test|pack|lint|format|code-server|bench]" ;;
esac
