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

#include "core/report.hpp"
#include "core/ticks.hpp"
#include "defs/field.hpp"
#include "defs/word.hpp"
#include "loader/read/tree.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail {

/// Each call that returns nothing has reported why. Call `finish` after the last.
class Decoder {
 public:
  /// `texts` holds what `keep` copies; by default the tree's arena does.
  Decoder(const Tree& tree, Report& report, std::pmr::memory_resource* texts = nullptr)
      : tree_(tree), report_(report), texts_(texts != nullptr ? texts : tree.arena.get()) {}

  /// While it lives, messages say that they are about this key.
  class Subject {
   public:
    /// `guessed` is the value of a misspelt key, whose type is not worth a second error.
    Subject(Decoder& decoder, std::string_view key, const Node* guessed = nullptr)
        : decoder_(decoder),
          outer_key_(std::exchange(decoder.subject_, key)),
          outer_guessed_(std::exchange(decoder.guessed_, guessed)) {}
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject() {
      decoder_.subject_ = outer_key_;
      decoder_.guessed_ = outer_guessed_;
    }

   private:
    Decoder& decoder_;
    std::string_view outer_key_;
    const Node* outer_guessed_;
  };

  std::optional<double> number(const Node& node, type::Number range = {});
  std::optional<std::int64_t> integer(const Node& node, type::Integer range = {});
  std::optional<Ticks> time(const Node& node, type::Time range = {});
  std::optional<bool> boolean(const Node& node);
  /// The index of the word.
  std::optional<std::size_t> keyword(const Node& node, std::span<const std::string_view> words);
  /// Any scalar, as it was written.
  std::optional<std::string_view> text(const Node& node);
  /// Text with no control characters, which in a path come from backslashes read as escapes.
  std::optional<std::string_view> path(const Node& node);
  /// An effect's integer id comes in its shortest form. A bad name is reported and still returned, so that the
  /// references to it resolve. For a key, pass `is_key`: there `null` is a name too.
  std::optional<std::string_view> name(const Node& node, type::Name rule, bool is_key = false);
  std::optional<glm::vec3> vector(const Node& node);
  /// A property's value. If it cannot be read, its form is `broken`.
  ValueDef value(const Node& node, bool takes_parameter);

  /// Whether `time` would take it for a time, in range or not.
  bool is_time(const Node& node) const { return seconds_of(node).has_value(); }

  Problem& error(Code code, const Node& node, std::string message, std::string hint = {});
  void warn(Code code, const Node& node, std::string message, std::string hint = {});
  /// "'duration' must be <expected>, not 'fast'".
  std::nullopt_t wrong_type(const Node& node, std::string_view expected, std::string hint = {});
  /// "'duration' must be <expected>, not -1".
  std::nullopt_t out_of_range(const Node& node, std::string_view expected, std::string hint = {});
  /// Counts an error that has its message already.
  void count_error() { ++errors_; }
  /// Notes that the node is another spelling of `canonical`, if it is not that very word.
  void note_spelling(const Node& node, std::string_view canonical);
  /// Notes that an error kept definitions out, so that a name that is not found may be one of them.
  void note_lost_names() { lost_names_ = true; }

  /// Starts counting the steps of a tween, or the states of a machine.
  void start_counting() { counted_ = 0; }
  /// Counts the node's items. Past `most`, which it reports once, they are not worth decoding.
  bool count_items(const Node& node, std::size_t most, std::string_view message);

  /// Gives the `spelling` warnings, each at its first use.
  void finish();

  std::string_view keep(std::string_view text);

  const Tree& tree() const { return tree_; }
  Place place(const Node& node) const { return tree_.place(node); }
  /// The key in hand, in quotes.
  std::string subject() const { return subject_.empty() ? "this value" : quote(subject_); }
  std::size_t errors() const { return errors_; }
  bool lost_names() const { return lost_names_; }

 private:
  /// What was written, or for quotes the key whose values have them.
  struct Spelling {
    enum class Kind : std::uint8_t { word, quotes };

    Kind kind;
    std::string_view written;

    friend bool operator<(const Spelling& left, const Spelling& right) {
      return std::pair(left.kind, left.written) < std::pair(right.kind, right.written);
    }
  };
  struct Use {
    Node node;
    std::string_view canonical;
  };

  void note(Spelling spelling, const Node& node, std::string_view canonical);
  void note_quotes(const Node& node);
  /// The text with a decimal comma, where the file has them, turned into a point.
  std::string_view with_point(std::string_view text, std::string& buffer) const;
  std::optional<double> number_of(std::string_view text) const;
  std::optional<double> seconds_of(const Node& node) const;
  bool refuse_thousands(const Node& node);
  std::optional<std::string_view> effect_id(const Node& node);
  std::optional<glm::vec3> vector_cell(const Node& node);
  std::optional<Value> numbers(const Node& list, std::size_t most);

  const Tree& tree_;
  Report& report_;
  std::pmr::memory_resource* texts_;
  std::string_view subject_;
  const Node* guessed_ = nullptr;
  std::map<Spelling, Use> spellings_;
  std::size_t errors_ = 0;
  std::size_t counted_ = 0;
  bool lost_names_ = false;
};

}  // namespace kinecue::detail
