// An entry of `tables`: where a studio's table is, and how its columns become ours.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "loader/decode/decoder.hpp"
#include "loader/decode/record.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

inline constexpr std::string_view into_machine_prefix = "machines.";

/// In JSON or YAML whose rows stand in a map, the name of the column that holds each row's key.
inline constexpr std::string_view key_column = "$key";

inline constexpr auto table_format_words = std::to_array<std::string_view>({"csv", "tsv", "xlsx", "json", "yaml"});

/// How one of our columns is made from theirs.
struct ColumnSource {
  /// A stretch of a template. A column's name alone is one piece.
  struct Piece {
    std::string_view text;
    /// For a column, its index in `Mapping::wanted`.
    std::optional<std::size_t> wanted;
  };

  /// Our name for it.
  Node key;
  /// Empty for a constant.
  std::vector<Piece> pieces;
  Node constant;
  std::optional<double> factor;
  /// The map under `values`, or null, and its entries by `comparable_text`.
  Node values;
  std::unordered_map<std::string, Node> value_of;
};

/// A table that no mapping names is read by a default one. It borrows from the tree that it was written in.
struct Mapping {
  struct Skip {
    /// An index in `wanted`.
    std::size_t wanted = 0;
    /// By `comparable_text`.
    std::unordered_set<std::string> values;
  };

  // Each of these nodes is null if its key was left out.
  Node file;
  Node encoding;
  Node sheet;
  Node rows;
  Node header;
  Node first_row;
  /// The NAME of `into: machines.NAME`.
  Node machine;

  std::optional<Format> format;
  /// As the spreadsheet shows them; 0 if they were left out.
  std::uint32_t header_number = 0;
  std::uint32_t first_number = 0;
  std::optional<Commas> commas;
  bool is_patch = false;
  /// Its files are not read then, neither through it nor by a scan.
  bool has_errors = false;

  /// The studio's columns that `columns` and `skip` name, each once.
  std::vector<Node> wanted;
  /// If it is empty, the header has our own names.
  std::vector<ColumnSource> columns;
  std::vector<Skip> skips;

  bool is_default() const { return file.is_null(); }
};

const FieldList& mapping_fields();
/// Of a column's source that is written as a map.
const FieldList& column_source_fields();

/// Reads the value of `tables`. A mapping with an error is noted as lost names.
std::vector<Mapping> decode_mappings(Decoder& decoder, const Node& tables);

/// One text for all the ways in which a value is written: `1`, `1.0` and `1,0`, or `TRUE` and `true`.
std::string comparable_text(const Node& value);

}  // namespace kinecue::detail
