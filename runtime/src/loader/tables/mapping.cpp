#include "loader/tables/mapping.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "loader/decode/field_lists.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/encoding.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/sheet.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t most_mapped_columns = 1000;

class MappingDecoder {
 public:
  MappingDecoder(Decoder& decoder, const Node& map) : decoder_(decoder), record_(decoder, map, mapping_fields()) {}

  Mapping decode() && {
    record_.match_keys();
    record_.report_missing();
    read("file", &MappingDecoder::read_file);
    read("into", &MappingDecoder::read_into);
    read("format", &MappingDecoder::read_format);
    read("encoding", &MappingDecoder::read_encoding);
    read("decimal", &MappingDecoder::read_decimal);
    read("patch", &MappingDecoder::read_patch);
    read("columns", &MappingDecoder::read_columns);
    read("skip", &MappingDecoder::read_skips);
    mapping_.sheet = text_of("sheet");
    mapping_.rows = text_of("rows");
    mapping_.header_number = row_number("header", mapping_.header);
    mapping_.first_number = row_number("first_row", mapping_.first_row);
    if (mapping_.first_number != 0 && mapping_.first_number <= mapping_.header_number) {
      decoder_.error(Code::conflict, mapping_.first_row, "'first_row' must lie below 'header'",
                     "count both as the spreadsheet shows them, from 1");
    }
    return std::move(mapping_);
  }

 private:
  void read(std::string_view name, void (MappingDecoder::*read_value)(const Node&)) {
    const Decoder::Subject subject(decoder_, name);
    if (const Member* member = record_.find(name)) (this->*read_value)(member->value);
  }

  Node text_of(std::string_view name) {
    const Decoder::Subject subject(decoder_, name);
    const Member* member = record_.find(name);
    return member != nullptr && decoder_.text(member->value) ? member->value : Node();
  }

  std::uint32_t row_number(std::string_view name, Node& written) {
    const Decoder::Subject subject(decoder_, name);
    const Member* member = record_.find(name);
    if (member == nullptr) return 0;
    written = member->value;
    return static_cast<std::uint32_t>(
        decoder_.integer(written, {1, std::numeric_limits<std::int32_t>::max()}).value_or(0));
  }

  void read_file(const Node& value) {
    if (decoder_.path(value)) mapping_.file = value;
  }

  void read_into(const Node& value) {
    constexpr std::string_view prefix = into_machine_prefix;
    if (is_spelling_of(value.text(), "effects")) return decoder_.note_spelling(value, "effects");
    if (value.text().starts_with(prefix) && value.text() != prefix) {
      mapping_.machine = value.with_text(value.text().substr(prefix.size()));
    } else {
      decoder_.wrong_type(value, "'effects' or 'machines.NAME'", "for a machine named door, write machines.door");
    }
  }

  void read_format(const Node& value) {
    if (const auto index = decoder_.keyword(value, table_format_words))
      mapping_.format = format_of("." + std::string(table_format_words[*index]));
  }

  void read_encoding(const Node& value) {
    if (!decoder_.text(value)) return;
    mapping_.encoding = value;
    if (std::string problem = check_encoding(value.text()); !problem.empty()) {
      decoder_.error(Code::unknown_name, value, std::move(problem),
                     "use a name that 'iconv -l' lists, such as gbk, shift_jis or windows-1252");
    }
  }

  void read_decimal(const Node& value) {
    if (value.text() == "." || value.text() == ",") {
      mapping_.commas = value.text() == "," ? Commas::decimal : Commas::thousands;
    } else {
      decoder_.wrong_type(value, R"("." or ",")", "write it in quotes");
    }
  }

  void read_patch(const Node& value) { mapping_.is_patch = decoder_.boolean(value).value_or(false); }

  /// The index in `wanted` of the column that this text names.
  std::size_t want(const Node& written, std::string_view name) {
    name = trim_cell(name);
    if (name.empty()) decoder_.error(Code::missing_key, written, "the name of a column is missing here", "write one");
    const auto [found, is_new] = wanted_.try_emplace(name, mapping_.wanted.size());
    if (is_new) mapping_.wanted.push_back(written.with_text(name));
    return found->second;
  }

