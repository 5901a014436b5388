#include "loader/tables/guesses.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "defs/effect_fields.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/decode/record.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/discovery.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/header.hpp"
#include "loader/tables/tree_sheet.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t rows_that_may_be_the_header = 20;

struct Synonyms {
  std::string_view ours;
  /// As `fold_spelling` gives them, the likeliest first. A `*` matches any text.
  std::string_view theirs;
};

constexpr std::array<Synonyms, 4> effect_synonyms = {{
    {"id", "id key $key effectid fxid vfxid rowname 编号 番号 dataid name *id"},
    {"file_path",
     "filepath path res *prefab* *fx*path* *effect*path* *niagara* *path* *asset* *resource* *resname *file* *res *url "
     "资源* 路径 effectname *effect *fx *particle*"},
    {"duration",
     "duration life lifetime livetime *duration* *life* time timems activetime playtime *seconds 时长 持续时间"},
    {"description", "description desc comment note notes remark 备注 描述 说明 *desc*"},
}};

constexpr std::array<Synonyms, 9> transition_synonyms = {{
    {"from", "from state fromstate currentstate current source sourcestate src"},
    {"to", "to next tostate nextstate newstate target targetstate dest destination dst"},
    {"event", "event trigger input on signal"},
    {"if", "if guard condition cond"},
    {"after", "after timeout delay"},
    {"do", "do"},
    {"call", "call action actions"},
    {"emit", "emit output"},
    {"description", "description desc comment note notes"},
}};

