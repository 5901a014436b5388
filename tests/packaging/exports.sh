#!/usr/bin/env bash
# exports.sh FOLDER: checks that the shared libraries there export the public functions, all of them and no others.
#
# All private code is in kinecue::detail or in an unnamed namespace. So the public functions are the others of kinecue::
# that the library's own objects define, which its archive holds whether they are exported or not.
set -euo pipefail
export LC_ALL=C
status=0

# symbols NM-ARGUMENT...: the mangled names that a file defines for others to use.
symbols() { nm --defined-only --extern-only --portability "$@" | awk 'NF > 1 { print $1, $2 }' | sort -u; }

for name in runtime loader; do
  library=$1/libkinecue_$name
  exported=$(symbols --dynamic "$library.so" | cut -d ' ' -f 1)
  public=$(symbols "${library}_archive.a" | sed -nE '/^_ZNK?7kinecue6detail/d; s/^(_ZNK?7kinecue.*) T$/\1/p')
  if ! diff <(echo "$public") <(echo "$exported") | c++filt; then
    echo "error: $library.so lacks the public symbols marked <, and exports the private ones marked >" >&2
    status=1
  fi
  echo "$library.so exports $(wc -l <<<"$exported") symbols"
done
exit "$status"
