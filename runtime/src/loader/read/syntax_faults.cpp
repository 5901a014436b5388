#include "loader/read/syntax_faults.hpp"

#include "core/look_alikes.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

Fault merge_conflict(std::size_t at) {
  return {at, "this file has an unresolved merge conflict",
          "keep one side, and delete the lines of <<<<<<<, ======= and >>>>>>>"};
}

}  // namespace

std::optional<Fault> find_merge_conflict(std::string_view text) {
  constexpr std::string_view marker = "<<<<<<< ";
  for (std::size_t at = text.find(marker); at != text.npos; at = text.find(marker, at + 1)) {
    if (at != 0 && text[at - 1] != '\n') continue;
    if (text.find("\n>>>>>>>", at) == text.npos) break;
    return merge_conflict(at);
  }
  return std::nullopt;
}

std::optional<Fault> find_paste_mistake(std::string_view text, std::size_t at) {
  const std::string_view rest = text_from(text, at);
  if (rest.starts_with("```")) return code_fence(at);
  if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>")) {
    return merge_conflict(at);
  }
  if (const LookAlike* mark = look_alike_at(rest)) return Fault{at, mark->message(), mark->hint()};
  return std::nullopt;
}

Fault code_fence(std::size_t at) {
  return {at, "this is a Markdown code fence, not data", "delete the lines of ``` around the data"};
}

Fault lone_surrogate(std::string_view text, std::size_t at) {
  return {at, "the escape " + quote(text.substr(at, 6)) + " is half of a surrogate pair, and the other half is missing",
          R"(write both, as in \ud83d\ude00, or the character itself)"};
}

bool is_decimal_comma(std::string_view text, std::size_t at) {
  constexpr std::string_view digits = "0123456789";
  return char_at(text, at) == ',' && is_one_of(char_at(text, at - 1), digits) &&
         is_one_of(char_at(text, at + 1), digits);
}

Fault decimal_comma_fault(std::size_t at) {
  return {at, "this comma ends the number", "write a half as 0.5, a thousand as 1000, and a vector as [1, 2, 3]"};
}

Fault unclosed_bracket(std::string_view text, std::size_t open) {
  const bool is_list = char_at(text, open) == '[';
  return {open, is_list ? "this '[' is never closed" : "this '{' is never closed",
          is_list ? "add the ']' that ends the list" : "add the '}' that ends the map"};
}

}  // namespace kinecue::detail
