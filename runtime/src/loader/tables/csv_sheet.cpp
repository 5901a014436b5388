#include "loader/tables/csv_sheet.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "loader/read/csv_rows.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

struct BestRow {
  char separator = ',';
  std::size_t offset = 0;
  std::size_t rank = 0;
  std::size_t size = 0;
};

/// Always advances the separator that is furthest behind, so that a header near the top is found at once.
BestRow find_best_row(std::string_view text, const RankRow& rank, std::size_t top_rank, TreeBuilder& builder) {
  std::array<CsvRows, 3> candidates = {{{text, ',', builder}, {text, ';', builder}, {text, '\t', builder}}};
  std::array<std::size_t, 3> rows_read{};
  BestRow best;
  while (best.rank < top_rank) {
    CsvRows& rows = *std::ranges::min_element(candidates, {}, &CsvRows::offset);
    if (rows.at_end()) break;
    const std::size_t offset = rows.offset();
    if (rows.next() || rows.cells().empty()) continue;
    const std::size_t row = rows_read[static_cast<std::size_t>(&rows - candidates.data())]++;
    const BestRow found{rows.separator(), offset, rank(rows.cells(), row), rows.cells().size()};
    // With no sign of the header, a message still shows the columns, so take the separator that gives the most.
    if (found.rank > best.rank || (best.rank == 0 && found.size > best.size)) best = found;
  }
  return best;
}

}  // namespace

std::optional<Sheet> read_csv_sheet(std::string_view text, const RankRow& rank, std::size_t header_rank,
                                    std::size_t top_rank, TreeBuilder& builder) {
  const BestRow best = find_best_row(text, rank, top_rank, builder);
  CsvRows rows(text, best.separator, builder);
  // Excel obeys a first line such as `sep=;`, and does not show it.
  if (text.starts_with("sep=") && line_end(text, 0) == 5) rows.next();

  Sheet sheet;
  sheet.text = text;
  // Growing would copy the cells several times. Few tables have a filled cell in every six bytes.
  sheet.cells.reserve(text.size() / 6);
  for (std::uint32_t number = 1; !rows.at_end(); ++number) {
    const std::size_t offset = rows.offset();
    std::optional<Fault> fault = rows.next();
    const bool is_faulty = fault.has_value();
    if (!fault && rows.width() == 1 && !rows.cells().empty() && rows.cells().front().value.text() == "```") {
      fault = code_fence(offset);
    }
    if (fault && best.rank >= header_rank && offset > best.offset) {
      fail(builder, *fault);
      return std::nullopt;
    }
    if (is_faulty || rows.cells().empty()) continue;
    sheet.rows.push_back({number, static_cast<std::uint32_t>(sheet.cells.size()),
                          static_cast<std::uint32_t>(rows.cells().size()), static_cast<std::uint32_t>(offset),
                          rows.width()});
    sheet.cells.insert(sheet.cells.end(), rows.cells().begin(), rows.cells().end());
  }
  return sheet;
}

}  // namespace kinecue::detail
