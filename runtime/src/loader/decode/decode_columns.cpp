#include "loader/decode/decode_columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <tuple>

#include <nlohmann/json.hpp>

#include "loader/decode/decode_fields.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"

namespace kinecue::detail {
namespace {

bool is_less(const CellValue& left, const CellValue& right) {
  if (left.index() != right.index()) return left.index() < right.index();
  const auto compare = [&]<class Held>(const Held& first) {
    const Held& second = std::get<Held>(right);
    if constexpr (std::is_same_v<Held, Vec3>) {
      return std::tie(first.x, first.y, first.z) < std::tie(second.x, second.y, second.z);
    } else if constexpr (std::is_same_v<Held, Vec4>) {
      return std::tie(first.x, first.y, first.z, first.w) < std::tie(second.x, second.y, second.z, second.w);
    } else if constexpr (std::is_same_v<Held, CellItems>) {
      return false;
    } else {
      return first < second;
    }
  };
  return std::visit(compare, left);
}

template <class Held>
std::optional<CellValue> as_cell(const std::optional<Held>& held) {
  return held ? std::optional(CellValue(*held)) : std::nullopt;
}

std::optional<CellValue> keep_as_cell(Decoder& decoder, const std::optional<std::string_view>& text) {
  return text ? std::optional(CellValue(decoder.keep(*text))) : std::nullopt;
}

std::optional<CellValue> read_time_cell(Decoder& decoder, const Node& node) {
  const std::optional<Ticks> ticks = decoder.time(node, {.may_be_negative = true});
  if (!ticks) return std::nullopt;
  decoder.note_bare_time(node);
  return Time::from_ticks(*ticks);
}

std::optional<CellValue> read_typed(Decoder& decoder, const Node& node, ColumnType column_type) {
  using Limits = std::numeric_limits<std::int64_t>;
  switch (column_type) {
    case ColumnType::int_:
      return as_cell(decoder.integer(node, {Limits::min(), Limits::max()}));
    case ColumnType::float_:
      return as_cell(decoder.number(node));
    case ColumnType::bool_:
      return as_cell(decoder.boolean(node));
    case ColumnType::vec3:
      return as_cell(decoder.vector(node));
    case ColumnType::color:
      return as_cell(decoder.color(node));
    case ColumnType::time:
      return read_time_cell(decoder, node);
    case ColumnType::path:
      return keep_as_cell(decoder, decoder.path(node));
    case ColumnType::effect:
      if (!node.text().empty()) return keep_as_cell(decoder, decoder.name(node, type::name_of(NameKind::effect)));
      [[fallthrough]];
    case ColumnType::string:
    case ColumnType::tween:
      return keep_as_cell(decoder, decoder.text(node));
  }
  return std::nullopt;
}

bool is_within_range(const CellValue& value, const ColumnDef& column) {
  const double min = column.min.value_or(type::any_double.min);
  const double max = column.max.value_or(type::any_double.max);
  const auto within = [&](double number) { return number >= min && number <= max; };
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return within(static_cast<double>(*integer));
  if (const auto* number = std::get_if<double>(&value)) return within(*number);
  if (const auto* time = std::get_if<Time>(&value)) return within(to_seconds(time->ticks()));
  const auto* vector = std::get_if<Vec3>(&value);
  return vector == nullptr ||
         (within(as_written(vector->x)) && within(as_written(vector->y)) && within(as_written(vector->z)));
}

std::string range_text(const ColumnDef& column) {
  if (!column.max) return "at least " + number_text(*column.min);
  if (!column.min) return "at most " + number_text(*column.max);
  return "from " + number_text(*column.min) + " to " + number_text(*column.max);
}

void report_not_in_values(Decoder& decoder, const Node& node, const CellValue& value, const ColumnDef& column) {
  // Past this many, a search for each bad cell would cost more than its hint is worth.
  constexpr std::size_t most_searched = 256;
  const std::string hint = "see its 'values' in effect_columns";
  if (!std::holds_alternative<std::string_view>(value)) {
    decoder.out_of_range(node, "one of its column's values", hint);
    return;
  }
  std::vector<std::string_view> words;
  if (column.values.size() <= most_searched) {
    for (const CellValue& listed : column.values) words.push_back(std::get<std::string_view>(listed));
  }
  decoder.error(Code::unknown_name, node, decoder.subject() + " cannot be " + quote(node.text()),
                words.empty() ? hint : suggest_word(node.text(), words));
}

bool fits_float(const Node& node) {
  return node.is_number() && std::abs(read_number(node.text()).value_or(0)) <= type::largest_float;
}

/// nlohmann writes only the strings: it would spell some numbers otherwise, and packs hold this text.
void write_json(Decoder& decoder, const Node& node, std::string& text) {
  if (node.is_number()) {
    const std::optional<std::int64_t> integer = read_integer(node.text());
    text += integer ? std::to_string(*integer) : number_text(decoder.number(node, type::any_double).value_or(0));
  } else if (node.is_text()) {
    text += nlohmann::json(node.text()).dump();
  } else if (node.is_scalar()) {
    text += node.is_null() ? "null" : node.is_true() ? "true" : "false";
  } else {
    text += node.is_list() ? '[' : '{';
    for (const Node& item : node.items()) {
      if (&item != node.items().data()) text += ',';
      write_json(decoder, item, text);
    }
    for (const Member& member : node.members()) {
      if (&member != node.members().data()) text += ',';
      text += nlohmann::json(member.key.text()).dump();
      text += ':';
      write_json(decoder, member.value, text);
    }
    text += node.is_list() ? ']' : '}';
  }
}

void check_column_name(Decoder& decoder, const ColumnDef& column) {
  const FieldList& built_in = field_list<EffectFields>();
  const std::optional<std::size_t> index = built_in.find(column.name.text);
  if (!index) return;
  decoder.error(Code::bad_name, Node(Node::Kind::text, column.name.text, column.name.place),
                quote(column.name.text) + " cannot name a column: " + quote(built_in.names[*index]) + " is built in",
                "choose another name, or leave it out of effect_columns");
}

/// Reads the fields that need the column's type and range, once those have been read without error.
void read_column_values(Decoder& decoder, const Record& record, ColumnDef& column) {
  if (const Member* values = record.find("values")) {
    const Decoder::Subject subject(decoder, "values");
    if (!read(decoder, values->value, column.values, type::one_or_more(type::Cell{&column}, "values", 1))) return;
  }
  if (const Member* fallback = record.find("default")) {
    const Decoder::Subject subject(decoder, "default");
    column.default_value = CellReader(column).read_cell(decoder, fallback->value).value_or(CellValue());
    column.default_place = fallback->value.place();
  }
}

}  // namespace

CellReader::CellReader(const ColumnDef& column) : column_(&column), sorted_values_(column.values) {
  std::ranges::sort(sorted_values_, is_less);
}

std::vector<Node> items_of_list(const Node& node, ColumnType type) {
  const bool has_components = type == ColumnType::vec3 || type == ColumnType::color;
  if (node.is_list()) {
    const bool is_one_item =
        has_components && !node.items().empty() && std::ranges::all_of(node.items(), &Node::is_number);
    return is_one_item ? std::vector{node} : std::vector(node.items().begin(), node.items().end());
  }
  if (!node.is_text()) return {node};
  const bool has_fractions = type == ColumnType::float_ || type == ColumnType::time;
  std::vector<Node> items;
  for (const std::string_view item : split_list(node, has_components  ? ItemKind::vector
                                                      : has_fractions ? ItemKind::fraction
                                                                      : ItemKind::word)) {
    const bool is_unit = type == ColumnType::time && !items.empty() && (item == "ms" || item == "s");
    const std::string_view text =
        is_unit ? std::string_view(items.back().text().data(), item.data() + item.size()) : item;
    if (is_unit) items.pop_back();
    items.emplace_back(Node::Kind::text, text, node.place(), Node::Style::cell, node.commas());
  }
  return items;
}

std::optional<CellValue> CellReader::read_cell(Decoder& decoder, const Node& node) const {
  if (!column_->is_list) return read_item(decoder, node);
  const std::size_t errors = decoder.errors();
  std::vector<CellItem> items;
  for (const Node& item : items_of_list(node, column_->type)) {
    if (const std::optional<CellValue> value = read_item(decoder, item)) items.push_back({*value, item.place()});
  }
  if (decoder.errors() != errors) return std::nullopt;
  const bool has_fractions = column_->type == ColumnType::float_ || column_->type == ColumnType::time;
  if (has_fractions && items.size() == 2 && node.commas() == Commas::likely_decimal && Decoder::is_time(node)) {
    decoder.warn(Code::suspicious, node, quote(clipped(node.text())) + " is read as two numbers, but could be one",
                 "put a space between two, or give 'decimal' in a mapping");
  }
  return CellItems{copy_into<CellItem>(decoder.texts(), items).data(), items.size()};
}

std::optional<CellValue> CellReader::read_item(Decoder& decoder, const Node& node) const {
  CellValue value;
  if (!read(decoder, node, value, type::Cell{column_})) return std::nullopt;
  if (sorted_values_.empty() || std::ranges::binary_search(sorted_values_, value, is_less)) return value;
  report_not_in_values(decoder, node, value, *column_);
  return std::nullopt;
}

std::optional<CellValue> read_undeclared_cell(Decoder& decoder, const Node& node) {
  if (node.is_text()) return decoder.keep(node.text());
  if (node.is_boolean()) return node.is_true();
  if (node.is_number()) {
    if (const std::optional<std::int64_t> integer = read_integer(node.text())) return *integer;
    const std::optional<double> number = decoder.number(node, type::any_double);
    const bool rounded_to_whole = number && *number == std::floor(*number) && std::abs(*number) < 0x1p63;
    return rounded_to_whole ? CellValue(static_cast<std::int64_t>(*number)) : as_cell(number);
  }
  if (node.items().size() == 3 && std::ranges::all_of(node.items(), fits_float)) return as_cell(decoder.vector(node));
  std::string text;
  write_json(decoder, node, text);
  return decoder.keep(text);
}

bool read(Decoder& decoder, const Node& node, CellValue& value, type::Cell rule) {
  const std::optional<CellValue> found = read_typed(decoder, node, rule.column->type);
  if (found && !is_within_range(*found, *rule.column)) {
    decoder.out_of_range(node, range_text(*rule.column), "the range is that of the column in effect_columns");
    return false;
  }
  return assign(value, found);
}

bool read(Decoder& decoder, const Node& node, ColumnDef& column, ColumnFields /*table*/) {
  check_column_name(decoder, column);
  if (node.is_scalar()) return read(decoder, node, column.type, ColumnFields::shorthand);
  if (!node.is_map()) {
    decoder.wrong_type(node, "a type, or a map such as {type: float, min: 0}");
    return false;
  }
  Record record(decoder, node, field_list<ColumnFields>());
  record.match_keys();
  record.report_missing();
  record.visit<ColumnFields>(column, [&]<class Type>(const Node& value, auto& member, const Type& rule) {
    if constexpr (std::is_same_v<Type, type::Cell> || std::is_same_v<Type, type::List<type::Cell>>) {
      return true;
    } else {
      return read(decoder, value, member, rule);
    }
  });
  if (record.find("type") == nullptr || record.failed("type")) return false;

  const std::string what = "a column of type " + quote(column_type_words[static_cast<std::size_t>(column.type)]);
  if (!record.keep_to(ColumnFields::forms(column), what)) return false;
  if (column.min && column.max && *column.min > *column.max) {
    decoder.error(Code::conflict, record.find("max")->value, "'max' is below 'min', so no number fits", "swap them");
    return false;
  }
  read_column_values(decoder, record, column);
  return true;
}

}  // namespace kinecue::detail
