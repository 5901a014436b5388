#include "library/misread_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <string>

#include "core/math.hpp"

namespace kinecue::detail {
namespace {

constexpr Usage as_opacity = 1;
constexpr Usage as_color = 2;
/// A colour that is shown, and not added: its alpha is an opacity.
constexpr Usage as_shown_color = 4;
constexpr Usage as_color_component = 8;
constexpr Usage as_turn_of_orientation = 16;
constexpr Usage as_turn_of_other_quat = 32;

/// A colour's components may lie above 1, for a glow, but hardly above this.
constexpr double brightest_glow = 16;

struct Misread {
  std::string message;
  std::string hint;
};

/// To three decimals, which tells all bytes apart.
std::string rounded_text(double number) {
  std::array<char, 32> digits{};
  const double rounded = std::round(number * 1000) / 1000 + 0.0;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded).ptr};
}

std::string list_text(std::span<const double> numbers) {
  std::string text;
  for (const double number : numbers) text += (text.empty() ? "[" : ", ") + rounded_text(number);
  return text + ']';
}

std::string padded_digits(double number, int base, std::size_t width) {
  std::array<char, 32> digits{};
  std::string text(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<std::uint32_t>(number), base).ptr);
  return text.insert(0, width - std::min(width, text.size()), '0');
}

bool is_whole_up_to(double number, double most) {
  return number >= 0 && number <= most && number == std::floor(number);
}
bool is_byte(double number) { return is_whole_up_to(number, 255); }

/// A number a little above 1 was not meant as a percentage.
double meant_opacity(double number) {
  if (number < 5 || number > 255) return 1;
  return number / (number <= 100 ? 100 : 255);
}

std::optional<Misread> misread_opacity(double number) {
  if (number <= 1) return std::nullopt;
  const std::string written = rounded_text(number);
  std::string meant = number <= 100 ? written + "%" : written + " of 255";
  if (meant_opacity(number) == 1) meant = "fully opaque";
  return Misread{"an opacity runs from 0 to 1, but this is " + written,
                 "for " + meant + ", write " + rounded_text(meant_opacity(number))};
}

Misread bytes_for_color(const std::string& corrected) {
  return {"a colour's components run from 0 to 1, not to 255", "write " + corrected};
}

std::optional<Misread> misread_component(double number) {
  if (!is_byte(number) || number <= brightest_glow) return std::nullopt;
  return bytes_for_color(rounded_text(number / 255));
}

/// A colour that is one number: a grey as a byte, `404040` or `0xff4040`. How it was spelt is no longer known.
std::optional<Misread> misread_lone_number(double number) {
  if (!is_whole_up_to(number, 0xffffffff) || number <= brightest_glow) return std::nullopt;
  if (is_byte(number)) {
    const std::string level = padded_digits(number, 16, 2);
    return bytes_for_color("\"#" + level + level + level + '"');
  }
  const std::string as_hex = padded_digits(number, 16, number <= 0xffffff ? 6 : 8);
  std::string digits = as_hex;
  if (number < 1e6) digits = padded_digits(number, 10, number < 1000 ? 3 : 6);
  if (number > 0xffffff && number < 1e8) digits = padded_digits(number, 10, 8);
  std::string hint = "write \"#" + digits + '"';
  if (number >= 1000 && number < 1e5) hint += ", or for 0x" + as_hex + " \"#" + as_hex + '"';
  return Misread{"this is read as one number for every component, not as a colour's hex digits", std::move(hint)};
}

