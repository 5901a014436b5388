#include "preview/server/chart.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "cli/text.hpp"
#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_states = 500;

/// `room` is how many more states may be described.
Json describe_state(const inspect::Node& state, std::size_t& room) {
  Json json = {{"name", state.key},
               {"description", state["description"].text},
               {"type", state["type"] ? state["type"].text : "normal"},
               {"use", state["use"].text},
               {"enter", words_for_actions(state["enter"])},
               {"exit", words_for_actions(state["exit"])}};
  Json& owned = json["owned"] = Json::array();
  for (const char* verb : {"play", "spawn"}) {
    for (const inspect::Node& action : state[verb].children) owned.push_back(action[verb].text);
  }
  Json& children = json["states"] = Json::array();
  for (const inspect::Node& child : state["states"].children) {
    if (room == 0) break;
    --room;
    children.push_back(describe_state(child, room));
  }
  return json;
}

void note_uses(const inspect::Node& state, std::map<std::string, std::string>& used) {
  if (state["use"]) used[state.key] = state["use"].text;
  for (const inspect::Node& child : state["states"].children) note_uses(child, used);
}

inspect::MachineInfo find_machine(const Library& library, std::string_view name) {
  std::optional<inspect::MachineInfo> found = inspect::machine(library, name);
  if (!found) throw Refusal::unknown("machine", name);
  return std::move(*found);
}

/// As many as a call may name.
std::vector<std::string_view> first_texts(std::span<const Name> names) {
  std::vector<std::string_view> texts;
  for (const Name name : names.first(std::min(names.size(), Request::most_rows))) texts.push_back(name.text());
  return texts;
}

std::vector<std::string_view> sorted(std::vector<std::string_view> texts) {
  std::ranges::sort(texts);
  return texts;
}

}  // namespace

std::string words_for_sources(const inspect::Node& row) {
  return cli::join(row["from"].children, [&](const inspect::Node& state) {
    return state.text == "any" && row["copied_into"] ? "any in " + row["copied_into"].text : state.text;
  });
}

std::string words_for_trigger(const inspect::Node& row) {
  return row["after"] ? "after " + words_for_delay(row["after"]) : words_for_names(row["event"]);
}

std::string words_for_move(const inspect::Node& row) {
  return words_for_sources(row) + (row["to"] ? " → " + words_for_names(row["to"]) : "");
}

Json describe_row(const inspect::Node& row) {
  return {{"from", words_for_sources(row)},
          {"event", words_for_trigger(row)},
          {"guard", row["if"].text},
          {"cooldown", row["cooldown"] ? "cooldown " + words_for_delay(row["cooldown"]) : ""},
          {"to", words_for_names(row["to"])},
          {"actions", words_for_actions(row["do"])},
          {"description", row["description"].text}};
}

Chart::Chart(const Library& library, std::string_view name)
    : info_(find_machine(library, name)), data_(inspect::expanded_machine(library, name)) {
  std::map<std::string, std::string> used = {{"", data_.key}};
  note_uses(data_, used);
  std::map<std::string_view, std::size_t> counts;
  for (const inspect::Node& row : rows()) {
    for (const inspect::Node& event : row["event"].children) {
      std::string_view pattern = event.text;
      if (pattern.ends_with('*')) pattern.remove_suffix(std::min<std::size_t>(pattern.size(), 2));
      waiting_[std::string(pattern)].push_back(sources_.size());
    }
    const std::string& copy = row["copied_into"].text;
    sources_.emplace_back(used[copy], counts[copy]++);
  }
}

std::vector<std::size_t> Chart::rows_waiting_for(std::string_view event) const {
  std::set<std::size_t> found;
  while (true) {
    if (const auto rows = waiting_.find(event); rows != waiting_.end())
      found.insert(rows->second.begin(), rows->second.end());
    if (event.empty()) return {found.begin(), found.end()};
    const std::size_t dot = event.rfind('.');
    event = event.substr(0, dot == event.npos ? 0 : dot);
  }
}

const inspect::MachineInfo::DeclaredEvent* Chart::declaration_of(Name event) const {
  if (!info_.declared_events) return nullptr;
  const auto found = std::ranges::find(*info_.declared_events, event, &inspect::MachineInfo::DeclaredEvent::name);
  return found != info_.declared_events->end() ? &*found : nullptr;
}

bool Chart::goes_with(Name event, Name number) const {
  const inspect::MachineInfo::DeclaredEvent* declared = declaration_of(event);
  return std::ranges::count(info_.event_numbers, number) > 0 &&
         (declared == nullptr || std::ranges::count(declared->numbers, number) > 0);
}

Json Chart::numbers_with(Name event, const Json& numbers) const {
  Json kept = Json::object();
  for (const auto& [name, value] : numbers.items()) {
    if (goes_with(event, name)) kept[name] = value;
  }
  return kept;
}

bool Chart::may_reach(const inspect::Node& row, Name number) const {
  return std::ranges::any_of(row["event"].children,
                             [&](const inspect::Node& event) { return goes_with(event.text, number); });
}

Json Chart::describe() const {
  std::size_t room = most_states;
  Json json = {{"root", describe_state(data_, room)}};
  json["states_left_out"] = info_.state_count - (most_states - room);
  // A machine that declares its events refuses all others.
  std::vector<Name> declared;
  for (const inspect::Node& event : data_["events"].children) declared.emplace_back(event.key);
  json["events"] = first_texts(info_.declared_events ? declared : info_.events);
  json["numbers"] = sorted(first_texts(info_.event_numbers));
  json["guards"] = sorted(first_texts(info_.host_guards));
  json["events_left_out"] = (info_.declared_events ? declared : info_.events).size() - json["events"].size();
  return json;
}

Json Chart::list_rows(const Request& request, const Origins& origins) const {
  const auto [first, last] = request.stretch(rows().size());
  Json items = Json::array();
  for (std::size_t index = first; index < last; ++index) {
    items.emplace_back(describe_row(rows()[index]))["origin"] =
        origins.of_row(sources_[index].first, sources_[index].second);
  }
  return {{"total", rows().size()}, {"items", std::move(items)}};
}

}  // namespace kinecue::previewer
