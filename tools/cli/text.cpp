#include "cli/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>

#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

template <class Number, class... Format>
std::string digits_of(Number number, Format... format) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format...).ptr};
}

}  // namespace

std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }

std::string suggestion(std::string_view written, std::span<const std::string_view> names) {
  const std::optional<std::string_view> nearest = tooling::nearest(written, names);
  return nearest ? "did you mean " + quote(*nearest) + "?" : "";
}

std::string unknown_name(std::string_view noun, std::string_view written, std::span<const std::string_view> names) {
  const std::string hint = suggestion(written, names);
  return "there is no " + std::string(noun) + " named " + quote(written) + (hint.empty() ? "" : "; " + hint);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

// Adding 0 turns -0 into 0.
std::string number_text(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  return is_whole ? digits_of(number + 0.0, std::chars_format::fixed) : digits_of(number);
}

std::string rounded_text(double number, double parts) {
  return number_text(std::abs(number) < 1e9 ? std::round(number * parts) / parts : number);
}

// A very few floats' digits, read as a double, round to a neighbouring float. Those keep all their digits.
double with_shortest_digits(float number) {
  const std::string digits = digits_of(number);
  const double shortest = std::strtod(digits.c_str(), nullptr);
  const bool reads_back =
      std::abs(shortest) <= std::numeric_limits<float>::max() && static_cast<float>(shortest) == number;
  return (reads_back ? shortest : number) + 0.0;
}

std::string to_text(const std::filesystem::path& path) {
#ifdef _WIN32
  // MinGW's generic form would drop one of the two slashes that start a path on a network share.
  std::u8string text = path.u8string();
  std::ranges::replace(text, u8'\\', u8'/');
#else
  const std::u8string text = path.generic_u8string();
#endif
  return {text.begin(), text.end()};
}

bool is_among(const std::string& file, const std::vector<std::string>& others) {
  return std::ranges::any_of(others, [&](const std::string& other) {
    std::error_code ignored;
    return std::filesystem::equivalent(to_path(other), to_path(file), ignored);
  });
}

}  // namespace kinecue::cli
