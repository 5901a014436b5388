#include "preview/server/chart.hpp"

#include <algorithm>
#include <utility>

#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_states = 500;

/// `room` is how many more states may be described.
Json describe_state(const inspect::Node& state, std::size_t& room) {
  Json json = {{"name", state.key},
               {"description", state["description"].text},
               {"type", state["type"] ? state["type"].text : "normal"},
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

Json describe_row(const inspect::Node& row) {
  Json from = Json::array();
  for (const inspect::Node& state : row["from"].children) {
    from.push_back(state.text == "any" && row["copied_into"] ? row["copied_into"].text : state.text);
  }
  std::string guard = row["if"].text;
  if (row["cooldown"]) guard += (guard.empty() ? "cooldown " : ", cooldown ") + words_for_delay(row["cooldown"]);
  return {{"from", from},
          {"event", words_for_names(row["event"])},
          {"after", words_for_delay(row["after"])},
          {"guard", guard},
          {"to", words_for_names(row["to"])},
          {"actions", words_for_actions(row["do"])},
          {"description", row["description"].text}};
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

inspect::MachineInfo find_machine(const Library& library, std::string_view name) {
  std::optional<inspect::MachineInfo> found = inspect::machine(library, name);
  if (!found) throw Refusal::unknown("machine", name);
  return std::move(*found);
}

Chart::Chart(const Library& library, std::string_view name)
    : info_(find_machine(library, name)), data_(inspect::expanded_machine(library, name)) {}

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
  return json;
}

Json Chart::list_rows(const Request& request) const {
  const std::vector<inspect::Node>& rows = data_["transitions"].children;
  const std::size_t first = request.count("offset", Request::furthest_row);
  const std::size_t last = std::min(first + request.count("limit", Request::most_rows), rows.size());
  Json items = Json::array();
  for (std::size_t index = first; index < last; ++index) items.push_back(describe_row(rows[index]));
  return {{"total", rows.size()}, {"items", std::move(items)}};
}

}  // namespace kinecue::previewer
