#include "loader/read/yaml_input.hpp"

#ifdef KINECUE_WITH_YAML

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include <utf8.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include "loader/read/text.hpp"
#include "loader/read/yaml_text.hpp"

namespace kinecue::detail {
namespace {

/// Of `\ud83d`.
constexpr std::size_t escape_size = 6;

/// What the escape at this offset gives, if that is half of a surrogate pair.
std::optional<std::uint32_t> surrogate_at(std::string_view text, std::size_t at) {
  const std::string_view escape = text_from(text, at).substr(0, escape_size);
  if (escape.size() != escape_size || !escape.starts_with("\\u")) return std::nullopt;
  std::uint32_t code = 0;
  std::from_chars(escape.data() + 2, escape.data() + escape_size, code, 16);
  return code >= 0xd800 && code < 0xe000 ? std::optional(code) : std::nullopt;
}

void mask_surrogates(std::string& text) {
  for (std::size_t at = text.find("\\u"); at != text.npos; at = text.find("\\u", at + 1)) {
    if (surrogate_at(text, at)) text[at + 2] = '0';
  }
}

void mask_trailing_tabs(std::string& text) {
  for (std::size_t tab = text.find('\t'); tab != text.npos;) {
    const std::size_t end = skip(text, tab, " \t");
    if (end == text.size() || is_one_of(text[end], "#\n")) text.replace(tab, end - tab, end - tab, ' ');
    tab = text.find('\t', end);
  }
}

/// A value in quotes, or a `|` or `>` block.
struct Literal {
  std::size_t start;
  /// How many of its value's bytes are not white space.
  std::size_t visible_bytes;
};

/// Only the parser can tell which quotes start a value.
class LiteralFinder final : public YAML::EventHandler {
 public:
  /// Thrown at what the real reading will refuse.
  struct GiveUp {};

  explicit LiteralFinder(std::string_view text) : text_(text) {}

  std::vector<Literal> literals;

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    auto at = static_cast<std::size_t>(mark.pos);
    if (anchor != YAML::NullAnchor) at = skip_anchor(text_, at);
    if (tag != "!" || !is_one_of(char_at(text_, at), "\"'|>")) return;
    const auto visible = std::ranges::count_if(value, [](char letter) { return !is_one_of(letter, " \t\n"); });
    literals.push_back({at, static_cast<std::size_t>(visible)});
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma the parser yields empty documents for ever.
    if (std::exchange(document_start_, mark.pos) == mark.pos) throw GiveUp{};
  }
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {
    descend();
  }
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {
    descend();
  }
  void OnSequenceEnd() override { --depth_; }
  void OnMapEnd() override { --depth_; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}

 private:
  void descend() {
    if (++depth_ > TreeBuilder::most_levels) throw GiveUp{};
  }

  std::string_view text_;
  int document_start_ = -1;
  std::size_t depth_ = 0;
};

/// Nothing if the text does not parse.
std::optional<std::vector<Literal>> find_literals(const std::string& text) {
  std::istringstream stream(text);
  LiteralFinder finder(text);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(finder)) {
    }
  } catch (const LiteralFinder::GiveUp&) {
    return std::nullopt;
  } catch (const YAML::Exception&) {
    return std::nullopt;
  }
  return std::move(finder.literals);
}

/// Copies the quoted value at `start` into `input`, with each surrogate pair as its character. Spaces after the closing
/// quote make up the length.
std::optional<Fault> restore_quoted(std::string_view text, std::size_t start, std::string& input) {
  const std::string_view written = text.substr(start, closing_quote(text, start) + 1 - start);
  std::string value;
  for (std::size_t at = 0; at < written.size();) {
    const bool is_escape = written.front() == '"' && written[at] == '\\';
    if (const std::optional<std::uint32_t> high = is_escape ? surrogate_at(written, at) : std::nullopt) {
      const std::optional<std::uint32_t> low = surrogate_at(written, at + escape_size);
      if (*high >= 0xdc00 || !low || *low < 0xdc00) return lone_surrogate(text, start + at);
      utf8::append(0x10000 + ((*high - 0xd800) << 10U) + (*low - 0xdc00), std::back_inserter(value));
      at += 2 * escape_size;
    } else {
      const std::size_t size = is_escape ? 2 : 1;
      value += written.substr(at, size);
      at += size;
    }
  }
  value.resize(written.size(), ' ');
  input.replace(start, value.size(), value);
  return std::nullopt;
}

/// Copies the lines of a block into `input`, but for their indent, where a tab is refused.
void restore_block(std::string_view text, const Literal& block, std::string& input) {
  const std::size_t first = line_start(text, skip(text, line_end(text, block.start), " \t\n"));
  std::size_t end = first;
  std::size_t indent = text.size();
  for (std::size_t left = block.visible_bytes; left > 0 && end < text.size();) {
    const std::string_view line = std::string_view(input).substr(end, line_end(text, end) - end);
    const auto visible = std::ranges::count_if(line, [](char letter) { return !is_one_of(letter, " \t"); });
    if (visible > 0) indent = std::min(indent, skip(line, 0, " "));
    left -= std::min(left, static_cast<std::size_t>(visible));
    end += line.size() + 1;
  }
  if (end == first) return;
  // A masked tab at the start of the first line has made the indent look deeper.
  const std::size_t header = line_start(text, block.start);
  const std::size_t written_indent = skip(text, first, " ") - first;
  if (written_indent > skip(text, header, "- ") - header) indent = std::min(indent, written_indent);
  end = std::max(end, line_start(text, skip(text, end, " \t\n")));
  for (std::size_t line = line_end(text, block.start) + 1; line < end; line = line_end(text, line) + 1) {
    const std::string_view content = text_from(text.substr(0, line_end(text, line)), line + indent);
    if (!content.empty()) input.replace(line + indent, content.size(), content);
  }
}

}  // namespace

std::variant<std::string, Fault> text_for_parser(std::string_view text) {
  std::string input(text);
  mask_trailing_tabs(input);
  // Without a marker for the document's end, an unclosed quote would silently take the rest of the file.
  input += text.ends_with('\n') ? "...\n" : "\n...\n";
  std::string masked = input;
  mask_surrogates(masked);
  if (masked.starts_with(text)) return input;

  // Few files come this far. A first reading finds the values in which the masks must be taken off again.
  const std::optional<std::vector<Literal>> literals = find_literals(masked);
  if (!literals) return masked;
  for (const Literal& literal : *literals) {
    if (is_one_of(text[literal.start], "|>")) {
      restore_block(text, literal, input);
    } else if (std::optional<Fault> fault = restore_quoted(text, literal.start, input)) {
      return std::move(*fault);
    }
  }
  return input;
}

}  // namespace kinecue::detail

#endif
