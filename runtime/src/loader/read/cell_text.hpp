// What people and spreadsheets write in a cell: numbers with commas in them, vectors, lists, errors and type names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// French spreadsheets put this space between thousands, and before a percent sign.
inline constexpr std::string_view narrow_space = "\xe2\x80\xaf";

/// The text with a point for its decimals and nothing between its thousands. It may come to lie in `buffer`.
std::string_view in_plain_notation(std::string_view text, Commas commas, std::string& buffer);

/// Whether it is written as `1,500` is, which is one and a half in one country and fifteen hundred in another.
bool may_group_thousands(const Node& node);

/// Whether it is digits in groups of three with this mark between them, as `12.500` is.
bool is_grouped_integer(std::string_view text, char mark);

struct VectorParts {
  /// Empty if one is missing between two separators.
  std::vector<std::string_view> parts;
  /// It is one number that stands for all of them, as `2` does and `[2]` does not.
  bool is_uniform = false;
};

VectorParts split_vector(const Node& cell);

/// What a list's items are, which decides where it may be cut.
enum class ItemKind : std::uint8_t { word, fraction, vector };

std::vector<std::string_view> split_list(const Node& cell, ItemKind kind);

/// `#N/A`, `#REF!` and their kin, in the languages that spreadsheets are sold in.
bool is_formula_error(std::string_view text);

/// `int`, `FString`, `float[]`, `list,int` and the like.
bool is_type_name(std::string_view text);

}  // namespace kinecue::detail
