// The problems found in data, before their places are turned into lines and columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kinecue::detail {

/// Where something was written: a file's number and a byte offset into its UTF-8 text. What was built in code has none.
struct Place {
  static constexpr std::uint32_t no_file = 0xffffffff;

  std::uint32_t file = no_file;
  std::uint32_t offset = 0;

  friend constexpr bool operator==(Place left, Place right) = default;
};

/// Errors first, then warnings.
enum class Code : std::uint8_t {
  unreadable,
  encoding,
  syntax,
  duplicate_key,
  limit,
  version,
  unknown_key,
  missing_key,
  wrong_type,
  out_of_range,
  bad_name,
  conflict,
  unknown_name,
  duplicate_name,
  cycle,
  endless,
  expression,
  missing_asset,
  spelling,
  empty_file,
  foreign_file,
  unknown_column,
  unreachable_state,
  shadowed_row,
  dead_event,
  overlap,
  static_repeat,
  piling_up,
  cut_short,
  suspicious,
};

constexpr bool is_error(Code code) { return code < Code::spelling; }

struct Problem {
  struct Related {
    Place place;
    std::string message;
  };

  Code code;
  Place place;
  std::string message;
  /// What to do about it, such as "did you mean 'back_out'?".
  std::string hint;
  std::vector<Related> related;
  /// For a problem inside a value, such as an expression: that value's text, and the part of it that is at fault.
  std::shared_ptr<const std::string> value_text = {};
  std::string_view part = {};
};

class Report {
 public:
  /// The result is good until the next `add`.
  Problem& add(Code code, Place place, std::string message, std::string hint = {}) {
    errors_ += is_error(code) ? 1 : 0;
    return problems_.emplace_back(Problem{code, place, std::move(message), std::move(hint), {}});
  }

  /// Counts an error that gets no message, because it only follows from one that has.
  void add_silent_error() { ++errors_; }

  void append(const Report& other) {
    problems_.insert(problems_.end(), other.problems_.begin(), other.problems_.end());
    errors_ += other.errors_;
  }

  std::size_t errors() const { return errors_; }
  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
  std::size_t errors_ = 0;
};

/// The text in single quotes, for a message.
inline std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }

}  // namespace kinecue::detail
