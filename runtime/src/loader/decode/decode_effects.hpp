// Effect tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "defs/definitions.hpp"
#include "defs/near_miss.hpp"
#include "loader/decode/decode_columns.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/decode/draft.hpp"
#include "loader/decode/record.hpp"

namespace kinecue::detail {

/// `$schema` and `x-...`, at the top of a file.
bool is_ignored_key(std::string_view key);

/// Whether the node is a map with `file_path`, in any spelling.
bool is_effect_row(const Node& node);

/// The rows of a list, or of a map of id to row. `is_whole_file` if the table stands at the top of its file.
std::vector<Draft> rows_of(Decoder& decoder, const Node& table, bool is_whole_file);

/// Adds to `rows`. `columns` are all that the project declares.
class EffectDecoder {
 public:
  EffectDecoder(Decoder& decoder, std::span<const ColumnDef> columns, std::vector<EffectDef>& rows);

  /// Reports the mistakes in the names of a sheet's columns, also of those that no row fills.
  void read_columns(std::span<const Node> columns);
  void read_row(const Draft& draft);

 private:
  /// The column that a key stands for, if the key does not spell a built-in one. It is worked out once.
  struct ColumnMatch {
    /// The column's name, or the key itself if no such column is declared.
    std::string_view name;
    /// An index into `declared_`.
    std::optional<std::size_t> declared;
    /// The built-in column that the key nearly spells.
    std::optional<std::size_t> built_in;
    bool misspelt = false;
    /// Where the key was last checked. All the cells of a sheet's column share one key.
    Place checked = {};
    /// The files that have been told that it is not declared.
    std::unordered_set<std::uint32_t> warned = {};
  };

  /// `neighbours` are the members of the key's row, or a header's columns.
  const ColumnMatch& column_of(const Node& key, std::span<const Member> neighbours);
  ColumnMatch match_column(const Node& key, std::span<const Member> neighbours);
  bool has_field(std::span<const Member> members, std::size_t field);
  void check_column(const Node& key, ColumnMatch& column);
  void read_game_cell(const Node& row, const Member& member, Record& record);
  void report_empty_cells(const Draft& draft);
  void check_counts(const Record& record, EffectDef& row);

  Decoder& decoder_;
  std::vector<EffectDef>& rows_;
  /// What could not be read may declare more.
  bool may_lack_columns_;
  std::vector<CellReader> declared_;
  std::unordered_map<std::string_view, std::size_t> by_name_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  NearMissIndex near_misses_;
  std::uint64_t prewarmed_ = 0;
  std::unordered_map<std::string_view, ColumnMatch> columns_;
  std::vector<std::size_t> required_;

  /// The sheet of the row before, and the required columns that it lacks, with whether that has been reported.
  const std::vector<Node>* sheet_ = nullptr;
  std::unordered_map<std::size_t, bool> lacking_;

  // For the row being read.
  /// Which built-in columns it has. Empty until `has_field` is asked.
  std::vector<bool> fields_;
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
