#include "loader/read/readers.hpp"

#ifdef KINECUE_WITH_YAML

#include <algorithm>
#include <iterator>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <utf8.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include "core/look_alikes.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/syntax_faults.hpp"
#include "loader/read/text.hpp"
#include "loader/read/yaml_brackets.hpp"
#include "loader/read/yaml_input.hpp"
#include "loader/read/yaml_maps.hpp"
#include "loader/read/yaml_text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t most_aliased_values = 1'000'000;
/// Long text counts as several values, since each use of it is copied.
constexpr std::size_t bytes_per_value = 256;

/// yaml-cpp turns the escapes `\_` and `\N` into Latin-1 bytes, in text that is otherwise UTF-8.
std::string convert_latin1_bytes(std::string_view value) {
  std::string text;
  for (std::size_t at = utf8::find_invalid(value); at != value.npos; at = utf8::find_invalid(value)) {
    text += value.substr(0, at);
    utf8::append(static_cast<unsigned char>(value[at]), std::back_inserter(text));
    value.remove_prefix(at + 1);
  }
  return text.append(value);
}

/// Builds the tree from yaml-cpp's events. A handler can stop that parser only by throwing, so it throws a `Fault`.
class YamlHandler final : public YAML::EventHandler {
 public:
  YamlHandler(std::string_view text, TreeBuilder& builder) : text_(text), builder_(builder) {}

