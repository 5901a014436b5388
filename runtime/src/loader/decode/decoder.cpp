// The decoder's messages. Its scalars are in decode_scalars.cpp.
#include "loader/decode/decoder.hpp"

#include <algorithm>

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

void Decoder::note(Spelling spelling, const Node& node, std::string_view canonical) {
  // A spreadsheet is written for people to read, so any spelling is fine there.
  if (traits_of(tree_.format).is_table) return;
  FirstUse& first = spellings_.try_emplace(spelling, FirstUse{node, canonical}).first->second;
  if (node.offset() < first.node.offset()) first = {node, canonical};
}

void Decoder::note_spelling(const Node& node, std::string_view canonical) {
  if (node.text() != canonical) note({Spelling::Kind::word, node.text()}, node, canonical);
}

void Decoder::note_quotes(const Node& node) {
  if (node.is_quoted()) note({Spelling::Kind::quotes, subject_}, node, node.text());
}

void Decoder::finish() {
  for (const auto& [spelling, use] : spellings_) {
    const std::string canonical = clipped(use.canonical);
    if (spelling.kind == Spelling::Kind::word) {
      warn(Code::spelling, use.node, quote(clipped(spelling.written)) + " is read as " + quote(canonical),
           "write " + quote(canonical) + ", here and in the rest of this file");
    } else {
      warn(Code::spelling, use.node, "the text \"" + canonical + "\" is read as " + canonical,
           "leave out the quotes, here and in the rest of this file");
    }
  }
  spellings_.clear();
}

std::string_view Decoder::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(texts_->allocate(text.size(), 1));
  std::ranges::copy(text, copy);
  return {copy, text.size()};
}

}  // namespace kinecue::detail
