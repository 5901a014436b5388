// Where a cell is, as in `B7`.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kinecue::detail::xlsx {

inline constexpr std::uint32_t most_rows = 1'048'576;
inline constexpr std::uint32_t most_columns = 16'384;

/// Ordered as a sheet is read: by row, then by column.
struct Address {
  /// From 1.
  std::uint32_t row = 1;
  /// From 0.
  std::uint32_t column = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that this generates.
  auto operator<=>(const Address&) const = default;
};

/// Both corners are part of it.
struct Range {
  Address first;
  Address last;

  bool operator==(const Range&) const = default;
};

// Each of these gives nothing for text of another form, and for a place outside the largest sheet.

std::optional<std::uint32_t> read_row_number(std::string_view text);
std::optional<Address> read_address(std::string_view text);
/// Reads `A1:C2`, from any corner to the opposite one, and `A1`.
std::optional<Range> read_range(std::string_view text);

std::string address_text(Address address);
std::string range_text(const Range& range);

}  // namespace kinecue::detail::xlsx
