#include "loader/tooling/script_scope.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "loader/inspect/mentions.hpp"
#include "loader/read/scalars.hpp"
#include "loader/wording/scalar_cursor.hpp"

namespace kinecue::detail::script {
namespace {

std::string no_such(std::string_view noun, std::string_view name) {
  return "there is no " + std::string(noun) + " named " + quote(name);
}

/// Empty if the state has no `use`, or is unknown.
std::string_view machine_used_by(const Tables& tables, std::string_view machine, std::string_view state) {
  const machines::Chart* chart = tables.charts.find(machine);
  const machines::StateId id = chart != nullptr ? chart->find_state(state) : machines::no_state;
  return id != machines::no_state ? std::string_view(chart->states[id].def->use.text) : std::string_view();
}

}  // namespace

ScriptScope::ScriptScope(const Sources& sources, const Tree& tree, Report& problems, const Library& library)
    : report(problems),
      decoder(problems, *tree.arena),
      sources_(sources),
      tables_(&Tables::of(library)),
      locator_(sources) {}

std::span<const Member> ScriptScope::members(const Node& node) {
  if (!node.is_map() && !node.is_null()) decoder.wrong_type(node, "a map");
  return node.members();
}

std::string ScriptScope::text(const Node& node) {
  const std::optional<std::string_view> found = decoder.text(node);
  if (found && found->empty()) decoder.wrong_type(node, "a name");
  return std::string(found.value_or(""));
}

std::string ScriptScope::target(const Node& node) {
  const auto handle = handles.find(node.text());
  if (handle != handles.end() && handle->second.kind == HandleKind::effect) return handle->first;
  return one_of(node, "target", targets, "list it under 'targets'");
}

std::string ScriptScope::defined(const Node& node, Kind kind) {
  const Catalog& catalog = tables().catalog;
  const Scope& known = kind == Kind::tween     ? catalog.tweens
                       : kind == Kind::machine ? catalog.machines
                                               : catalog.host_guards;
  std::string name = text(node);
  mention(kind, node);
  if (!name.empty() && known.find(name) == none) report_unknown(node, node.text(), noun_for(kind), known);
  return name;
}

void ScriptScope::report_unknown(const Node& node, std::string_view part, std::string_view noun,
                                 std::span<const std::string_view> known, std::string advice) {
  const std::optional<std::size_t> nearest = nearest_word(part, known);
  report_part(Code::unknown_name, node, part, no_such(noun, part),
              nearest ? did_you_mean(known[*nearest]) : std::move(advice));
}

void ScriptScope::report_unknown(const Node& node, std::string_view part, std::string_view noun, const Scope& known) {
  if (!has_failed_reload) report_unknown(node, part, noun, known.names());
}

void ScriptScope::report_part(Code code, const Node& node, std::string_view part, std::string message,
                              std::string hint) {
  Problem& problem = decoder.error(code, node, std::move(message), std::move(hint));
  if (part.size() == node.text().size()) return;
  problem.value_text = std::make_shared<const std::string>(node.text());
  problem.part = std::string_view(*problem.value_text)
                     .substr(static_cast<std::size_t>(part.data() - node.text().data()), part.size());
}

void ScriptScope::mention(Kind kind, const Node& node, std::string_view part, Owner owner) {
  const bool may_be_copied = kind == Kind::state || kind == Kind::variable;
  for (std::size_t slash = part.find(copy_separator); may_be_copied && slash != part.npos && !owner.name.empty();
       slash = part.find(copy_separator)) {
    add_mention(Kind::state, node, part.substr(0, slash), owner);
    owner.name = machine_used_by(tables(), owner.name, part.substr(0, slash));
    part.remove_prefix(slash + 1);
  }
  add_mention(kind, node, part, owner);
}

void ScriptScope::mention_property(const Node& node, std::string_view part) {
  const std::string_view name = part.substr(0, part.find('.'));
  if (std::ranges::count(built_in_property_names, name) == 0) add_mention(Kind::property, node, name, {});
}

void ScriptScope::add_mention(Kind kind, const Node& node, std::string_view part, Owner owner) {
  if (part.empty()) return;
  const Sources::Source& source = sources_[node.place().file];
  const std::string_view written = ScalarCursor(source.text, source.format, node.offset(), node.text()).find(part);
  // The id `007` is the effect `7`.
  const auto id = kind == Kind::effect ? read_integer(part) : std::nullopt;
  mentions_.push_back({kind, id ? std::to_string(*id) : std::string(part), std::string(owner.name), owner.kind,
                       locator_.locate(node.place().file, written)});
}

Data ScriptScope::place_of(const Node& node) {
  places_.push_back(locator_.locate(node.place()));
  return data_of(static_cast<double>(places_.size() - 1));
}

void ScriptScope::give_places(tooling::Script& script) {
  std::ranges::stable_sort(mentions_, {}, [](const tooling::Script::Mention& mention) {
    return std::pair(mention.location.line, mention.location.column);
  });
  script.mentions = std::move(mentions_);
  script.places = std::move(places_);
}

}  // namespace kinecue::detail::script
