#include "preview/server/chart.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "library/tables.hpp"
#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

using detail::machines::Chart;
using detail::machines::Op;

constexpr std::size_t most_states = 500;

/// `room` is how many more states may be described.
Json describe_state(const detail::StateDef& state, std::size_t& room) {
  // In the order of `StateType`.
  constexpr std::array types = {"normal", "parallel", "final", "history", "deep_history"};
  Json json = {{"name", state.name.text},
               {"description", state.description},
               {"type", types[static_cast<std::size_t>(state.type)]},
               {"enter", words_for(state.enter, "; ")},
               {"exit", words_for(state.exit, "; ")}};
  Json& owned = json["owned"] = Json::array();
  for (const detail::ActionDef& action : state.play) owned.push_back(action.name.text);
  for (const detail::ActionDef& action : state.spawn) owned.push_back(action.name.text);
  Json& children = json["states"] = Json::array();
  for (const detail::StateDef& child : state.states) {
    if (room == 0) break;
    --room;
    children.push_back(describe_state(child, room));
  }
  return json;
}

Json describe_row(const detail::TransitionDef& row) {
  Json from = Json::array();
  for (const detail::Word& state : row.from) from.push_back(state.text);
  return {{"from", from},
          {"event", words_for(row.events)},
          {"after", row.after ? words_for(*row.after) : ""},
          {"guard", row.guard.text},
          {"to", words_for(row.to)},
          {"actions", words_for(row.actions, "; ")},
          {"description", row.description}};
}

std::set<std::string_view> names_read_by(const Chart& chart, Op::Kind kind) {
  std::set<std::string_view> names;
  for (const Op& op : chart.code.ops) {
    if (op.kind == kind && names.size() < Request::most_rows) names.insert(chart.code.names[op.index].text());
  }
  return names;
}

}  // namespace

const Chart& find_chart(const Library& library, std::string_view name) {
  const Chart* chart = detail::Tables::of(library).charts.find(name);
  if (chart == nullptr) throw Refusal(Refusal::not_found, "there is no machine named " + detail::quote(name));
  return *chart;
}

Json describe_chart(const Chart& chart) {
  std::size_t room = most_states;
  Json json = {{"root", describe_state(chart.def->root, room)},
               {"numbers", names_read_by(chart, Op::Kind::event_number)},
               {"guards", names_read_by(chart, Op::Kind::host_guard)}};
  json["states_left_out"] = chart.states.size() - 1 - (most_states - room);
  Json& events = json["events"] = Json::array();
  for (std::uint32_t event = detail::machines::any_event + 1; event < chart.events.size(); ++event) {
    if (events.size() < Request::most_rows) events.push_back(chart.events.text(event));
  }
  return json;
}

Json list_rows(const Chart& chart, const Request& request) {
  const std::vector<detail::TransitionDef>& rows = chart.def->transitions;
  const std::size_t first = request.count("offset", Request::furthest_row);
  const std::size_t last = std::min(first + request.count("limit", Request::most_rows), rows.size());
  Json items = Json::array();
  for (std::size_t index = first; index < last; ++index) items.push_back(describe_row(rows[index]));
  return {{"total", rows.size()}, {"items", std::move(items)}};
}

}  // namespace kinecue::previewer
