#include "loader/decode/decode_effects.hpp"

#include <algorithm>
#include <utility>

#include "defs/scope.hpp"
#include "loader/decode/decode_fields.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::uint64_t most_prewarmed = 1'000'000;

/// `Xoffset`, `scale_y` and `id2` are columns of their own, and no slips of the hand.
bool is_variant_of(std::string_view key, std::string_view built_in) {
  const std::string folded = fold_spelling(key);
  const std::string stem = fold_spelling(built_in);
  if (folded.size() != stem.size() + 1) return false;
  constexpr std::string_view marks = "xyzw0123456789";
  return (folded.starts_with(stem) && is_one_of(folded.back(), marks)) ||
         (folded.ends_with(stem) && is_one_of(folded.front(), marks));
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
  if (has_id_field && row.id.text == *id) decoder.note_echo(record.find("id")->value, key);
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

std::vector<Draft> rows_of(Decoder& decoder, const Node& table, bool is_whole_file) {
  const Decoder::Subject subject(decoder, "effects");
  const auto is_path = [](const Member& member) {
    return is_spelling_of(member.key.text(), "file_path") && member.value.is_scalar();
  };
  if (table.is_scalar() || std::ranges::any_of(table.members(), is_path)) {
    decoder.wrong_type(table, "a list of rows, or a map of id to row",
                       "put brackets around the rows, or in YAML start each with a dash");
    decoder.note_lost_names();
    return {};
  }
  std::vector<Draft> rows;
  rows.reserve(table.items().size() + table.members().size());
  for (const Node& row : table.items()) rows.push_back({.value = row});
  for (const Member& member : table.members()) {
    if (!is_whole_file || !is_top_level_key(member)) rows.push_back({member.key, member.value});
  }
  return rows;
}

EffectDecoder::EffectDecoder(Decoder& decoder, std::span<const ColumnDef> columns, std::vector<EffectDef>& rows)
    : decoder_(decoder), rows_(rows), may_lack_columns_(decoder.lost_names()) {
  std::vector<std::string_view> names;
  for (const ColumnDef& column : columns) {
    if (!by_name_.try_emplace(column.name.text, declared_.size()).second) continue;
    by_spelling_.try_emplace(fold_spelling(column.name.text), declared_.size());
    if (column.required && !column.broken) required_.push_back(declared_.size());
    declared_.emplace_back(column);
    names.push_back(column.name.text);
  }
  near_misses_ = NearMissIndex(std::move(names));
  last_filled_.resize(declared_.size());
}

bool EffectDecoder::has_field(std::span<const Member> members, std::size_t field) {
  const FieldList& built_in = field_list<EffectFields>();
  if (fields_.empty()) {
    fields_.resize(built_in.names.size());
    for (const Member& member : members) {
      if (const std::optional<std::size_t> index = built_in.find(member.key.text())) fields_[*index] = true;
    }
  }
  return fields_[field];
}

EffectDecoder::ColumnMatch EffectDecoder::match_column(const Node& key, std::span<const Member> neighbours) {
  const std::string_view text = key.text();
  const auto declared = [&](std::size_t index, bool misspelt) {
    return ColumnMatch{decoder_.keep(declared_[index].column().name.text), index, std::nullopt, misspelt};
  };
  if (const auto found = by_name_.find(text); found != by_name_.end()) return declared(found->second, false);
  if (const auto found = by_spelling_.find(fold_spelling(text)); found != by_spelling_.end()) {
    return declared(found->second, false);
  }
  const FieldList& built_in = field_list<EffectFields>();
  if (const std::optional<std::size_t> index = nearest_word(text, built_in.names)) {
    const std::string_view name = built_in.names[*index];
    const bool is_own = is_variant_of(text, name) || has_field(neighbours, *index);
    return {is_own ? decoder_.keep(text) : name, std::nullopt, index, !is_own};
  }
  if (const std::string_view name = near_misses_.nearest(text); !name.empty()) return declared(by_name_.at(name), true);
  return {decoder_.keep(text), std::nullopt, std::nullopt, false};
}

void EffectDecoder::check_column(const Node& key, ColumnMatch& column) {
  if (column.misspelt) {
    decoder_.error(Code::unknown_key, key, "there is no column named " + quote(key.text()),
                   did_you_mean(column.name) + " If it is the game's own, declare it in effect_columns");
  } else if (column.declared) {
    decoder_.note_spelling(key, column.name);
  } else if (!may_lack_columns_ && column.warned.insert(key.place().file).second) {
    const std::string doubt =
        column.built_in ? did_you_mean(field_list<EffectFields>().names[*column.built_in]) + " If not, " : "";
    decoder_.warn(Code::unknown_column, key,
                  "the column " + quote(key.text()) + " is not declared, so it is not checked",
                  doubt + "declare it in effect_columns, with its type");
  }
}

const EffectDecoder::ColumnMatch& EffectDecoder::column_of(const Node& key, std::span<const Member> neighbours) {
  auto found = columns_.find(key.text());
  if (found == columns_.end()) found = columns_.emplace(key.text(), match_column(key, neighbours)).first;
  if (std::exchange(found->second.checked, key.place()) != key.place()) check_column(key, found->second);
  return found->second;
}

void EffectDecoder::read_columns(std::span<const Node> columns) {
  fields_.clear();
  std::vector<Member> header;
  for (const Node& key : columns) header.push_back({key, {}});
  for (const Node& key : columns) {
    if (!field_list<EffectFields>().find(key.text()) && !is_spelling_of(key.text(), "extends")) column_of(key, header);
  }
}

void EffectDecoder::read_game_cell(const Node& row, const Member& member, Record& record) {
  const ColumnMatch& column = column_of(member.key, row.members());
  if (column.misspelt) {
    decoder_.count_error();
    // Only these three are guessed. A key that resembles another built-in column may be the game's own, and each of
    // its cells would then give a false error.
    const bool is_needed = column.name == "id" || column.name == "name" || column.name == "file_path";
    if (column.built_in && is_needed) record.guess(*column.built_in, member);
  }
  if (member.value.is_null()) return;
  if (column.declared) {
    LastFilled& filled = last_filled_[*column.declared];
    if (filled.row == row_number_ && !column.misspelt) {
      decoder_
          .error(Code::duplicate_key, member.key, "the column " + quote(column.name) + " is written twice", "keep one")
          .related.push_back({filled.place, "first written here"});
      return;
    }
    filled = {row_number_, member.key.place()};
  }
  if (column.misspelt || (column.declared && declared_[*column.declared].column().broken)) return;

  const Decoder::Subject subject(decoder_, column.name);
  const std::optional<CellValue> value = column.declared ? declared_[*column.declared].read_cell(decoder_, member.value)
                                                         : read_undeclared_cell(decoder_, member.value);
  if (value) cells_.push_back({column.name, *value, member.value.place()});
}

void EffectDecoder::report_empty_cells(const Draft& draft) {
  if (required_.empty()) return;
  if (std::exchange(sheet_, draft.columns) != draft.columns) {
    lacking_.clear();
    for (const std::size_t index : sheet_ != nullptr ? std::span(required_) : std::span<std::size_t>())
      lacking_[index] = false;
    for (const Node& key : sheet_ != nullptr ? std::span(*sheet_) : std::span<const Node>()) {
      const auto column = columns_.find(key.text());
      if (column != columns_.end() && column->second.declared) lacking_.erase(*column->second.declared);
    }
  }
  for (const std::size_t index : required_) {
    if (last_filled_[index].row == row_number_) continue;
    const std::string name = quote(declared_[index].column().name.text);
    const auto lacking = lacking_.find(index);
    if (lacking == lacking_.end()) {
      decoder_.error(Code::missing_key, draft.value, "this row has no " + name,
                     "effect_columns requires it in every row");
    } else if (!std::exchange(lacking->second, true)) {
      decoder_.error(Code::missing_key, sheet_->front(), "this table has no column " + name,
                     "effect_columns requires it: add it to the header, or to the table's mapping");
    }
  }
}

void EffectDecoder::check_counts(const Record& record, EffectDef& row) {
  if (row.max_count != 0 && row.repeat_count > row.max_count) {
    decoder_.error(Code::conflict, record.find("repeat_count")->value,
                   "'repeat_count' is " + std::to_string(row.repeat_count) + ", above the row's 'max_count' of " +
                       std::to_string(row.max_count),
                   "a pool cannot start with more instances than it may ever have: lower one or raise the other");
    row.repeat_count = row.max_count;
  }
  const bool was_within = prewarmed_ <= most_prewarmed;
  prewarmed_ += row.repeat_count;
  if (was_within && prewarmed_ > most_prewarmed) {
    decoder_.error(Code::limit, record.find("repeat_count")->value,
                   "with this row the project prewarms more than the limit of 1,000,000 effect instances",
                   "lower 'repeat_count': a pool grows on demand");
  }
}

void EffectDecoder::read_row(const Draft& draft) {
  const Node& node = draft.value;
  const Decoder::Subject subject(decoder_, "effects");
  if (!node.is_map()) {
    decoder_.wrong_type(node, "rows such as {id: spark, file_path: fx/spark}");
    decoder_.note_lost_names();
    return;
  }
  const std::size_t errors = decoder_.errors();
  ++row_number_;
  cells_.clear();
  fields_.clear();
  Record record(decoder_, node, draft.has_key() ? keyed_row_fields() : field_list<EffectFields>());
  for (const Member& member : node.members()) {
    const bool is_game_column = !columns_.empty() && columns_.contains(member.key.text());
    if (is_game_column || !record.match(member)) read_game_cell(node, member, record);
  }
  if (draft.has_lost_cells) {
    decoder_.count_error();
  } else {
    record.report_missing();
    report_empty_cells(draft);
  }

  EffectDef& row = rows_.emplace_back();
  row.place = node.place();
  read_fields<EffectFields>(decoder_, record, row);
  if (draft.has_key()) take_id_from_key(decoder_, draft.key, record, row);
  check_counts(record, row);
  row.cells = copy_into<CellDef>(decoder_.texts(), cells_);
  row.broken = decoder_.errors() != errors;
}

bool read(Decoder& decoder, const Node& node, ResTypeDef& res_type, type::ResTypeNumber /*type*/) {
  return read(decoder, node, res_type.number, type::Integer{});
}

bool read(Decoder& decoder, const Node& node, GroupDef& group, GroupFields /*table*/) {
  return read_record<GroupFields>(decoder, node, group, "a map such as {max_count: 32}").has_value();
}

bool read(Decoder& decoder, const Node& node, EffectDef& row, type::ResType /*type*/) {
  const std::string_view text = node.text();
  const bool has_decimal_comma = node.commas() != Commas::none && text.find(',') != std::string_view::npos;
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
    for (const std::string_view piece : split_list(node, ItemKind::word)) {
      all_read = read_word(node.with_text(piece)) && all_read;
    }
  } else {
    for (const Node& item : node.is_list() ? node.items() : std::span(&node, 1)) all_read = read_word(item) && all_read;
  }
  return all_read;
}

}  // namespace kinecue::detail