  void read_template(const Node& written, ColumnSource& source) {
    const std::string_view text = written.text();
    if (text.find_first_of("{}") == text.npos) return source.pieces.push_back({text, want(written, text)});
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t brace = skip_to(text, at, "{}");
      const bool is_doubled = brace < text.size() && char_at(text, brace + 1) == text[brace];
      if (brace != at || is_doubled) {
        source.pieces.push_back({text.substr(at, brace - at + (is_doubled ? 1 : 0)), {}});
        at = brace + (is_doubled ? 2 : 0);
        continue;
      }
      const std::size_t close = skip_to(text, at + 1, "{}");
      if (text[at] != '{' || char_at(text, close) != '}') {
        decoder_.error(Code::syntax, written, "the braces of this template do not match",
                       "write a column as {Name}, and a brace itself as {{ or }}");
        return;
      }
      source.pieces.push_back({{}, want(written, text.substr(at + 1, close - at - 1))});
      at = close + 1;
    }
    // Only doubled braces: they are part of one column's name.
    if (std::ranges::any_of(source.pieces, [](const ColumnSource::Piece& piece) { return piece.wanted.has_value(); })) {
      return;
    }
    std::string name;
    for (const ColumnSource::Piece& piece : source.pieces) name += piece.text;
    source.pieces = {{{}, want(written, decoder_.keep(name))}};
  }

  void read_factor(const Node& value, ColumnSource& source) {
    const Decoder::Subject subject(decoder_, "factor");
    const std::size_t slash = value.text().find('/');
    if (slash == std::string_view::npos) {
      source.factor = decoder_.number(value);
      return;
    }
    const std::optional<double> above = read_number(trim_cell(value.text().substr(0, slash)));
    const std::optional<double> below = read_number(trim_cell(value.text().substr(slash + 1)));
    if (above && below && *below != 0 && std::isfinite(*above / *below)) {
      source.factor = *above / *below;
    } else {
      decoder_.wrong_type(value, "a number, or a fraction such as 1/30");
    }
  }

  void read_values(const Node& map, ColumnSource& source) {
    const Decoder::Subject subject(decoder_, "values");
    if (map.members().empty()) decoder_.wrong_type(map, "a map from their values to ours, such as {BLOOD: 1}");
    source.values = map;
    for (const Member& entry : map.members()) {
      if (source.value_of.emplace(comparable_text(entry.key), entry.value).second) continue;
      decoder_.error(Code::duplicate_key, entry.key, "the value " + quote(entry.key.text()) + " is listed twice",
                     "keep one");
    }
  }

  void read_source_map(const Node& map, ColumnSource& source) {
    if (const auto members = map.members();
        members.size() == 1 && members[0].value.is_null() && !column_source_fields().find(members[0].key.text())) {
      decoder_.error(Code::wrong_type, map, "YAML takes a template with no quotes for a map",
                     "write \"{" + std::string(members[0].key.text()) + "}\"");
      return;
    }
    Record record(decoder_, map, column_source_fields());
    record.match_keys();
    if (record.settle_form(0) == 0) return;
    if (const Member* constant = record.find("value")) source.constant = constant->value;
    if (const Member* from = record.find("from"); from != nullptr && decoder_.text(from->value)) {
      read_template(from->value, source);
    }
    const Member* factor = record.find("factor");
    const Member* values = record.find("values");
    if (factor != nullptr) read_factor(factor->value, source);
    if (values != nullptr) read_values(values->value, source);
  }

  void read_columns(const Node& map) {
    if (map.members().empty()) {
      decoder_.wrong_type(map, "a map from our columns to theirs, such as {id: Id, file_path: Prefab}");
      return;
    }
    if (map.members().size() > most_mapped_columns) {
      decoder_.error(Code::limit, map, "this mapping has more than the limit of 1,000 columns", "list fewer");
      return;
    }
    const std::size_t errors = decoder_.errors();
    for (const Member& column : map.members()) {
      const Decoder::Subject subject(decoder_, column.key.text());
      ColumnSource& source = mapping_.columns.emplace_back(ColumnSource{.key = column.key});
      if (column.value.is_text()) {
        read_template(column.value, source);
      } else if (column.value.is_map()) {
        read_source_map(column.value, source);
      } else if (column.value.is_null()) {
        decoder_.wrong_type(column.value, "one of their columns, a template or a constant");
      } else {
        source.constant = column.value;
      }
    }
    if (mapping_.wanted.empty() && decoder_.errors() == errors) {
      decoder_.error(Code::missing_key, map, "these columns are all constants, so nothing is read from the table",
                     "name one of its columns, as in {id: Id}");
    }
  }

  void read_skips(const Node& map) {
    if (!map.is_map()) decoder_.wrong_type(map, "a map such as {Tag: [test, cut]}");
    for (const Member& entry : map.members()) {
      Mapping::Skip& skip = mapping_.skips.emplace_back(Mapping::Skip{want(entry.key, entry.key.text()), {}});
      for (const Node& value : entry.value.is_list() ? entry.value.items() : std::span(&entry.value, 1)) {
        if (value.is_null() || decoder_.text(value)) skip.values.insert(value.is_null() ? "" : comparable_text(value));
      }
    }
    if (mapping_.skips.size() > most_mapped_columns) {
      decoder_.error(Code::limit, map, "this mapping skips by more than the limit of 1,000 columns", "list fewer");
    }
  }

  Decoder& decoder_;
  Record record_;
  Mapping mapping_;
  std::unordered_map<std::string_view, std::size_t> wanted_;
};

}  // namespace

