#include "loader/read/yaml_pieces.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "loader/read/readers.hpp"
#include "loader/read/text.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {
namespace {

/// Whole lines of the file.
struct Piece {
  /// Such as "tweens:\n", with the comments that follow it. Empty for an entry at the top.
  std::string_view heading;
  std::string_view entry;

  std::string text() const { return std::string(heading).append(entry); }
};

bool is_plain_letter(char letter) {
  const char lower = lower_case(letter);
  return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || lower == '_';
}

bool is_list_item(std::string_view line) { return line == "-" || line.starts_with("- "); }

/// Whether the line, without its indentation, starts an item or a key that needs nothing before it.
bool starts_entry(std::string_view line) {
  return is_list_item(line) || is_plain_letter(line.front()) || is_one_of(line.front(), "\"'") ||
         static_cast<unsigned char>(line.front()) >= 0x80;
}

bool is_heading(std::string_view line) {
  const auto colon = static_cast<std::size_t>(std::ranges::find_if_not(line, is_plain_letter) - line.begin());
  const std::size_t rest = skip(line, colon + 1, " ");
  return colon != 0 && char_at(line, colon) == ':' && (rest == line.size() || (rest > colon + 1 && line[rest] == '#'));
}

/// Empty if the text is not laid out in blocks.
std::vector<Piece> cut_into_pieces(std::string_view text) {
  std::vector<Piece> pieces;
  bool follows_heading = false;
  std::size_t entry_indent = 0;
  const auto start_piece = [&](std::size_t at, std::string_view heading) {
    if (!pieces.empty()) pieces.back().entry.remove_suffix(text.size() - at);
    pieces.push_back({heading, text.substr(at)});
  };
  for (std::size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
    const std::size_t indent = skip(text, at, " ") - at;
    const std::string_view line = text.substr(at + indent, line_end(text, at) - at - indent);
    if (line.empty() || line.front() == '#' || (at == 0 && indent == 0 && line == "---")) continue;
    const std::string_view heading = pieces.empty() ? std::string_view() : pieces.back().heading;
    const bool may_be_in_section = indent != 0 || is_list_item(line);
    if (std::exchange(follows_heading, false) && may_be_in_section && starts_entry(line)) {
      const std::string_view top = pieces.back().entry;
      pieces.back() = {top.substr(0, top.size() - (text.size() - at)), text.substr(at)};
      entry_indent = indent;
    } else if (!heading.empty() && indent == entry_indent && may_be_in_section && starts_entry(line)) {
      start_piece(at, heading);
    } else if (indent == 0 && starts_entry(line)) {
      start_piece(at, {});
      follows_heading = is_heading(line);
    } else if (indent == 0 || pieces.empty()) {
      return {};
    }
  }
  return pieces;
}

/// The list or map that holds a piece's entry, or a null node.
Node entries_of(const Node& root, const Piece& piece) {
  if (piece.heading.empty()) return root.is_scalar() ? Node() : root;
  return root.members().size() == 1 && !root.members()[0].value.is_scalar() ? root.members()[0].value : Node();
}

/// Puts the values of pieces into one tree, at their places in the whole file.
class Joiner {
 public:
  Joiner(std::string_view text, Tree& tree, Report& report) : text_(text), builder_(tree, report) {}

  /// False if it does not fit what came before, as an item does not among keys.
  bool add(const Piece& piece, std::string_view piece_text, const Node& root) {
    const bool goes_on = !piece.heading.empty() && piece.heading.data() == piece_.heading.data();
    piece_ = piece;
    piece_text_ = piece_text;
    const Node entries = entries_of(root, piece);
    if (entries.is_null()) return false;
    if (!goes_on && builder_.depth() == 2) builder_.close();
    if (builder_.depth() == 0) open(root);
    if (!goes_on && !piece.heading.empty()) {
      if (!builder_.in_map()) return false;
      copy(root.members()[0].key);
      open(entries);
    }
    if (builder_.in_map() != entries.is_map()) return false;
    copy_children(entries);
    return true;
  }

  void finish() {
    while (builder_.depth() != 0) builder_.close();
    builder_.finish();
  }

 private:
  std::size_t offset_in_file(std::size_t offset) const {
    const bool is_in_heading = offset < piece_.heading.size();
    const char* at = is_in_heading ? &piece_.heading[offset] : piece_.entry.data() + (offset - piece_.heading.size());
    return static_cast<std::size_t>(at - text_.data());
  }