  Fault explain(const YAML::Mark& mark, std::string_view complaint) const {
    return explain_yaml(text_, {offset_of(mark), last_value_, builder_.innermost(), complaint});
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma the parser yields empty documents for ever.
    if (mark.pos == document_start_.pos) throw explain(mark, {});
    document_start_ = mark;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (open_.empty()) return;
    const std::size_t at = value_start(mark, anchor);
    if (const std::string_view word = written_null_at(at); !word.empty()) {
      add(Node(Node::Kind::null, word, builder_.place(at)), anchor);
    } else if (wants_key()) {
      throw Fault{at, "a key is missing here", "write one, or delete the stray comma or colon"};
    } else {
      add_empty_value(at, anchor);
    }
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t at = offset_of(mark);
    if (anchor >= anchors_.size() || !anchors_[anchor]) {
      throw Fault{at, "this alias is inside the value that it names", "a value cannot contain itself; use 'repeat'"};
    }
    const Anchored named = *anchors_[anchor];
    aliased_values_ += named.size.values;
    if (aliased_values_ > most_aliased_values) {
      throw Fault{at, "aliases add more than the limit of 1,000,000 values to this file",
                  "give repeated steps a name, and 'play' them", Code::limit};
    }
    if (open_.size() + named.size.depth > TreeBuilder::most_levels)
      throw Fault{at, TreeBuilder::too_deep_message(), {}, Code::limit};
    if (!named.node.is_scalar()) refuse_as_key(at);
    last_value_ = at;
    builder_.add(named.node);
    record_size(named.node, named.size, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t at = value_start(mark, anchor);
    const char first = char_at(text_, at);
    const bool in_quotes = first == '"' || first == '\'';
    const bool is_plain_scalar = tag == "?";
    if (!is_plain_scalar && (tag != "!" || first == '!')) throw yaml_tag(at);
    refuse_second_document(at);
    if (std::optional<Fault> fault = in_quotes ? find_quote_left_open(text_, at) : std::nullopt) throw *fault;
    if (is_plain_scalar && wants_key() && (value.starts_with(no_break_space) || value.starts_with(ideographic_space))) {
      throw find_paste_mistake(text_, at).value_or(Fault{at, "this line is not indented with plain spaces"});
    }

    std::string_view kept = text_from(text_, in_quotes ? at + 1 : at).substr(0, value.size());
    if (kept != value) kept = builder_.keep(convert_latin1_bytes(value));
    add(is_plain_scalar ? Node(kind_of_plain_scalar(kept), kept, builder_.place(at))
                        : Node(Node::Kind::text, kept, builder_.place(at), Node::Style::quoted),
        anchor);
    // The text of a `|` or `>` block is not YAML, and must not be searched for the cause of a later error.
    if (first == '|' || first == '>') last_value_ = std::min(text_.size(), at + value.size());
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Node::Kind::list, value_start(mark, anchor), tag, {anchor, style == YAML::EmitterStyle::Flow});
  }
  void OnSequenceEnd() override { close(builder_.close()); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Node::Kind::map, value_start(mark, anchor), tag, {anchor, style == YAML::EmitterStyle::Flow});
  }
  void OnMapEnd() override {
    if (open_.back().is_flow) join_cut_expressions(text_, builder_);
    close(merge_keys(builder_.close(), builder_));
  }

 private:
  /// The size of a value with all its aliases written out.
  struct ExpandedSize {
    std::size_t values = 1;
    std::size_t depth = 0;
  };
  struct Anchored {
    Node node;
    ExpandedSize size;
  };
  struct OpenCollection {
    YAML::anchor_t anchor;
    bool is_flow;
    ExpandedSize size = {1, 1};
  };

  static std::uint32_t to_offset(std::size_t offset) { return static_cast<std::uint32_t>(offset); }

  std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), text_.size());
  }

  /// The parser gives the anchor's position for a value that has one. This skips the anchor.
  std::size_t value_start(const YAML::Mark& mark, YAML::anchor_t anchor) const {
    const std::size_t at = offset_of(mark);
    return anchor != YAML::NullAnchor && char_at(text_, at) == '&' ? skip_anchor(text_, at) : at;
  }

  bool wants_key() const { return builder_.in_map() && builder_.siblings().size() % 2 == 0; }

  /// The `null` or `~` at this offset, or nothing if the value was left empty. For an empty value the parser gives the
  /// position of the next token, and that may be a key which is itself spelt `null`.
  std::string_view written_null_at(std::size_t at) const {
    const std::string_view word = text_.substr(at, skip_to(text_, at, " \t\n,:]}") - at);
    const bool is_key = char_at(text_, skip(text_, at + word.size(), " ")) == ':';
    return kind_of_plain_scalar(word) == Node::Kind::null && (!is_key || wants_key()) ? word : std::string_view();
  }

  /// Where the value that was left out belongs: after its colon or its dash.
  std::size_t offset_of_empty_value(std::size_t next_token) const {
    if (builder_.in_map()) {
      const Node& key = builder_.siblings().back();
      const std::size_t colon = skip(text_, key.offset() + key.text().size() + (key.is_quoted() ? 2 : 0), " ");
      return char_at(text_, colon) == ':' ? skip(text_, colon + 1, " ") : key.offset();
    }
    if (open_.back().is_flow) return next_token;
    std::size_t dash = last_value_;
    if (!builder_.siblings().empty()) {
      do {
        dash = skip(text_, line_end(text_, dash), " \n");
      } while (dash < next_token && text_[dash] != '-');
    }
    return skip(text_, dash + 1, " ");
  }

  void add_empty_value(std::size_t next_token, YAML::anchor_t anchor) {
    const std::size_t at = offset_of_empty_value(next_token);
    if (at == last_value_ && builder_.in_map() && !builder_.siblings().back().is_quoted()) {
      if (std::optional<Fault> fault = check_key_without_colon(text_, at, open_.back().is_flow)) throw *fault;
    }
    if (const std::string_view color = unquoted_color_at(text_, at); !color.empty()) {
      Fault fault = unquoted_color(text_, at);
      builder_.note(fault.code, at, std::move(fault.message), std::move(fault.hint));
      add(Node(Node::Kind::text, color, builder_.place(at), Node::Style::quoted), anchor);
    } else if (open_.back().is_flow && !builder_.in_map() && char_at(text_, at) == ',') {
      throw Fault{at, "an item is missing before this comma", "write one, or delete the comma"};
    } else {
      add(Node(Node::Kind::null, {}, builder_.place(at)), anchor);
    }
  }

  void refuse_as_key(std::size_t at) const {
    if (wants_key()) throw collection_as_key(text_, at);
  }

  /// The parser also starts a new document at any text that does not fit the first.
  void refuse_second_document(std::size_t at) const {
    if (!open_.empty() || builder_.siblings().empty()) return;
    const std::size_t start = offset_of(document_start_);
    if (!text_from(text_, start).starts_with("---")) throw explain(document_start_, {});
    throw Fault{std::min(start, at), "a second YAML document starts here",
                "join the two, or move this one to a file of its own"};
  }

  void add(const Node& node, YAML::anchor_t anchor) {
    const ExpandedSize size{(wants_key() ? 0 : 1) + node.text().size() / bytes_per_value, 0};
    last_value_ = std::max<std::size_t>(last_value_, node.offset());
    builder_.add(node);
    record_size(node, size, anchor);
  }

  void open(Node::Kind kind, std::size_t at, const std::string& tag, OpenCollection opened) {
    if (tag != "?") throw yaml_tag(at);
    refuse_second_document(at);
    refuse_as_key(at);
    if (open_.size() == TreeBuilder::most_levels || !builder_.open(kind, to_offset(at))) {
      throw Fault{at, TreeBuilder::too_deep_message(), {}, Code::limit};
    }
    last_value_ = at;
    open_.push_back(opened);
  }

  void close(const Node& node) {
    const OpenCollection closed = open_.back();
    open_.pop_back();
    record_size(node, closed.size, closed.anchor);
  }

  /// Adds a finished value to the size of its parent, and remembers it under its anchor.
  void record_size(const Node& node, ExpandedSize size, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      anchors_.resize(std::max(anchors_.size(), anchor + 1));
      anchors_[anchor] = {node, size};
    }
    if (open_.empty()) return;
    ExpandedSize& parent = open_.back().size;
    parent.values += size.values;
    parent.depth = std::max(parent.depth, size.depth + 1);
  }

  std::string_view text_;
  TreeBuilder& builder_;
  std::vector<OpenCollection> open_;
  /// Indexed by the parser's number for the anchor. Empty while the anchor's value is still open.
  std::vector<std::optional<Anchored>> anchors_;
  std::size_t aliased_values_ = 0;
  /// Where the last value starts.
  std::size_t last_value_ = 0;
  YAML::Mark document_start_ = YAML::Mark::null_mark();
};

}  // namespace

void read_yaml(std::string_view text, TreeBuilder& builder) {
  if (std::optional<Fault> fault = precheck_yaml(text)) return fail(builder, std::move(*fault));

  std::variant<std::string, Fault> input = text_for_parser(text);
  if (Fault* fault = std::get_if<Fault>(&input)) return fail(builder, std::move(*fault));

  const auto fail_at_cause = [&](const Fault& fault) {
    fail(builder, fault.code == Code::syntax ? find_bracket_fault(text, fault.offset).value_or(fault) : fault);
  };
  std::istringstream stream(std::get<std::string>(std::move(input)));
  YamlHandler handler(text, builder);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(handler)) {
    }
    builder.finish();
  } catch (const Fault& fault) {
    fail_at_cause(fault);
  } catch (const YAML::Exception& error) {
    fail_at_cause(handler.explain(error.mark, error.msg));
  }
}

}  // namespace kinecue::detail

#else

void kinecue::detail::read_yaml(std::string_view /*text*/, TreeBuilder& builder) {
  builder.fail(Code::syntax, 0, "this build of Kinecue cannot read YAML",
               "load the output of 'kinecue pack', or build with KINECUE_WITH_YAML=ON");
}

#endif
