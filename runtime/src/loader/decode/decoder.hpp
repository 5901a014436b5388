// Reads the scalars and small values of one file, as loosely as people write them, and reports what it cannot read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/report.hpp"
#include "core/ticks.hpp"
#include "defs/tween_fields.hpp"
#include "defs/word.hpp"
#include "loader/read/tree.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail {

/// Whether it spells true, false, yes or no.
bool is_boolean_word(std::string_view text);

/// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`. The text must start with the `#`.
std::optional<Value> parse_color(std::string_view text);

/// The hint for text that is not a number, if it shows one of the usual causes.
std::string number_hint(const Node& node);

/// Each call that returns nothing has reported why. Call `finish` after the last.
class Decoder {
 public:
  /// `keep` copies text into `texts`, or by default into the tree's arena.
  Decoder(const Tree& tree, Report& report, std::pmr::memory_resource* texts = nullptr)
      : tree_(tree), report_(report), texts_(texts != nullptr ? texts : tree.arena.get()) {}

  /// While it lives, messages say that they are about this key.
  class Subject {
   public:
    /// Pass the key's value as `guessed_value` if the key was misspelt. A wrong type there gets no second error.
    Subject(Decoder& decoder, std::string_view key, const Node* guessed_value = nullptr)
        : decoder_(decoder),
          outer_subject_(std::exchange(decoder.subject_, key)),
          outer_guessed_value_(std::exchange(decoder.guessed_value_, guessed_value)) {}
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject() {
      decoder_.subject_ = outer_subject_;
      decoder_.guessed_value_ = outer_guessed_value_;
    }

   private:
    Decoder& decoder_;
    std::string_view outer_subject_;
    const Node* outer_guessed_value_;
  };

  std::optional<double> number(const Node& node, type::Number range = {});
  std::optional<std::int64_t> integer(const Node& node, type::Integer range = {});
  std::optional<Ticks> time(const Node& node, type::Time range = {});
  std::optional<bool> boolean(const Node& node);
  /// The index of the word that the node spells.
  std::optional<std::size_t> keyword(const Node& node, std::span<const std::string_view> words);
  /// Any scalar, as it was written.
  std::optional<std::string_view> text(const Node& node);
  /// Text with no control characters. In a path those come from backslashes that were read as escapes.
  std::optional<std::string_view> path(const Node& node);
  /// An effect's integer id comes in its shortest form. A bad name is reported and still returned, so that the
  /// references to it resolve. For a key, pass `is_key`: there `null` is a name too.
  std::optional<std::string_view> name(const Node& node, type::Name rule, bool is_key = false);
  std::optional<glm::vec3> vector(const Node& node);
  /// A property's value. If it cannot be read, its form is `broken`.
  ValueDef value(const Node& node, type::Value rule);

  /// Whether it is text that was meant as an expression of a tween, and not as a constant.
  bool is_expression(const Node& node) const;
  /// Whether `number` would take it for a number, in range or not.
  bool is_number(const Node& node) const { return number_of(node.text()).has_value(); }
  /// Whether `time` would take it for a time, in range or not.
  bool is_time(const Node& node) const { return seconds_of(node).has_value(); }

  Problem& error(Code code, const Node& node, std::string message, std::string hint = {});
  void warn(Code code, const Node& node, std::string message, std::string hint = {});
  /// "'duration' must be <expected>, not 'fast'".
  std::nullopt_t wrong_type(const Node& node, std::string_view expected, std::string hint = {});
  /// "'duration' must be <expected>, not -1".
  std::nullopt_t out_of_range(const Node& node, std::string_view expected, std::string hint = {});
  /// Counts an error that was reported elsewhere, so that the definition being read is marked as broken.
  void count_error() { ++errors_; }
  /// Notes that the node is another spelling of `canonical`, unless it is exactly that word.
  void note_spelling(const Node& node, std::string_view canonical);
  /// Notes that an error kept definitions out, so that a name that is not found may be one of them.
  void note_lost_names() { lost_names_ = true; }

  /// Starts counting the steps of a tween, or the states of a machine.
  void start_counting() { item_count_ = 0; }
  /// Adds the node's items to the count. False once that is above `most`, which it reports the first time.
  bool count_items(const Node& node, std::size_t most, std::string_view message);

  /// Reports the `spelling` warnings, each at the first place where the file has that spelling.
  void finish();

  /// A copy of the text that outlives the file.
  std::string_view keep(std::string_view text);

  const Tree& tree() const { return tree_; }
  /// The key whose value is being read, in quotes.
  std::string subject() const { return subject_.empty() ? "this value" : quote(subject_); }
  std::size_t errors() const { return errors_; }
  bool lost_names() const { return lost_names_; }

 private:
  /// One `spelling` warning. For a `word`, `written` is that word; for needless `quotes`, it is the value's key.
  struct Spelling {
    enum class Kind : std::uint8_t { word, quotes };

    Kind kind;
    std::string_view written;

    friend bool operator<(const Spelling& left, const Spelling& right) {
      return std::pair(left.kind, left.written) < std::pair(right.kind, right.written);
    }
  };
  struct FirstUse {
    Node node;
    std::string_view canonical;
  };

  void note(Spelling spelling, const Node& node, std::string_view canonical);
  void note_quotes(const Node& node);
  /// The text with a decimal comma, where the file has them, turned into a point.
  std::string_view with_decimal_point(std::string_view text, std::string& buffer) const;
  std::optional<double> number_of(std::string_view text) const;
  std::optional<double> seconds_of(const Node& node) const;
  bool report_ambiguous_thousands(const Node& node);
  std::optional<std::string_view> effect_id(const Node& node);
  std::optional<glm::vec3> vector_cell(const Node& node);
  /// If `expressions` is given, an item may be one.
  std::optional<Value> numbers(const Node& list, std::size_t most, std::vector<Word>* expressions = nullptr);

  const Tree& tree_;
  Report& report_;
  std::pmr::memory_resource* texts_;
  std::string_view subject_;
  const Node* guessed_value_ = nullptr;
  std::map<Spelling, FirstUse> spellings_;
  std::size_t errors_ = 0;
  std::size_t item_count_ = 0;
  bool lost_names_ = false;
};

}  // namespace kinecue::detail
