"""Prints runtime/src/defs/name_letters.hpp from the Unicode data that Python carries."""

import sys
import textwrap
import unicodedata

HEADER = """\
// The code points beyond ASCII that a name may have: letters, marks and digits of Unicode {version}.
// Written by tools/unicode/name_letters.py.
#pragma once

#include <array>
#include <cstdint>

namespace kinecue::detail {{

/// In turn, the first code point of a run and the first one after it.
// clang-format off
inline constexpr std::array<std::uint32_t, {count}> name_letter_bounds = {{
{rows}
}};
// clang-format on

}}  // namespace kinecue::detail"""


def is_letter(code_point: int) -> bool:
    category = unicodedata.category(chr(code_point))
    return code_point >= 0x80 and (category[0] in "LM" or category in ("Nd", "Nl"))


def main() -> None:
    bounds = [f"{point:#x}," for point in range(1, sys.maxunicode) if is_letter(point) != is_letter(point - 1)]
    rows = textwrap.fill(" ".join(bounds), 120, initial_indent="    ", subsequent_indent="    ")
    print(HEADER.format(version=unicodedata.unidata_version, count=len(bounds), rows=rows))


if __name__ == "__main__":
    main()
