#include "loader/decode/decode_effects.hpp"

#include <algorithm>
#include <memory>

#include "defs/scope.hpp"
#include "loader/decode/decode_fields.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::uint64_t most_prewarmed = 1'000'000;

void report_misspelt_column(Decoder& decoder, const Node& key, std::string_view meant) {
  decoder.error(Code::unknown_key, key, "there is no column named " + quote(key.text()),
                did_you_mean(meant) + " If it is the game's own, declare it in effect_columns");
}

/// In a file that is one map of id to row, whether this key is about the file, as `version` is, and not a row's id.
bool is_top_level_key(const Member& member) {
  const std::string_view key = member.key.text();
  return is_ignored_key(key) || (is_spelling_of(key, "version") && !is_effect_row(member.value));
}

/// The key of a row in a keyed table is its id.
void take_id_from_key(Decoder& decoder, const Node& key, const Record& record, EffectDef& row) {
  const Decoder::Subject subject(decoder, "id");
  const bool has_id_field = !row.id.empty();
  const auto use = has_id_field ? type::name_of(NameKind::effect) : type::new_name(NameKind::effect);
  const std::optional<std::string_view> id = decoder.name(key, use, true);
  if (!id) return;
  if (has_id_field && row.id.text != *id) {
    decoder
        .error(Code::conflict, record.find("id")->value,
               "this row's 'id' is " + quote(row.id.text) + ", but its key is " + quote(*id),
               "make them the same, or leave out 'id'")
        .related.push_back({key.place(), "its key is here"});
  }
  row.id = {decoder.keep(*id), key.place()};
}

/// As `EffectFields`, but the id may be left to the key.
const FieldList& keyed_row_fields() {
  static const FieldList list = [] {
    FieldList keyed = field_list<EffectFields>();
    keyed.fields[*keyed.find("id")].need = Need::optional;
    return keyed;
  }();
  return list;
}

}  // namespace

bool is_ignored_key(std::string_view key) { return key == "$schema" || key.starts_with("x-"); }

bool is_effect_row(const Node& node) {
  return std::ranges::any_of(node.members(),
                             [](const Member& member) { return is_spelling_of(member.key.text(), "file_path"); });
}

EffectDecoder::EffectDecoder(Definitions& definitions) : definitions_(definitions) {
  std::vector<std::string_view> names;
  for (const ColumnDef& column : definitions.columns) {
    if (!by_name_.try_emplace(column.name.text, declared_.size()).second) continue;
    by_spelling_.try_emplace(fold_spelling(column.name.text), declared_.size());
    declared_.emplace_back(column);
    names.push_back(column.name.text);
  }
  near_misses_ = NearMissIndex(std::move(names));
  last_filled_.resize(declared_.size());
}

EffectDecoder::ColumnMatch EffectDecoder::match_column(Decoder& decoder, const Node& key) const {
  const std::string_view text = key.text();
  const auto declared = [&](std::size_t index, bool misspelt) {
    return ColumnMatch{decoder.keep(declared_[index].column().name.text), index, std::nullopt, misspelt};
  };
  if (const auto found = by_name_.find(text); found != by_name_.end()) return declared(found->second, false);
  if (const auto found = by_spelling_.find(fold_spelling(text)); found != by_spelling_.end()) {
    const ColumnMatch column = declared(found->second, false);
    decoder.note_spelling(key, column.name);
    return column;
  }
  const FieldList& built_in = field_list<EffectFields>();
  if (const std::optional<std::size_t> index = nearest_word(text, built_in.names)) {
    return {built_in.names[*index], std::nullopt, index, true};
  }
  if (const std::string_view name = near_misses_.nearest(text); !name.empty()) return declared(by_name_.at(name), true);
  if (!definitions_.incomplete) {
    decoder.warn(Code::unknown_column, key, "the column " + quote(text) + " is not declared, so it is not checked",
                 "declare it in effect_columns, with its type");
  }
  return {decoder.keep(text), std::nullopt, std::nullopt, false};
}

