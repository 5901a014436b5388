// Finds the mistake behind a parser's complaint, and says it in an author's words.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/report.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// A mistake in the text, not yet reported.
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
struct ParserStop {
  std::size_t offset = 0;
  /// The parser had accepted the text before this offset.
  std::size_t parsed_up_to = 0;
  /// The offset of the innermost list or map that is still open.
  std::optional<std::size_t> open;
  /// The parser's own message.
  std::string_view complaint;
};

/// The markers of a version control merge, in a file of any format.
std::optional<Fault> find_merge_conflict(std::string_view text);

/// What pasting leaves at this offset, in JSON or YAML: a code fence, a merge marker, or look-alike punctuation.
std::optional<Fault> find_paste_mistake(std::string_view text, std::size_t at);

Fault code_fence(std::size_t at);

/// The `\u` escape at this offset is half of a surrogate pair.
Fault lone_surrogate(std::string_view text, std::size_t at);

/// The bracket at `open` is not closed when the file ends.
Fault unclosed_bracket(std::string_view text, std::size_t open);

/// Whether this offset holds a comma between two digits.
bool is_decimal_comma(std::string_view text, std::size_t at);
Fault decimal_comma_fault(std::size_t at);

Fault explain_json(std::string_view text, const ParserStop& stop);

Fault explain_yaml(std::string_view text, const ParserStop& stop);

/// Finds what yaml-cpp must not be given: control characters, which it misreads, and very deeply nested brackets.
std::optional<Fault> precheck_yaml(std::string_view text);

/// The `#ff4040` that YAML takes for a comment, if one starts at this offset.
std::string_view unquoted_color_at(std::string_view text, std::size_t at);
Fault unquoted_color(std::string_view text, std::size_t at);

/// A fault if the quoted text at this offset takes in later keys, which means that its closing quote was forgotten.
std::optional<Fault> find_quote_left_open(std::string_view text, std::size_t at);

Fault yaml_tag(std::size_t at);

/// For the unquoted key at this offset, which has no colon. YAML allows that between braces (`in_flow`), so there it is
/// a fault only if it looks like `a:1` or `0,5`.
std::optional<Fault> check_key_without_colon(std::string_view text, std::size_t at, bool in_flow);

/// The list or map at this offset stands where a key belongs.
Fault collection_as_key(std::string_view text, std::size_t at);

}  // namespace kinecue::detail