const FieldList& mapping_fields() {
  static const FieldList list = field_list_of(
      "mapping",
      {required_field("file", "The table, relative to this file. A * may stand in its last part."),
       {"into", "Where its rows go: 'effects', or 'machines.NAME' for a transition table."},
       {"format", "Its format, where the extension does not say."},
       {"encoding", "Its encoding, if that is not UTF-8: gbk, shift_jis, windows-1252."},
       {"sheet", "The sheet of a workbook; otherwise the first that is not hidden."},
       {"header", "The number of the row that names the columns; otherwise the first row that has them all."},
       {"first_row", "The number of the first row of data; otherwise the one after the header."},
       {"rows", "In JSON or YAML, the way to the rows, such as dict.*.1."},
       {"skip", "Leaves out the rows in which a column has one of these values."},
       {"decimal", "The decimal mark. The other one may then group thousands."},
       {"columns", "Our columns, or the game's own, each from one of theirs, a template or a constant."},
       {"patch", "Makes each row change the effect of its id. An empty cell changes nothing."}});
  return list;
}

const FieldList& column_source_fields() {
  constexpr Forms from = forms_of(0);
  static const FieldList list = field_list_of(
      "column", {leading_field("from", "Their column, or a template.", 0),
                 leading_field("value", "The same value for every row.", 1),
                 {"factor", "Multiplies each number, as 0.001 does for milliseconds.", from},
                 {"values", "The value to read for each of the table's. With a factor, only the exceptions.", from}});
  return list;
}

std::vector<Mapping> decode_mappings(Decoder& decoder, const Node& tables) {
  const Decoder::Subject subject(decoder, "tables");
  std::vector<Mapping> mappings;
  for (const Node& entry : tables.is_list() ? tables.items() : std::span(&tables, 1)) {
    const std::size_t errors = decoder.errors();
    if (entry.is_map()) {
      mappings.push_back(MappingDecoder(decoder, entry).decode());
    } else {
      decoder.wrong_type(entry, "mappings such as {file: fx.xlsx, columns: {id: Id, file_path: Prefab}}");
    }
    if (decoder.errors() == errors) continue;
    if (entry.is_map()) mappings.back().has_errors = true;
    decoder.note_lost_names();
  }
  return mappings;
}

std::string comparable_text(const Node& value) {
  const std::string_view text = trim_cell(value.text());
  if (text.size() <= 5 && (lower_case(text) == "true" || lower_case(text) == "false")) return lower_case(text);
  // Digits alone are compared as text: `007` is not `7`, and a long id keeps them all.
  if (std::ranges::all_of(text, is_digit)) return std::string(text);
  std::string buffer;
  const std::optional<double> number = read_number(in_plain_notation(text, value.commas(), buffer));
  return number && std::abs(*number) < 1e15 ? number_text(*number) : std::string(text);
}

}  // namespace kinecue::detail
