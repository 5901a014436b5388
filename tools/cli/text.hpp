// Small pieces of the command's messages and output.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kinecue::cli {

/// In single quotes.
std::string quote(std::string_view text);
/// "did you mean 'x'?" if `written` nearly spells one of the names, and else nothing.
std::string suggestion(std::string_view written, std::span<const std::string_view> names);
/// "there is no <noun> named 'x'", with a suggestion if there is one.
std::string unknown_name(std::string_view noun, std::string_view written, std::span<const std::string_view> names);

/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

/// The shortest text that reads back as this number.
std::string number_text(double number);
/// The same after rounding to steps of 1 / `parts`.
std::string rounded_text(double number, double parts);
/// The double with the float's shortest digits: 0.1 for 0.1f, not 0.100000001490116.
double with_shortest_digits(float number);

/// `text_of(item)` for each item, with the separator between them.
template <class Items, class TextOf>
std::string join(const Items& items, const TextOf& text_of, std::string_view separator = ", ") {
  std::string joined;
  for (const auto& item : items) joined.append(joined.empty() ? "" : separator).append(std::invoke(text_of, item));
  return joined;
}

/// Between the UTF-8 paths of the command line and the platform's.
inline std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }
/// With `/` between folders, on every platform.
std::string to_text(const std::filesystem::path& path);
/// Whether one of the other paths leads to the same file.
bool is_among(const std::string& file, const std::vector<std::string>& others);

}  // namespace kinecue::cli