  /// It cannot pass the limit on nesting, since the piece did not.
  void open(const Node& node) {
    static_cast<void>(builder_.open(node.kind(), static_cast<std::uint32_t>(offset_in_file(node.offset()))));
  }

  void copy_children(const Node& node) {
    for (const Node& item : node.items()) copy(item);
    for (const Member& member : node.members()) {
      copy(member.key);
      copy(member.value);
    }
  }

  void copy(const Node& node) {
    if (!node.is_scalar()) {
      open(node);
      copy_children(node);
      builder_.close();
      return;
    }
    const std::string_view own = node.text();
    const bool is_borrowed = std::less_equal()(piece_text_.data(), own.data()) &&
                             std::less()(own.data(), piece_text_.data() + piece_text_.size());
    const std::string_view text =
        is_borrowed
            ? text_.substr(offset_in_file(static_cast<std::size_t>(own.data() - piece_text_.data())), own.size())
            : builder_.keep(own);
    builder_.add({node.kind(), text, builder_.place(offset_in_file(node.offset())), node.style()});
  }

  std::string_view text_;
  TreeBuilder builder_;
  Piece piece_;
  std::string_view piece_text_;
};

/// Whether an anchor may be written here. An `&&` is none.
bool may_have_anchor(std::string_view text) {
  for (std::size_t at = text.find('&'); at != text.npos; at = text.find('&', skip(text, at, "&"))) {
    if (!text.substr(at).starts_with("&& ")) return true;
  }
  return false;
}

/// Reports the fault that stops the parser at or after this piece, without the wait for all that comes before it: those
/// lines are left empty. False if there is no such fault.
bool report_fault_from(const Piece& first, std::string_view text, Tree& tree, Report& report) {
  const std::string_view before = text.substr(0, static_cast<std::size_t>(first.entry.data() - text.data()));
  if (may_have_anchor(before)) return false;
  const auto lines = [](std::string_view part) { return static_cast<std::size_t>(std::ranges::count(part, '\n')); };
  std::string rest;
  if (!first.heading.empty()) rest.append(lines({text.data(), first.heading.data()}), '\n').append(first.heading);
  rest.append(lines(before) - lines(rest), '\n');
  const std::size_t start = rest.size();
  rest += text.substr(before.size());

  Tree unused{.file = tree.file};
  Report found;
  TreeBuilder builder(unused, found);
  read_yaml(rest, builder);
  if (!unused.root.is_null() || found.problems().size() != 1) return false;
  const Problem& fault = found.problems().front();
  // A fault in the first piece may have been explained by what it no longer follows.
  if (fault.place.offset < start + first.entry.size() || !fault.related.empty()) return false;
  TreeBuilder(tree, report).fail(fault.code, fault.place.offset - start + before.size(), fault.message, fault.hint);
  return true;
}

}  // namespace

const YamlPieces::Parsed::value_type& YamlPieces::parse(std::string text) {
  const auto [found, is_new] = parsed_.try_emplace(std::move(text));
  Tree& tree = found->second;
  if (is_new) {
    Report report;
    TreeBuilder builder(tree, report);
    read_yaml(found->first, builder);
    // The limit on what aliases add is for a whole file.
    if (!report.problems().empty() || count_values(tree.root) > found->first.size()) tree.root = {};
  }
  return *found;
}

bool YamlPieces::read(std::string_view text, Tree& tree, Report& report) {
  const std::vector<Piece> pieces = cut_into_pieces(text);
  // Each keystroke leaves an outdated piece behind.
  if (constexpr std::size_t most_outdated = 32; parsed_.size() > pieces.size() + most_outdated && !pieces.empty()) {
    Parsed current;
    for (const Piece& piece : pieces) current.insert(parsed_.extract(piece.text()));
    parsed_.swap(current);
  }
  Tree joined{.file = tree.file, .format = tree.format, .scanned = tree.scanned};
  Report repeats;
  Joiner joiner(text, joined, repeats);
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    const auto& [piece_text, parsed] = parse(piece.text());
    if (!joiner.add(piece, piece_text, parsed.root)) {
      joiner.finish();
      return index != 0 && repeats.problems().empty() && report_fault_from(pieces[index - 1], text, tree, report);
    }
  }
  if (pieces.empty()) return false;
  joiner.finish();
  report.append(repeats);
  tree = std::move(joined);
  return true;
}

}  // namespace kinecue::detail