bool is_identifier(std::string_view text) {
  const auto is_letter = [](char letter) {
    return (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') || letter == '_';
  };
  return !text.empty() && is_letter(text.front()) &&
         std::ranges::all_of(text, [&](char letter) { return is_letter(letter) || is_digit(letter) || letter == ' '; });
}

/// `LiveTime` and `Live time` give `live_time`.
std::string snake_case(std::string_view text) {
  std::string name;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool is_word_letter =
        is_identifier({&letter, 1}) || is_digit(letter) || static_cast<unsigned char>(letter) > 0x7f;
    const bool starts_word = lower_case(letter) != letter && at > 0 && lower_case(text[at - 1]) == text[at - 1];
    if ((starts_word || !is_word_letter) && !name.empty() && !name.ends_with('_')) name += '_';
    if (is_word_letter && (letter != '_' || !name.ends_with('_'))) name += lower_case(letter);
  }
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

/// One of their columns, with its cells in the rows of data.
struct Candidate {
  const SheetCell* heading;
  std::vector<Node> values = {};
  ColumnGuess guess = {};

  bool all_are(const auto& holds) const { return !values.empty() && std::ranges::all_of(values, holds); }

  std::string_view type() const {
    if (all_are([](const Node& value) { return read_integer(value.text()).has_value(); })) return "int";
    if (all_are(Decoder::is_number)) return "float";
    if (all_are([](const Node& value) { return is_boolean_word(value.text()); })) return "bool";
    const auto is_vector = [](const Node& value) {
      if (value.is_list()) return value.items().size() == 3 && std::ranges::all_of(value.items(), &Node::is_number);
      const std::vector<std::string_view> parts = split_vector(value).parts;
      const auto is_number = [&](std::string_view part) { return Decoder::is_number(value.with_text(part)); };
      return parts.size() == 3 && std::ranges::all_of(parts, is_number);
    };
    if (all_are(is_vector)) return "vec3";
    if (all_are([](const Node& value) { return value.text().starts_with('#') && parse_color(value.text()); }))
      return "color";
    // What is left undeclared keeps a list or a map as it is.
    return values.empty() || all_are([](const Node& value) { return value.is_scalar(); }) ? "string" : "";
  }

  /// The heading names it, or else the size of the numbers hints at it.
  TimeUnit unit() const {
    const std::string name = "_" + snake_case(guess.theirs) + "_";
    const auto has_word = [&](std::string_view words) {
      return std::ranges::any_of(split(words, " "),
                                 [&](std::string_view word) { return name.find(word) != name.npos; });
    };
    const auto is_long = [](const Node& value) { return read_number(value.text()) >= 100; };
    const std::ptrdiff_t long_ones = std::ranges::count_if(values, is_long);
    if (has_word("_ms_ _msec _milli 毫秒")) return TimeUnit::milliseconds;
    if (has_word("_frame _tick 帧")) return TimeUnit::frames;
    if (has_word("_s_ _sec 秒")) return long_ones != 0 ? TimeUnit::long_seconds : TimeUnit::seconds;
    return 2 * long_ones > std::ssize(values) ? TimeUnit::milliseconds : TimeUnit::seconds;
  }

  /// Whether our column of this name would load these cells without an error.
  bool fits(std::string_view ours) const {
    const auto is_count = [](const Node& value) { return read_integer(value.text()).value_or(-1) >= 0; };
    const auto is_length = [](const Node& value) { return Decoder::is_time(value) && !value.text().starts_with('-'); };
    if (ours == "duration" || ours == "linger" || ours == "cooldown") return std::ranges::all_of(values, is_length);
    if (ours == "repeat_count" || ours == "priority" || ours == "res_type") return all_are(is_count);
    // Larger ones are percentages or sizes.
    if (ours == "scale") return all_are([](const Node& value) { return read_number(value.text()).value_or(20) < 20; });
    if (ours == "offset") return type() == "vec3";
    if (ours == "loop") {
      return all_are([](const Node& value) {
        return is_boolean_word(value.text()) || value.text() == "0" || value.text() == "1";
      });
    }
    if (ours == "file_path") return type() == "string" && !values.empty();
    return ours == "id" || ours == "description";
  }
};

/// The first row after the captions and types that lie under the header.
const Sheet::Row* find_first_data(const Sheet& sheet, const Sheet::Row* header, bool& is_default) {
  const Sheet::Row* const end = sheet.rows.data() + sheet.rows.size();
  const auto has_number = [&](const Sheet::Row& row) {
    return std::ranges::any_of(sheet.cells_of(row),
                               [](const SheetCell& cell) { return Decoder::is_number(cell.value); });
  };
  const auto is_of_types = [&](const Sheet::Row& row) {
    const auto is_type = [](const SheetCell& cell) { return is_type_name(cell.value.text()); };
    return 2 * static_cast<std::size_t>(std::ranges::count_if(sheet.cells_of(row), is_type)) > row.size;
  };
  const Sheet::Row* const last_caption = header + std::min<std::ptrdiff_t>(end - header, 7);
  const bool has_numbers = std::any_of(header + 1, last_caption, has_number);
  const Sheet::Row* row = header + 1;
  for (; header->number != 0 && row != end && row < last_caption; ++row) {
    if (starts_with_hash(sheet.cells_of(*row))) continue;
    if (has_numbers ? has_number(*row) : !is_of_types(*row)) break;
    is_default = is_default && row == header + 1 && is_of_types(*row);
  }
  return row;
}

/// Gives each of our names to the likeliest column that is still free. False if one of the first two finds none.
bool assign(std::span<const Synonyms> all, std::vector<Candidate>& candidates, bool must_fit) {
  std::size_t assigned = 0;
  for (const Synonyms& synonyms : all) {
    const auto take = [&](std::string_view pattern) {
      const auto found = std::ranges::find_if(candidates, [&](const Candidate& each) {
        const std::string name = fold_spelling(each.guess.theirs);
        const auto is_in_name = [&](std::string_view word) { return name.find(word) != name.npos; };
        const bool is_other_thing =
            std::ranges::any_of(split("icon sound audio sfx delay start wait fade", " "), is_in_name);
        return each.guess.ours.empty() && fits_pattern(name, pattern) &&
               (!must_fit || (each.fits(synonyms.ours) && !is_other_thing));
      });
      if (found != candidates.end()) found->guess.ours = synonyms.ours;
      return found != candidates.end();
    };
    bool is_found = std::ranges::any_of(split(synonyms.theirs, " "), take);
    // Most tables start with their key, whatever they call it.
    if (!is_found && synonyms.ours == "id" && !candidates.empty()) {
      is_found = take(fold_spelling(candidates.front().guess.theirs));
    }
    if (is_found && &synonyms < all.data() + 2) ++assigned;
  }
  return assigned == 2;
}

void name_the_rest(std::vector<Candidate>& candidates) {
  std::unordered_set<std::string> taken;
  for (const Candidate& candidate : candidates) taken.insert(fold_spelling(candidate.guess.ours));
  const FieldList& built_in = field_list<EffectFields>();
  for (Candidate& candidate : candidates) {
    ColumnGuess& guess = candidate.guess;
    if (guess.ours.empty()) {
      const std::optional<std::size_t> field = built_in.find(guess.theirs);
      const bool is_ours =
          field && candidate.fits(built_in.names[*field]) && !taken.contains(fold_spelling(guess.theirs));
      guess.ours = is_ours ? std::string(built_in.names[*field]) : snake_case(guess.theirs);
      if (!is_ours && (built_in.find(guess.ours) || guess.ours == "extends")) guess.ours.insert(0, "own_");
      if (check_letters(guess.ours, NameKind::column) || !taken.insert(fold_spelling(guess.ours)).second) {
        guess.ours = "column_" + lower_case(column_letters(candidate.heading->column));
      }
      if (!is_ours) guess.type = candidate.type();
    }
    if (guess.ours == "duration" || guess.ours == "linger" || guess.ours == "cooldown") guess.unit = candidate.unit();
  }
}

struct Way {
  std::string steps;
  std::size_t cells = 0;
};

/// Tries each step from these values on, and keeps the way whose rows have the most scalars.
void explore(const std::vector<Node>& reached, const std::string& steps, std::size_t depth, Way& best) {
  constexpr std::size_t deepest = 4;
  constexpr std::size_t most_steps_tried = 8;
  std::vector<Node> children;
  std::size_t cells = 0;
  for (const Node& node : reached) {
    children.insert(children.end(), node.items().begin(), node.items().end());
    for (const Member& member : node.members()) {
      children.push_back(member.value);
      cells += member.value.is_scalar() ? 1 : 0;
    }
  }
  const bool has_star = steps.find('*') != steps.npos;
  if (has_star && cells > best.cells) best = {steps, cells};
  // Maps that have values of their own are the rows, whatever lies within them.
  if (has_star && cells >= reached.size()) return;
  if (depth == deepest || children.empty()) return;
  const auto go = [&](std::string_view step) {
    std::vector<Node> next;
    for (const Node& node : reached) {
      const Node* child = child_of(node, step);
      if (child != nullptr && !child->is_scalar()) next.push_back(*child);
    }
    explore(next, steps + "." + std::string(step), depth + 1, best);
  };
  // Of two ways that reach as much, the one that is tried first stays, so a key comes before the `*`.
  const Node& first = reached.front();
  for (std::size_t index = 0; has_star && first.items().size() == 2 && index < 2; ++index) go(std::to_string(index));
  std::size_t tried = 0;
  for (const Member& member : first.members()) {
    const bool can_be_named = member.key.text().find_first_of(".*") == std::string_view::npos;
    if (!member.value.is_scalar() && can_be_named && tried++ < most_steps_tried) go(member.key.text());
  }
  // One table among several is a better guess than all of them in one.
  const bool holds_lists =
      std::ranges::any_of(first.members(), [](const Member& each) { return each.value.is_list(); });
  std::erase_if(children, [](const Node& child) { return child.is_scalar(); });
  if (!has_star && !holds_lists) explore(children, steps + ".*", depth + 1, best);
}

}  // namespace

