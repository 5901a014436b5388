#include "lsp/quick_fix.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "kinecue/tooling.hpp"

namespace kinecue::lsp {
namespace {

std::string_view between(std::string_view text, std::string_view opening, std::string_view closing) {
  const std::size_t start = text.find(opening);
  if (start == text.npos) return {};
  text.remove_prefix(start + opening.size());
  return text.substr(0, text.find(closing) == text.npos ? 0 : text.find(closing));
}

/// A warning of an event marks the start of its row. Empty if the event is not written there as a word of its own.
std::string_view event_in_row(std::string_view event, std::string_view text, std::size_t row) {
  constexpr std::size_t longest_row = 1000;
  constexpr std::string_view gaps = " \t\r\n\"',;|[]{}";
  text = text.substr(row, longest_row);
  const auto is_gap = [&](std::size_t at) { return at >= text.size() || gaps.find(text[at]) != gaps.npos; };
  for (std::size_t at = text.find(event); at != text.npos; at = text.find(event, at + 1)) {
    if ((at == 0 || is_gap(at - 1)) && is_gap(at + event.size())) return text.substr(at, event.size());
  }
  return {};
}

/// The whole, and then its parts between dots and slashes, without a `$`.
std::vector<std::string_view> parts_of(std::string_view written) {
  std::vector<std::string_view> parts = {written};
  for (std::size_t start = 0; start < written.size();) {
    const std::size_t end = std::min(written.find_first_of("./$", start), written.size());
    if (end != start) parts.insert(parts.end(), {written.substr(start), written.substr(start, end - start)});
    start = end + 1;
  }
  return parts;
}

}  // namespace

std::optional<Replacement> quick_fix(const Diagnostic& diagnostic, std::string_view text, Stretch marked) {
  std::string_view meant = between(diagnostic.hint, "did you mean '", "'?");
  if (meant.empty() && diagnostic.code == "spelling") meant = between(diagnostic.hint, "write '", "', here");
  std::string_view written = text.substr(marked.begin, marked.end - marked.begin);
  if (written.size() >= 2 && (written.front() == '"' || written.front() == '\'') && written.back() == written.front()) {
    written = written.substr(1, written.size() - 2);
  }
  if (diagnostic.code == "dead-event")
    written = event_in_row(between(diagnostic.message, "'", "'"), text, marked.begin);
  if (meant.empty() || written.empty()) return std::nullopt;

  // The mark may cover more than the name at fault, as in `postion.x`. That name is a near miss of what was meant, or
  // else it is the one that the message quotes.
  const std::vector<std::string_view> parts = parts_of(written);
  const auto is_quoted = [&](std::string_view part) {
    return diagnostic.message.find('\'' + std::string(part) + '\'') != std::string::npos;
  };
  const auto is_near = [&](std::string_view part) { return tooling::nearest(part, std::span(&meant, 1)).has_value(); };
  auto part = std::ranges::find_if(parts, [&](std::string_view each) { return is_near(each) && is_quoted(each); });
  if (part == parts.end()) part = std::ranges::find_if(parts, is_near);
  if (part == parts.end()) part = std::ranges::find_if(parts, is_quoted);
  if (part == parts.end() || *part == meant) return std::nullopt;
  if (part->starts_with('$') && !meant.starts_with('$')) part = std::ranges::find(parts, part->substr(1));
  if (part == parts.end()) return std::nullopt;
  const auto begin = static_cast<std::size_t>(part->data() - text.data());
  return Replacement{{begin, begin + part->size()}, meant};
}

}  // namespace kinecue::lsp
