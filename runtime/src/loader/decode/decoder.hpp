// Reads the scalars and small values of a project, as loosely as people write them, and reports what it cannot read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/report.hpp"
#include "core/ticks.hpp"
#include "core/vectors.hpp"
#include "defs/tween_fields.hpp"
#include "defs/word.hpp"
#include "loader/decode/spent_names.hpp"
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
  /// `keep` copies text into `texts`.
  Decoder(Report& report, std::pmr::memory_resource& texts) : report_(report), texts_(texts) {}

  /// The numbers of a vector or a colour.
  struct Components {
    Value value;
    /// It is one number that stands for all of them.
    bool is_uniform = false;
  };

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
  /// A list of up to `most` numbers, one number, or a cell that holds either.
  std::optional<Components> components(const Node& node, std::size_t most);
  std::optional<Vec3> vector(const Node& node);
  /// Hex digits, or three or four numbers.
  std::optional<Vec4> color(const Node& node);
  /// A property's value. If it cannot be read, its form is `broken`.
  ValueDef value(const Node& node, type::Value rule);

  /// Whether it is text that was meant as an expression, and not as a constant.
  bool is_expression(const Node& node, bool is_in_machine = false) const;
  /// Up to four items of a machine's action, each a number or an expression.
  ValueDef machine_list(const Node& list);
  /// Whether `number` would take it for a number, in range or not.
  static bool is_number(const Node& node) { return amount_of(node).has_value(); }
  /// Whether `time` would take it for a time, in range or not.
  static bool is_time(const Node& node) { return seconds_of(node).has_value(); }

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
  /// Notes a time that has no unit, if it is so long that it may be milliseconds.
  void note_bare_time(const Node& node);
  /// Notes that an error kept definitions out, so that a name that is not found may be one of them.
  void note_lost_names() { lost_names_ = true; }
  /// Notes a name for `spent_names`.
  void note_reference(NameKind kind, std::string_view name, Place place, bool is_patch = false);
  void note_echo(const Node& name, const Node& original);

  /// Starts counting the steps of a tween, or the states of a machine.
  void start_counting() { item_count_ = 0; }
  /// Adds the node's items to the count. False once that is above `most`, which it reports the first time.
  bool count_items(const Node& node, std::size_t most, std::string_view message);

  /// Takes on all that the other has reported and noted. The other must outlive this one's `finish`.
  void absorb(const Decoder& other);

  /// Reports the warnings that a file gets only once, each at its first place there.
  void finish();

  /// A copy that outlives the files.
  std::string_view keep(std::string_view text) { return copy_into(texts_, text); }
  std::pmr::memory_resource& texts() { return texts_; }

  /// The key whose value is being read, and the same in quotes for a message.
  std::string_view subject_key() const { return subject_; }
  std::string subject() const { return subject_.empty() ? "this value" : quote(subject_); }
  std::size_t errors() const { return errors_; }
  bool lost_names() const { return lost_names_; }
  SpentNames& spent_names() { return spent_names_; }

 private:
  /// A way of writing that a file is warned of once. For a `word`, `written` is that word; for needless `quotes`, it is
  /// the value's key.
  struct Habit {
    enum class Kind : std::uint8_t { word, quotes, percent, bare_time };

    std::uint32_t file;
    Kind kind;
    std::string_view written;

    friend bool operator<(const Habit& left, const Habit& right) {
      return std::tie(left.file, left.kind, left.written) < std::tie(right.file, right.kind, right.written);
    }
  };
  struct FirstUse {
    Node node;
    std::string_view canonical;
  };

  void note(Habit::Kind kind, std::string_view written, const Node& node, std::string_view canonical);
  void note_quotes(const Node& node);
  void note_thousands(const Node& node);
  static std::optional<double> number_of(std::string_view text, Commas commas);
  /// As `number_of`, but also of `50%`.
  static std::optional<double> amount_of(const Node& node);
  static std::optional<double> seconds_of(const Node& node);
  bool report_ambiguous_thousands(const Node& node);
  std::optional<std::string_view> effect_id(const Node& node);
  std::optional<Components> cell_components(const Node& node, std::size_t most);
  /// If `expressions` is given, an item may be one.
  std::optional<Value> numbers(const Node& list, std::size_t most, std::vector<Word>* expressions = nullptr,
                               bool is_in_machine = false);

  Report& report_;
  std::pmr::memory_resource& texts_;
  std::string_view subject_;
  const Node* guessed_value_ = nullptr;
  std::map<Habit, FirstUse> habits_;
  SpentNames spent_names_;
  std::size_t errors_ = 0;
  std::size_t item_count_ = 0;
  bool lost_names_ = false;
};

/// A decoder for a part of a project that may stay as it is from one load to the next.
struct PartDecoder {
  Report report;
  std::shared_ptr<std::pmr::memory_resource> texts = std::make_shared<std::pmr::monotonic_buffer_resource>();
  Decoder decoder{report, *texts};
};

}  // namespace kinecue::detail