std::size_t rank_as_header(std::span<const SheetCell> cells, std::size_t row) {
  if (row >= rows_that_may_be_the_header) return 0;
  std::unordered_set<std::string_view> seen;
  std::size_t score = 0;
  for (const SheetCell& cell : cells) {
    const std::string_view text = cell.value.text();
    // A number or a path marks a row of data, though a first row may number its columns.
    const bool is_data = Decoder::is_number(cell.value) || (text.find('/') != text.npos && text.find('.') != text.npos);
    if (is_data && row != 0) return 0;
    if (text.starts_with('#') || is_data || !seen.insert(text).second) continue;
    score += is_type_name(text) ? 1 : is_identifier(text) ? 3 : 2;
    if (is_spelling_of(text, "id")) score += 2;
  }
  return score;
}

TableGuess guess_table(const Sheet& sheet) {
  TableGuess table;
  const Sheet::Row* header = nullptr;
  std::size_t best = 0;
  for (const Sheet::Row& row : std::span(sheet.rows).first(std::min(sheet.rows.size(), rows_that_may_be_the_header))) {
    const std::size_t rank =
        row.number == 0 ? SIZE_MAX
                        : rank_as_header(sheet.cells_of(row), static_cast<std::size_t>(&row - sheet.rows.data()));
    if (rank > best) header = &row;
    best = std::max(best, rank);
  }
  if (header == nullptr) return table;

  std::vector<Candidate> candidates;
  std::unordered_map<std::uint32_t, std::size_t> by_column;
  std::unordered_set<std::string_view> seen;
  for (const SheetCell& heading : sheet.cells_of(*header)) {
    const bool is_mark = heading.value.text().starts_with("##") || heading.value.text() == "#";
    if (is_mark || !seen.insert(heading.value.text()).second) continue;
    by_column[heading.column] = candidates.size();
    candidates.push_back({&heading, {}, {heading.value.text(), {}}});
  }
  bool is_default = true;
  const Sheet::Row* first = find_first_data(sheet, header, is_default);
  const Sheet::Row* const end = sheet.rows.data() + sheet.rows.size();
  if (!is_default && first != end) table.first_row = first->number;
  for (const Sheet::Row& row : std::span(first, end)) {
    if (header->number != 0 && starts_with_hash(sheet.cells_of(row))) continue;
    for (const SheetCell& cell : sheet.cells_of(row)) {
      if (const auto found = by_column.find(cell.column); found != by_column.end())
        candidates[found->second].values.push_back(cell.value);
    }
  }

  if (assign(transition_synonyms, candidates, false)) {
    table.kind = TableGuess::Kind::transitions;
  } else {
    for (Candidate& candidate : candidates) candidate.guess.ours.clear();
    if (assign(effect_synonyms, candidates, true)) table.kind = TableGuess::Kind::effects;
    name_the_rest(candidates);
  }
  for (Candidate& candidate : candidates) {
    if (!candidate.values.empty()) candidate.guess.sample = candidate.values.front().text();
    table.columns.push_back(std::move(candidate.guess));
  }
  return table;
}

std::string guess_way_to_rows(const Node& root) {
  Way best;
  explore({root}, "", 0, best);
  std::string_view way = text_from(best.steps, 1);
  // A way may as well end at what holds the rows.
  if (way.ends_with('*')) way.remove_suffix(std::min<std::size_t>(way.size(), 2));
  return std::string(way);
}

}  // namespace kinecue::detail
