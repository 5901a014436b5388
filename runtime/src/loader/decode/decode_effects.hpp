// Effect tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "defs/definitions.hpp"
#include "defs/near_miss.hpp"
#include "loader/decode/decode_columns.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/decode/record.hpp"

namespace kinecue::detail {

/// `$schema` and `x-...`, at the top of a file.
bool is_ignored_key(std::string_view key);

/// Whether the node is a map with `file_path`, in any spelling.
bool is_effect_row(const Node& node);

/// Adds the rows of a project's tables to its definitions, which have all their columns already.
class EffectDecoder {
 public:
  explicit EffectDecoder(Definitions& definitions);

  /// A list of rows or a map of id to row: the value of `effects`, or a whole file.
  void read_table(Decoder& decoder, const Node& table);

 private:
  /// The column that a key stands for, if the key does not spell a built-in one. It is worked out once in each table.
  struct ColumnMatch {
    /// The column's name, or the key itself if no such column is declared.
    std::string_view name;
    /// An index into `declared_`.
    std::optional<std::size_t> declared;
    /// The built-in column that the key nearly spells.
    std::optional<std::size_t> built_in;
    bool misspelt = false;
  };

  const ColumnMatch& column_of(Decoder& decoder, const Node& key);
  ColumnMatch match_column(Decoder& decoder, const Node& key) const;
  void read_header(Decoder& decoder);
  void read_row(Decoder& decoder, const Node& node, const Node* key);
  void read_game_cell(Decoder& decoder, const Member& member, Record& record);
  void report_empty_cells(Decoder& decoder, const Node& row) const;
  void check_counts(Decoder& decoder, const Record& record, EffectDef& row);
  std::span<const CellDef> keep_cells();

  Definitions& definitions_;
  std::vector<CellReader> declared_;
  std::unordered_map<std::string_view, std::size_t> by_name_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  NearMissIndex near_misses_;
  std::uint64_t prewarmed_ = 0;

  // For the table being read.
  std::unordered_map<std::string_view, ColumnMatch> columns_;
  std::vector<std::size_t> required_;

  // For the row being read.
  std::vector<CellDef> cells_;
  /// For each declared column, the last row that filled it and where.
  struct LastFilled {
    std::size_t row = 0;
    Place place;
  };
  std::vector<LastFilled> last_filled_;
  std::size_t row_number_ = 0;
};

}  // namespace kinecue::detail
