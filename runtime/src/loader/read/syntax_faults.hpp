// Finds the mistake behind a parser's complaint, and says it in an author's words.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/report.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

struct Fault {
  std::size_t offset = 0;
  std::string message;
  std::string hint;
  Code code = Code::syntax;
};

inline void fail(TreeBuilder& builder, Fault fault) {
  builder.fail(fault.code, fault.offset, std::move(fault.message), std::move(fault.hint));
}

/// Where a parser gave up.
struct Stop {
  std::size_t offset = 0;
  /// Up to here the text was understood.
  std::size_t understood = 0;
  /// The innermost list or map that is still open.
  std::optional<std::size_t> open;
  std::string_view complaint;
};

/// The markers of a version control merge, in a file of any format.
std::optional<Fault> find_merge_conflict(std::string_view text);

/// What is wrong at this offset in JSON and YAML alike: a code fence, a merge marker, a look-alike of punctuation.
std::optional<Fault> find_foreign_mark(std::string_view text, std::size_t at);

Fault code_fence(std::size_t at);

/// The bracket at `open` is not closed when the file ends.
Fault unclosed_bracket(std::string_view text, std::size_t open);

/// Whether this offset holds a comma between two digits.
bool is_decimal_comma(std::string_view text, std::size_t at);
Fault decimal_comma(std::size_t at);

Fault explain_json(std::string_view text, const Stop& stop);

Fault explain_yaml(std::string_view text, const Stop& stop);

/// YAML that parsers misread or choke on, found without one: control characters, and brackets nested without end.
std::optional<Fault> screen_yaml(std::string_view text);

/// The `#ff4040` that YAML takes for a comment, if one starts at this offset.
std::string_view unquoted_color_at(std::string_view text, std::size_t at);
Fault unquoted_color(std::string_view text, std::size_t at);

/// The quote at this offset was left open, and has run on over keys until it met another.
std::optional<Fault> find_runaway_quote(std::string_view text, std::size_t at);

Fault yaml_tag(std::size_t at);

/// The plain key at this offset has no colon. That is a mistake in a block, and between braces only in some forms.
std::optional<Fault> check_lone_key(std::string_view text, std::size_t at, bool in_flow);

/// The list or map at this offset stands where a key belongs.
Fault collection_as_key(std::string_view text, std::size_t at);

}  // namespace kinecue::detail