const EffectDecoder::ColumnMatch& EffectDecoder::column_of(Decoder& decoder, const Node& key) {
  auto found = columns_.find(key.text());
  if (found == columns_.end()) found = columns_.emplace(key.text(), match_column(decoder, key)).first;
  return found->second;
}

/// Reports the mistakes of a whole column once, at the header, and not in each row.
void EffectDecoder::read_header(Decoder& decoder) {
  const std::span<const Node> header = decoder.tree().header;
  std::vector<bool> present(declared_.size());
  for (const Node& cell : header) {
    if (field_list<EffectFields>().find(cell.text())) continue;
    const ColumnMatch& column = column_of(decoder, cell);
    if (column.misspelt) report_misspelt_column(decoder, cell, column.name);
    if (column.declared) present[*column.declared] = true;
  }
  std::erase_if(required_, [&](std::size_t index) {
    if (present[index]) return false;
    decoder.error(Code::missing_key, header.front(),
                  "this table has no column " + quote(declared_[index].column().name.text),
                  "effect_columns requires it: add it to the header");
    return true;
  });
}

void EffectDecoder::read_table(Decoder& decoder, const Node& table) {
  columns_.clear();
  required_.clear();
  for (std::size_t index = 0; index < declared_.size(); ++index) {
    if (declared_[index].column().required && !declared_[index].column().broken) required_.push_back(index);
  }
  if (!decoder.tree().header.empty()) read_header(decoder);

  const Decoder::Subject subject(decoder, "effects");
  const bool is_bare = &table == &decoder.tree().root;
  const auto is_path = [](const Member& member) {
    return is_spelling_of(member.key.text(), "file_path") && member.value.is_scalar();
  };
  if (table.is_scalar() || std::ranges::any_of(table.members(), is_path)) {
    decoder.wrong_type(table, "a list of rows, or a map of id to row",
                       "put brackets around the rows, or in YAML start each with a dash");
    decoder.note_lost_names();
    return;
  }
  for (const Node& row : table.items()) read_row(decoder, row, nullptr);
  for (const Member& member : table.members()) {
    if (!is_bare || !is_top_level_key(member)) read_row(decoder, member.value, &member.key);
  }
}

void EffectDecoder::read_game_cell(Decoder& decoder, const Member& member, Record& record) {
  const ColumnMatch& column = column_of(decoder, member.key);
  if (column.misspelt) {
    if (decoder.tree().header.empty()) report_misspelt_column(decoder, member.key, column.name);
    decoder.count_error();
    // Only these three are guessed. A key that resembles another built-in column may be the game's own, and each of
    // its cells would then give a false error.
    const bool is_needed = column.name == "id" || column.name == "name" || column.name == "file_path";
    if (column.built_in && is_needed) record.guess(*column.built_in, member);
  }
  if (member.value.is_null()) return;
  if (column.declared) {
    LastFilled& filled = last_filled_[*column.declared];
    if (filled.row == row_number_ && !column.misspelt) {
      decoder
          .error(Code::duplicate_key, member.key, "the column " + quote(column.name) + " is written twice", "keep one")
          .related.push_back({filled.place, "first written here"});
      return;
    }
    filled = {row_number_, member.key.place()};
  }
  if (column.misspelt || (column.declared && declared_[*column.declared].column().broken)) return;

  const Decoder::Subject subject(decoder, column.name);
  const std::optional<CellValue> value = column.declared ? declared_[*column.declared].read_cell(decoder, member.value)
                                                         : read_undeclared_cell(decoder, member.value);
  if (value) cells_.push_back({column.name, *value, member.value.place()});
}

void EffectDecoder::report_empty_cells(Decoder& decoder, const Node& row) const {
  for (const std::size_t index : required_) {
    if (last_filled_[index].row == row_number_) continue;
    decoder.error(Code::missing_key, row, "this row has no " + quote(declared_[index].column().name.text),
                  "effect_columns requires it in every row");
  }
}