std::optional<Misread> misread_color_list(const ValueDef& value, bool is_shown) {
  Numbers meant = value.value.numbers;
  const std::size_t size = value.value.size;
  const std::span<double> rgb(meant.data(), std::min<std::size_t>(size, 3));
  const double alpha = size == 4 ? meant[3] : 0;
  const double brightest = *std::ranges::max_element(rgb);
  const bool has_byte_alpha = is_byte(alpha) && alpha > brightest_glow;
  const bool is_in_bytes =
      std::ranges::all_of(rgb, is_byte) && (brightest > brightest_glow || (has_byte_alpha && brightest > 1));
  if (!is_in_bytes && !has_byte_alpha && !(is_shown && alpha > 1)) return std::nullopt;

  // An item that is an expression counts as 0 here, so the list cannot be written out.
  if (!value.expressions.empty())
    return is_in_bytes ? misread_component(std::max(brightest, alpha)) : misread_opacity(alpha);
  if (!is_in_bytes) {
    meant[3] = meant_opacity(alpha);
    return Misread{"a colour's alpha runs from 0 to 1, but this one is " + rounded_text(alpha),
                   "write " + list_text(meant)};
  }
  for (double& component : rgb) component /= 255;
  // CSS writes an alpha in 0..1 beside three bytes.
  if (alpha > 1) meant[3] = std::min(alpha / 255, 1.0);
  const std::span<const double> components(meant.data(), size);
  if (size < 3 || alpha < 0) return bytes_for_color(list_text(components));
  std::string hex;
  for (const double component : components) hex += padded_digits(std::round(component * 255), 16, 2);
  return bytes_for_color("\"#" + hex + "\" or " + list_text(components));
}

/// The Euler angles of a `by`, or for a quaternion its axis times its angle.
std::array<double, 3> degrees_of(const ValueDef& value) {
  const auto [x, y, z, w] = value.value.numbers;
  if (!value.is_list()) return {x, x, x};
  if (value.value.size == 3) return {x, y, z};
  const double sine = square_root(x * x + y * y + z * z);
  if (w > 0 || sine == 0) return {};
  const double degrees = angle_of(w, sine) * 360 / pi;
  return {x / sine * degrees, y / sine * degrees, z / sine * degrees};
}

std::optional<Misread> misread_turn(const ValueDef& value, bool is_orientation) {
  const std::size_t size = value.value.size;
  if (value.is_list() && (size < 3 || (size == 4 && !value.expressions.empty()))) return std::nullopt;
  const std::array<double, 3> degrees = degrees_of(value);
  const auto is_far = [&](double angle) { return size == 4 ? angle != 0 : std::abs(angle) >= 180; };
  if (std::ranges::none_of(degrees, is_far)) return std::nullopt;
  const std::string angles = value.expressions.empty() ? list_text(degrees) : "[...]";
  return Misread{"a 'by' turns a quat the short way, so never by more than half a turn",
                 is_orientation ? "to spin, use 'rotation': by: {rotation: " + angles + "}"
                                : "to spin, add " + angles + " to a vec3 of degrees, such as 'rotation'"};
}

std::optional<Misread> find_misread(const ValueDef& value, Usage usage) {
  const bool is_number = value.form == ValueDef::Form::number;
  if (!is_number && value.form != ValueDef::Form::list) return std::nullopt;
  const double first = value.value.numbers[0];
  std::optional<Misread> found;
  const auto is_open = [&](Usage uses) { return !found && (usage & uses) != 0; };
  if (is_open(as_opacity) && is_number) found = misread_opacity(first);
  if (is_open(as_color_component) && is_number) found = misread_component(first);
  if (is_open(as_color | as_shown_color)) {
    found = is_number ? misread_lone_number(first) : misread_color_list(value, (usage & as_shown_color) != 0);
  }
  if (is_open(as_turn_of_orientation | as_turn_of_other_quat)) {
    found = misread_turn(value, (usage & as_turn_of_orientation) != 0);
  }
  return found;
}

}  // namespace

Usage usage_of(const PropertyRef& field, StepKind step) {
  if (step == StepKind::frames) return 0;
  const bool is_shown = step == StepKind::to || step == StepKind::set;
  const auto is = [&](BuiltIn property) { return field.property == static_cast<std::uint32_t>(property); };
  if (field.type == PropertyType::color) {
    if (field.component == PropertyRef::all) return is_shown ? as_shown_color : as_color;
    return is_shown && field.component == 3 ? as_opacity : as_color_component;
  }
  if (field.type == PropertyType::quat && step == StepKind::by) {
    return is(BuiltIn::orientation) ? as_turn_of_orientation : as_turn_of_other_quat;
  }
  return is_shown && is(BuiltIn::opacity) ? as_opacity : 0;
}

void warn_if_misread(const ValueDef& value, Usage usage, Report& report) {
  if (usage == 0 || value.place.file == Place::no_file) return;
  if (std::optional<Misread> found = find_misread(value, usage)) {
    report.add(Code::suspicious, value.place, std::move(found->message), std::move(found->hint));
  }
}

}  // namespace kinecue::detail
