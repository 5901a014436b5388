"""Prints runtime/src/loader/wording/character_widths.hpp from the Unicode data that Python carries."""

import sys
import textwrap
import unicodedata
from collections.abc import Callable

HEADER = """\
// The code points that do not take one cell of a terminal, in Unicode {version}.
// Written by tools/unicode/character_widths.py.
#pragma once

#include <array>

namespace kinecue::detail {{

// Each holds, in turn, the first code point of a run and the first one after it.
// clang-format off
{wide}

{zero}
// clang-format on

}}  // namespace kinecue::detail"""


def is_wide(letter: str) -> bool:
    return unicodedata.category(letter) != "Cn" and unicodedata.east_asian_width(letter) in ("W", "F")


def has_no_width(letter: str) -> bool:
    joins_a_hangul_syllable = "\u1160" <= letter <= "\u11ff"
    return joins_a_hangul_syllable or (unicodedata.category(letter) in ("Mn", "Me", "Cf") and letter != "\xad")


def table(name: str, holds: Callable[[str], bool]) -> str:
    edges = [f"{point:#x}," for point in range(1, sys.maxunicode) if holds(chr(point)) != holds(chr(point - 1))]
    body = textwrap.indent(textwrap.fill(" ".join(edges), 116), "    ")
    return f"inline constexpr std::array<char32_t, {len(edges)}> {name} = {{\n{body}\n}};"


if __name__ == "__main__":
    wide, zero = table("wide_bounds", is_wide), table("zero_width_bounds", has_no_width)
    print(HEADER.format(version=unicodedata.unidata_version, wide=wide, zero=zero))
