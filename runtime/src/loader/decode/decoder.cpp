// The decoder's messages. What it reads is in decode_scalars.cpp, decode_vectors.cpp and decode_values.cpp.
#include "loader/decode/decoder.hpp"

#include <algorithm>
#include <iterator>
#include "loader/read/scalars.hpp"

namespace kinecue::detail {
namespace {

std::string describe(const Node& node) {
  if (node.is_null()) return "empty";
  if (node.is_map()) return node.members().empty() ? "an empty map" : "a map";
  if (node.is_list()) {
    return node.items().empty() ? "an empty list" : "a list of " + std::to_string(node.items().size());
  }
  return node.is_text() ? quote(clipped(node.text())) : clipped(node.text());
}

}  // namespace

Problem& Decoder::error(Code code, const Node& node, std::string message, std::string hint) {
  ++errors_;
  return report_.add(code, node.place(), std::move(message), std::move(hint));
}

void Decoder::warn(Code code, const Node& node, std::string message, std::string hint) {
  report_.add(code, node.place(), std::move(message), std::move(hint));
}

std::nullopt_t Decoder::wrong_type(const Node& node, std::string_view expected, std::string hint) {
  if (&node == guessed_value_) return std::nullopt;
  if (has_full_width_digits(node.text())) hint = "these digits are full-width: type them again as plain ones";
  error(Code::wrong_type, node, subject() + " must be " + std::string(expected) + ", not " + describe(node),
        std::move(hint));
  return std::nullopt;
}

std::nullopt_t Decoder::out_of_range(const Node& node, std::string_view expected, std::string hint) {
  error(Code::out_of_range, node, subject() + " must be " + std::string(expected) + ", not " + describe(node),
        std::move(hint));
  return std::nullopt;
}

bool Decoder::count_items(const Node& node, std::size_t most, std::string_view message) {
  const bool was_within = item_count_ <= most;
  item_count_ += node.is_scalar() ? 1 : node.items().size() + node.members().size();
  if (was_within && item_count_ > most) error(Code::limit, node, std::string(message), "split it into several");
  return item_count_ <= most;
}

void Decoder::note(Habit::Kind kind, std::string_view written, const Node& node, std::string_view canonical) {
  FirstUse& first = habits_.try_emplace({node.place().file, kind, written}, FirstUse{node, canonical}).first->second;
  if (node.offset() < first.node.offset()) first = {node, canonical};
}

void Decoder::note_spelling(const Node& node, std::string_view canonical) {
  // A spreadsheet is written for people to read, so any spelling is fine there.
  if (!node.is_cell() && node.text() != canonical) note(Habit::Kind::word, node.text(), node, canonical);
}

void Decoder::note_quotes(const Node& node) {
  if (node.is_quoted()) note(Habit::Kind::quotes, subject_, node, node.text());
}

void Decoder::note_bare_time(const Node& node) {
  constexpr double likely_milliseconds = 100;
  if (number_of(node.text(), node.commas()) >= likely_milliseconds) note(Habit::Kind::bare_time, {}, node, subject_);
}

void Decoder::note_reference(NameKind kind, std::string_view name, Place place, bool is_patch) {
  spent_names_.references.push_back({kind, {std::string(name), place}, is_patch});
}

void Decoder::note_echo(const Node& name, const Node& original) {
  spent_names_.echoes.push_back({{std::string(name.text()), name.place()}, original.place()});
}

void Decoder::absorb(const Decoder& other) {
  report_.append(other.report_);
  for (const auto& [habit, use] : other.habits_) note(habit.kind, habit.written, use.node, use.canonical);
  std::ranges::copy(other.spent_names_.references, std::back_inserter(spent_names_.references));
  std::ranges::copy(other.spent_names_.echoes, std::back_inserter(spent_names_.echoes));
  errors_ += other.errors_;
  lost_names_ = lost_names_ || other.lost_names_;
}

void Decoder::finish() {
  for (const auto& [habit, use] : habits_) {
    const std::string canonical = clipped(use.canonical);
    const std::string written = clipped(use.node.text());
    switch (habit.kind) {
      case Habit::Kind::word:
        warn(Code::spelling, use.node, quote(clipped(habit.written)) + " is read as " + quote(canonical),
             "write " + quote(canonical) + ", here and in the rest of this file");
        break;
      case Habit::Kind::quotes:
        warn(Code::spelling, use.node, "the text \"" + canonical + "\" is read as " + canonical,
             "leave out the quotes, here and in the rest of this file");
        break;
      case Habit::Kind::percent:
        warn(Code::spelling, use.node, quote(written) + " is read as " + number_text(amount_of(use.node).value_or(0)),
             "write the number itself, here and in the rest of this file");
        break;
      case Habit::Kind::bare_time:
        warn(Code::suspicious, use.node, quote(canonical) + " is read as " + written + " seconds: is it milliseconds?",
             "write " + written + "ms or " + written + "s" +
                 (use.node.is_cell() ? ", or map the column with a 'factor' of 0.001 or 1"
                                     : ", here and in the rest of this file"));
        break;
    }
  }
  habits_.clear();
}

}  // namespace kinecue::detail
