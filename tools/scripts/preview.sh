#!/usr/bin/env bash
# The checks of the preview's page. `lint` runs tsc and ESLint. `browser` runs tests/preview in headless Chromium,
# against build/release/bin/kinecue or $KINECUE; $KINECUE_CHROMIUM names a browser that is not on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

install_node_packages() {
  has npm || need npm
  quietly npm ci --prefix tools/preview --prefer-offline --ignore-scripts --no-audit --no-fund
}

find_chromium() { command -v "${KINECUE_CHROMIUM:-chromium}" chromium-browser google-chrome | head -n 1; }

lint() {
  install_node_packages
  step "tsc and ESLint"
  local bin=tools/preview/node_modules/.bin
  $bin/tsc --project tools/preview
  $bin/eslint --config tools/preview/eslint.config.js --max-warnings 0 tools/preview tests/preview
}

browser() {
  export KINECUE=${KINECUE:-$kinecue}
  [[ -x $KINECUE ]] || fail "there is no $KINECUE; run tools/dev build, or set KINECUE"
  if [[ -n ${KINECUE_CHROMIUM:-} ]]; then
    has "$KINECUE_CHROMIUM" || fail "KINECUE_CHROMIUM names no program: $KINECUE_CHROMIUM"
  elif [[ -z $(find_chromium) ]]; then
    need chromium
  fi
  KINECUE_CHROMIUM=$(find_chromium) || fail "Chromium is needed; put it on the PATH, or set KINECUE_CHROMIUM"
  export KINECUE_CHROMIUM
  install_node_packages
  step "The preview in $KINECUE_CHROMIUM"
  node --test --test-reporter=spec tests/preview/*.test.mjs
}

case ${1:-} in
  lint | browser) "$1" ;;
  *) fail "usage: tools/scripts/preview.sh lint|browser" ;;
esac
