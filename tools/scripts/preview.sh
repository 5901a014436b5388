#!/usr/bin/env bash
# The checks of the preview's page. `lint` runs tsc and ESLint. `browser` runs tests/preview in headless Chromium,
# against build/release/bin/kinecue or $KINECUE; $KINECUE_CHROMIUM names a browser that is not on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

lint() {
  need_node_packages tools/preview
  step "tsc and ESLint"
  local bin=tools/preview/node_modules/.bin
  $bin/tsc --project tools/preview
  $bin/eslint --config tools/preview/eslint.config.js --max-warnings 0 tools/preview tests/preview
}

browser() {
  export KINECUE=${KINECUE:-$kinecue}
  [[ -x $KINECUE ]] || fail "there is no $KINECUE; run tools/dev build, or set KINECUE"
  need_chromium
  need_node_packages tools/preview
  step "The preview in $KINECUE_CHROMIUM"
  node --test --test-reporter=spec tests/preview/*.test.mjs
}

case ${1:-} in
  lint | browser) "$1" ;;
  *) fail "usage: tools/scripts/preview.sh lint|browser" ;;
esac
