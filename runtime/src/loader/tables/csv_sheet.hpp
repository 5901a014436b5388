// From CSV or TSV text to a sheet.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "loader/read/sheet.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// How much a row looks like the header. The second argument counts the rows from 0.
using RankRow = std::function<std::size_t(std::span<const SheetCell>, std::size_t)>;

/// Splits the text at whichever of comma, semicolon and tab gives the row of the highest rank. The search ends at a row
/// of `top_rank`. Nothing, with the error reported, if a quote is wrong below a row of `header_rank`; above that, a
/// title may have any quotes.
std::optional<Sheet> read_csv_sheet(std::string_view text, const RankRow& rank, std::size_t header_rank,
                                    std::size_t top_rank, TreeBuilder& builder);

}  // namespace kinecue::detail