void EffectDecoder::check_counts(Decoder& decoder, const Record& record, EffectDef& row) {
  if (row.max_count != 0 && row.repeat_count > row.max_count) {
    decoder.error(Code::conflict, record.find("repeat_count")->value,
                  "'repeat_count' is " + std::to_string(row.repeat_count) + ", above the row's 'max_count' of " +
                      std::to_string(row.max_count),
                  "a pool cannot start with more instances than it may ever have: lower one or raise the other");
    row.repeat_count = row.max_count;
  }
  const bool was_within = prewarmed_ <= most_prewarmed;
  prewarmed_ += row.repeat_count;
  if (was_within && prewarmed_ > most_prewarmed) {
    decoder.error(Code::limit, record.find("repeat_count")->value,
                  "with this row the project prewarms more than the limit of 1,000,000 effect instances",
                  "lower 'repeat_count': a pool grows on demand");
  }
}

std::span<const CellDef> EffectDecoder::keep_cells() {
  if (cells_.empty()) return {};
  auto* kept = static_cast<CellDef*>(definitions_.texts->allocate(cells_.size() * sizeof(CellDef), alignof(CellDef)));
  std::uninitialized_copy(cells_.begin(), cells_.end(), kept);
  return {kept, cells_.size()};
}

void EffectDecoder::read_row(Decoder& decoder, const Node& node, const Node* key) {
  if (!node.is_map()) {
    decoder.wrong_type(node, "rows such as {id: spark, file_path: fx/spark}");
    decoder.note_lost_names();
    return;
  }
  const std::size_t errors = decoder.errors();
  ++row_number_;
  cells_.clear();
  Record record(decoder, node, key != nullptr ? keyed_row_fields() : field_list<EffectFields>());
  for (const Member& member : node.members()) {
    const bool is_game_column = !columns_.empty() && columns_.contains(member.key.text());
    if (is_game_column || !record.match(member)) read_game_cell(decoder, member, record);
  }
  record.report_missing();
  report_empty_cells(decoder, node);

  EffectDef& row = definitions_.effects.emplace_back();
  row.place = node.place();
  read_fields<EffectFields>(decoder, record, row);
  if (key != nullptr) take_id_from_key(decoder, *key, record, row);
  check_counts(decoder, record, row);
  row.cells = keep_cells();
  row.broken = decoder.errors() != errors;
}

bool read(Decoder& decoder, const Node& node, ResTypeDef& res_type, type::ResTypeNumber /*type*/) {
  return read(decoder, node, res_type.number, type::Integer{});
}

bool read(Decoder& decoder, const Node& node, GroupDef& group, GroupFields /*table*/) {
  return read_record<GroupFields>(decoder, node, group, "a map such as {max_count: 32}").has_value();
}

bool read(Decoder& decoder, const Node& node, EffectDef& row, type::ResType /*type*/) {
  const std::string_view text = node.text();
  const bool has_decimal_comma = decoder.tree().decimal_comma && text.find(',') != std::string_view::npos;
  if (node.is_number() || has_decimal_comma || read_number(text)) {
    return read(decoder, node, row.res_type, type::Integer{});
  }
  return read(decoder, node, row.res_type_name, type::name_of(NameKind::res_type));
}

bool read(Decoder& decoder, const Node& node, EffectDef& row, type::Inherit /*type*/) {
  const auto read_word = [&](const Node& word) {
    const std::optional<std::size_t> index = decoder.keyword(word, inherit_words);
    if (index && inherit_words[*index] == "rotation") row.inherit_rotation = true;
    if (index && inherit_words[*index] == "scale") row.inherit_scale = true;
    return index.has_value();
  };
  bool all_read = true;
  if (node.is_cell()) {
    for (const std::string_view piece : split(node.text(), " ,[]")) {
      all_read = read_word(Node(Node::Kind::text, piece, node.place())) && all_read;
    }
  } else {
    for (const Node& item : node.is_list() ? node.items() : std::span(&node, 1)) all_read = read_word(item) && all_read;
  }
  return all_read;
}

}  // namespace kinecue::detail
