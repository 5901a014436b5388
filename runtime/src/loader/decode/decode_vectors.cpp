// Vectors and colours.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include "loader/decode/decoder.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"

namespace kinecue::detail {
namespace {

/// The hex digits of a colour that is written without its `#`.
std::string_view bare_hex_digits(std::string_view text) {
  if (text.starts_with("0x")) text.remove_prefix(2);
  const bool is_hex = text.find_first_not_of("0123456789abcdefABCDEF") == text.npos;
  return is_hex && (text.size() == 6 || text.size() == 8) ? text : std::string_view();
}

bool looks_like_bytes(std::span<const double> levels) {
  const auto is_byte = [](double level) { return level == std::floor(level) && level >= 0 && level <= 255; };
  return std::ranges::all_of(levels, is_byte) && std::ranges::max(levels) > 16;
}

}  // namespace

std::optional<Value> parse_color(std::string_view text) {
  const std::string_view digits = text.substr(1);
  if (digits.size() != 3 && digits.size() != 6 && digits.size() != 8) return std::nullopt;
  const std::size_t width = digits.size() == 3 ? 1 : 2;
  Value color;
  color.size = static_cast<std::uint8_t>(digits.size() / width);
  for (std::size_t index = 0; index < color.size; ++index) {
    const char* first = digits.data() + index * width;
    unsigned level = 0;
    if (std::from_chars(first, first + width, level, 16).ptr != first + width) return std::nullopt;
    color.numbers[index] = (width == 1 ? level * 17 : level) / 255.0;
  }
  return color;
}

std::optional<Value> Decoder::numbers(const Node& list, std::size_t most, std::vector<Word>* expressions,
                                      bool is_in_machine) {
  const std::span<const Node> items = list.items();
  const auto is_cut = [](const Node& item) {
    return !item.is_quoted() && std::ranges::count(item.text(), '(') > std::ranges::count(item.text(), ')');
  };
  if (const auto cut = std::ranges::find_if(items, is_cut);
      expressions != nullptr && cut != items.end() && cut + 1 != items.end()) {
    error(Code::expression, *cut, "YAML cuts this expression at its comma",
          "put it in quotes: [\"random(1, 2)\", 0, 0]");
    return std::nullopt;
  }
  if (items.empty() || items.size() > most) return wrong_type(list, "from 1 to " + std::to_string(most) + " numbers");
  Value found;
  found.size = static_cast<std::uint8_t>(items.size());
  bool all_read = true;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Node& item = items[index];
    if (expressions != nullptr && is_expression(item, is_in_machine)) {
      expressions->resize(items.size());
      (*expressions)[index] = {std::string(item.text()), item.place()};
      continue;
    }
    const std::optional<double> component =
        item.is_null() ? wrong_type(item, "a list of numbers", "a number is missing between two commas") : number(item);
    found.numbers[index] = component.value_or(0);
    all_read = all_read && component;
  }
  return all_read ? std::optional(found) : std::nullopt;
}

std::optional<Decoder::Components> Decoder::cell_components(const Node& node, std::size_t most) {
  const VectorParts vector = split_vector(node);
  const auto is_part_number = [&](std::string_view part) { return is_number(node.with_text(part)); };
  if (vector.parts.empty() || vector.parts.size() > most || !std::ranges::all_of(vector.parts, is_part_number)) {
    const std::string hint = node.text().find(',') == std::string_view::npos ? number_hint(node) : "";
    return wrong_type(node, most == 3 ? "a vector" : "a colour",
                      hint.empty() ? "write three numbers with spaces between them: 0 1 0" : hint);
  }
  Components found{{}, vector.is_uniform};
  found.value.size = static_cast<std::uint8_t>(vector.parts.size());
  for (std::size_t index = 0; index < vector.parts.size(); ++index) {
    const std::optional<double> component = number(node.with_text(vector.parts[index]));
    if (!component) return std::nullopt;
    found.value.numbers[index] = *component;
  }
  const bool may_be_pair = node.commas() == Commas::likely_decimal && node.text().find(',') != std::string_view::npos;
  if (vector.is_uniform && may_be_pair && !may_group_thousands(node)) {
    warn(Code::suspicious, node,
         quote(clipped(node.text())) + " is read as " + number_text(found.value.numbers[0]) +
             " on every axis, but could be two numbers",
         "put two numbers in brackets, or write all three with spaces between them");
  }
  return found;
}

std::optional<Decoder::Components> Decoder::components(const Node& node, std::size_t most) {
  if (node.is_cell()) return cell_components(node, most);
  if (node.is_list()) {
    const std::optional<Value> found = numbers(node, most);
    return found ? std::optional(Components{*found}) : std::nullopt;
  }
  if (!is_number(node)) {
    return wrong_type(node, most == 3 ? "a vector" : "a colour",
                      node.is_map()
                          ? R"(write a list of three numbers; a mapping can make one, as in "{at.x} {at.y} {at.z}")"
                          : "write a list of three numbers: [0, 1, 0]");
  }
  const std::optional<double> all = number(node);
  return all ? std::optional(Components{*all, true}) : std::nullopt;
}

std::optional<Vec3> Decoder::vector(const Node& node) {
  const std::optional<Components> found = components(node, 3);
  if (!found) return std::nullopt;
  const auto& numbers = found->value.numbers;
  return found->is_uniform ? Vec3(static_cast<float>(numbers[0])) : Vec3(numbers[0], numbers[1], numbers[2]);
}

std::optional<Vec4> Decoder::color(const Node& node) {
  constexpr const char* forms = "write #rgb, #rrggbb or #rrggbbaa, or three or four numbers from 0 to 1";
  const std::string_view text = node.text();
  const std::string hex = text.starts_with('#') ? std::string(text) : "#" + std::string(bare_hex_digits(text));
  std::optional<Value> found = parse_color(hex);
  if (found && std::ranges::all_of(text, is_digit)) {
    warn(Code::suspicious, node, "the number " + std::string(text) + " is read as the colour " + hex,
         "write " + quote(hex) + ": a spreadsheet drops the zeros at the start of a number");
  } else if (found && !text.starts_with('#')) {
    note_spelling(node, keep(hex));
  } else if (!found) {
    if (!node.is_list() && (!node.is_cell() || split_vector(node).parts.size() < 3)) {
      const bool lost_zeros = !text.empty() && text.size() < 6 && std::ranges::all_of(text, is_digit);
      return wrong_type(node, "a colour",
                        lost_zeros ? "write a # before hex digits, or they lose the zeros at their start" : forms);
    }
    const std::optional<Components> levels = components(node, 4);
    if (!levels) return std::nullopt;
    if (levels->value.size < 3) return wrong_type(node, "a colour", forms);
    found = levels->value;
    if (looks_like_bytes(std::span(found->numbers).first(3))) {
      warn(Code::suspicious, node, "a colour's numbers go from 0 to 1, but these look like bytes, up to 255",
           "write it in hex, as #ff4040, or map the column with a 'factor' of 1/255");
    }
  }
  const auto& levels = found->numbers;
  return Vec4(levels[0], levels[1], levels[2], found->size == 4 ? levels[3] : 1);
}

}  // namespace kinecue::detail
