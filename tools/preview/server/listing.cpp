#include "preview/server/listing.hpp"

#include <algorithm>
#include <initializer_list>
#include <sstream>

#include "library/tables.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_diagnostics = 100;
constexpr std::size_t most_words = 8;

void append_lowered(std::string& lowered, std::string_view text) {
  const std::size_t first = lowered.size();
  lowered.append(text).push_back(' ');
  // By pointer: this is the whole cost of a search, and the file is not optimised.
  for (char* letter = lowered.data() + first; *letter != '\0'; ++letter) {
    if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
  }
}

/// Counts the matches of each kind, and tells which of them the page has asked for.
class Search {
 public:
  explicit Search(const Request& request)
      : kind_(request.text("kind")),
        chosen_kind_(request.text("chosen_kind")),
        chosen_(request.text("chosen")),
        offset_(request.count("offset", Request::furthest_row)),
        limit_(request.count("limit", Request::most_rows)) {
    append_lowered(text_, request.text("query"));
    std::istringstream query(text_);
    for (std::string word; words_.size() < most_words && query >> word;) words_.push_back(word);
  }

  bool matches(std::initializer_list<std::string_view> texts) {
    if (words_.empty()) return true;
    text_.clear();
    for (const std::string_view text : texts) append_lowered(text_, text);
    return std::ranges::all_of(words_, [&](const std::string& word) { return text_.find(word) != std::string::npos; });
  }

  /// `describe(index)` is called for the matches on the page.
  template <class Matches, class Describe>
  void look_through(const char* kind, const detail::Scope& names, std::size_t size, const Matches& is_match,
                    const Describe& describe) {
    const bool is_listed = kind_.empty() || kind_ == kind;
    const std::uint32_t chosen = is_listed && chosen_kind_ == kind ? names.find(chosen_) : detail::none;
    std::size_t found = 0;
    for (std::uint32_t index = 0; index < size; ++index) {
      if (!is_match(index)) continue;
      ++found;
      if (index == chosen) place_ = total_;
      if (!is_listed || total_++ < offset_ || items_.size() == limit_) continue;
      items_.emplace_back(describe(index))["kind"] = kind;
    }
    counts_[kind] = found;
  }

  Json result() const { return {{"total", total_}, {"counts", counts_}, {"items", items_}, {"place", place_}}; }

 private:
  std::string_view kind_;
  std::string_view chosen_kind_;
  std::string_view chosen_;
  std::size_t offset_;
  std::size_t limit_;
  std::vector<std::string> words_;
  std::string text_;
  std::size_t total_ = 0;
  Json place_;
  Json counts_;
  Json items_ = Json::array();
};

Json describe_effect(const detail::EffectTable& table, std::uint32_t index) {
  const detail::EffectDef& row = table[index];
  const detail::GroupDef* group = table.group(index);
  return {{"name", row.name.empty() ? row.id.text : row.name.text},
          {"description", row.description},
          {"id", row.id.text},
          {"file_path", row.file_path.text},
          {"tween", row.tween.text},
          {"loop", row.loop},
          {"duration", row.duration ? Json(detail::to_seconds(*row.duration)) : Json()},
          {"repeat_count", row.repeat_count},
          {"max_count", row.max_count},
          {"group", row.group.text},
          {"group_max_count", group != nullptr ? group->max_count : 0}};
}

Json describe_place(const Location& location, const std::string& message) {
  return {{"message", message},
          {"file", location.file},
          {"line", location.line},
          {"column", location.column},
          {"length", location.length},
          {"excerpt", location.excerpt},
          {"excerpt_column", location.excerpt_column}};
}

Json describe_diagnostic(const Diagnostic& diagnostic) {
  Json json = describe_place(diagnostic.location, diagnostic.message);
  json["severity"] = diagnostic.severity == Severity::error ? "error" : "warning";
  json["code"] = diagnostic.code;
  json["hint"] = diagnostic.hint;
  Json& others = json["related"] = Json::array();
  for (const Diagnostic::Related& related : diagnostic.related) {
    others.push_back(describe_place(related.location, related.message));
  }
  return json;
}

}  // namespace

Json search(const Library& library, const Request& request) {
  const detail::Tables& tables = detail::Tables::of(library);
  const detail::Definitions& all = *tables.definitions;
  Search found(request);
  found.look_through(
      "tween", tables.catalog.tweens, all.tweens.size(),
      [&](std::uint32_t at) {
        return found.matches({all.tweens[at].name.text, all.tweens[at].step.description});
      },
      [&](std::uint32_t at) -> Json {
        const detail::Ticks duration = tables.tweens[at].duration;
        return {{"name", all.tweens[at].name.text},
                {"description", all.tweens[at].step.description},
                {"loop", duration >= detail::never},
                {"duration", detail::to_seconds(duration)}};
      });
  found.look_through(
      "machine", tables.catalog.machines, all.machines.size(),
      [&](std::uint32_t at) {
        return found.matches({all.machines[at].root.name.text, all.machines[at].root.description});
      },
      [&](std::uint32_t at) -> Json {
        return {{"name", all.machines[at].root.name.text},
                {"description", all.machines[at].root.description},
                {"states", tables.charts[at].states.size() - 1}};
      });
  found.look_through(
      "effect", tables.catalog.effects, all.effects.size(),
      [&](std::uint32_t at) {
        const detail::EffectDef& row = all.effects[at];
        return found.matches({row.id.text, row.name.text, row.file_path.text, row.group.text, row.description});
      },
      [&](std::uint32_t at) { return describe_effect(tables.effects, at); });
  return found.result();
}

Json find_effect(const Library& library, std::string_view name) {
  const detail::EffectTable& table = detail::Tables::of(library).effects;
  const std::uint32_t index = table.find(name);
  if (index == detail::none) throw Refusal(Refusal::not_found, "there is no effect named " + detail::quote(name));
  return {{"index", index}, {"row", describe_effect(table, index)}};
}

Json list_diagnostics(std::span<const Diagnostic> diagnostics) {
  Json listed = Json::array();
  for (const Severity severity : {Severity::error, Severity::warning}) {
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity == severity && listed.size() < most_diagnostics) {
        listed.push_back(describe_diagnostic(diagnostic));
      }
    }
  }
  return listed;
}

}  // namespace kinecue::previewer
