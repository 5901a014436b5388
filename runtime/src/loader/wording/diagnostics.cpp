#include "kinecue/diagnostics.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/utf8.hpp"
#include "loader/wording/terminal.hpp"

namespace kinecue {
namespace {

using detail::printable;

constexpr std::string_view red = "\x1b[1;31m";
constexpr std::string_view yellow = "\x1b[1;33m";
constexpr std::string_view blue = "\x1b[1;34m";
constexpr std::string_view bold = "\x1b[1m";

/// Takes that many code points off the front.
std::string_view take_characters(std::string_view& text, std::size_t count) {
  const std::string_view whole = text;
  for (; count > 0 && !text.empty(); --count) text.remove_prefix(detail::first_character(text).size);
  return whole.substr(0, whole.size() - text.size());
}

class DiagnosticWriter {
 public:
  explicit DiagnosticWriter(bool color) : color_(color) {}

  void write(const Diagnostic& diagnostic) {
    std::uint32_t last_line = diagnostic.location.line;
    for (const Diagnostic::Related& related : diagnostic.related)
      last_line = std::max(last_line, related.location.line);
    margin_.assign(std::to_string(last_line).size(), ' ');

    const bool is_error = diagnostic.severity == Severity::error;
    const std::string_view style = is_error ? red : yellow;
    append_styled(style, (is_error ? "error[" : "warning[") + printable(diagnostic.code) + "]");
    append_styled(bold, ": " + printable(diagnostic.message));
    text_ += '\n';
    write_location(diagnostic.location, "--> ", '^', style, diagnostic.hint);
    for (const Diagnostic::Related& related : diagnostic.related) {
      write_location(related.location, "::: ", '-', blue, related.message);
    }
    text_ += '\n';
  }

  std::string finish() { return std::move(text_); }

 private:
  void append_styled(std::string_view style, const std::string& text) {
    text_ += color_ ? std::string(style) + text + "\x1b[0m" : text;
  }

  void write_location(const Location& location, const char* arrow, char mark, std::string_view style,
                      const std::string& label) {
    if (!location.file.empty()) {
      append_styled(blue, margin_ + arrow);
      text_ += printable(location.file);
      if (!location.excerpt.empty() || location.line > 1) {
        text_ += ':' + std::to_string(location.line) + ':' + std::to_string(location.column);
      }
      text_ += '\n';
    }
    if (!location.excerpt.empty()) return write_excerpt(location, mark, style, label);
    if (label.empty()) return;
    append_styled(blue, margin_ + " = ");
    text_ += printable(label) + '\n';
  }

  void write_excerpt(const Location& location, char mark, std::string_view style, const std::string& label) {
    const std::string excerpt = printable(location.excerpt);
    const std::string number = std::to_string(location.line);
    std::string_view rest = excerpt;
    const std::size_t indent = detail::display_width(take_characters(rest, location.excerpt_column - 1));
    const std::size_t width = std::max<std::size_t>(detail::display_width(take_characters(rest, location.length)), 1);

    append_styled(blue, margin_ + " |");
    text_ += '\n';
    append_styled(blue, margin_.substr(number.size()) + number + " |");
    text_ += ' ' + excerpt + '\n';
    append_styled(blue, margin_ + " |");
    text_.append(indent + 1, ' ');
    append_styled(style, std::string(width, mark) + (label.empty() ? "" : ' ' + printable(label)));
    text_ += '\n';
  }

  bool color_;
  std::string margin_;
  std::string text_;
};

}  // namespace

std::string format(std::span<const Diagnostic> diagnostics, const FormatOptions& options) {
  const auto errors = static_cast<std::size_t>(std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity));
  std::size_t room_for_errors = std::min(errors, options.limit);
  std::size_t room_for_warnings = options.limit - room_for_errors;
  DiagnosticWriter writer(options.color);
  for (const Diagnostic& diagnostic : diagnostics) {
    std::size_t& room = diagnostic.severity == Severity::error ? room_for_errors : room_for_warnings;
    if (room == 0) continue;
    --room;
    writer.write(diagnostic);
  }
  if (diagnostics.size() <= options.limit) return writer.finish();
  return writer.finish() + "... and " + detail::counted(diagnostics.size() - options.limit, "more diagnostic") + '\n';
}

}  // namespace kinecue
