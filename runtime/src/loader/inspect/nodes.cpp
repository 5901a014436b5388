// Definitions and steps as the nodes of the inspection interface.
#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "defs/field.hpp"
#include "kinecue/inspect.hpp"
#include "library/tables.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/write/canonical.hpp"
#include "tweens/compile/timing.hpp"
#include "tweens/run/working_out.hpp"
#include "world/systems.hpp"

namespace kinecue::inspect {
namespace {

Node node_of(const nlohmann::ordered_json& json, std::string key) {
  Node node{.key = std::move(key)};
  if (json.is_structured()) {
    node.type = json.is_object() ? Node::Type::map : Node::Type::list;
    node.children.reserve(json.size());
    for (auto child = json.begin(); child != json.end(); ++child) {
      node.children.push_back(node_of(*child, json.is_object() ? child.key() : std::string()));
    }
  } else if (json.is_string()) {
    node.type = Node::Type::text;
    node.text = json.get<std::string>();
  } else if (json.is_boolean()) {
    node.type = Node::Type::boolean;
    node.number = json.get<bool>() ? 1 : 0;
    node.text = json.get<bool>() ? "true" : "false";
  } else if (json.is_number()) {
    node.type = Node::Type::number;
    node.number = json.get<double>();
    node.text = json.is_number_float() ? detail::number_text(node.number) : std::to_string(json.get<std::int64_t>());
  }
  return node;
}

template <class Def>
Node node_at(const std::vector<Def>& defs, std::size_t index) {
  if (index >= defs.size()) return {};
  if constexpr (std::is_same_v<Def, detail::EffectDef>) {
    return node_of(detail::canonical_definition(defs[index]), std::string(defs[index].id.text));
  } else {
    return node_of(detail::canonical_definition(defs[index]), detail::key_of(defs[index]).text);
  }
}

template <class Def>
Node node_named(const std::vector<Def>& defs, Name name) {
  const auto found = std::ranges::find_if(defs, [&](const Def& def) { return Name(def.name.text) == name; });
  return node_at(defs, static_cast<std::size_t>(found - defs.begin()));
}

nlohmann::ordered_json json_of(const detail::PartialValue& value) {
  nlohmann::ordered_json numbers = nlohmann::ordered_json::array();
  detail::for_each_component(value.mask,
                             [&](std::size_t at) { numbers.push_back(detail::canonical_number(value.numbers[at])); });
  return numbers.size() == 1 ? numbers[0] : numbers;
}

/// `verb` is the first key of the step's data.
Node values_of(const detail::PlacedStep& placed, const std::string& verb, const detail::Program& program,
               const detail::Layout& layout) {
  nlohmann::ordered_json values;
  for (const detail::Program::Move& move : placed.step->moves.of(program.moves)) {
    const detail::Track& track = move.track;
    if (track.value.result == detail::none || move.leader != detail::none) continue;
    const nlohmann::ordered_json value = json_of(layout.results[placed.first_result + track.value.result]);
    if (placed.step->kind == detail::StepKind::frames) {
      values[verb][std::string(move.property)].push_back(value);
    } else {
      values[track.is_from ? "from" : verb == "from" ? "to" : verb][std::string(move.property)] = value;
    }
  }
  return node_of(values, {});
}

std::vector<Step> steps_of(const detail::Program& program, const detail::Layout& layout) {
  /// A step that holds others: where those end, and the time that they count from.
  struct Group {
    std::uint32_t next;
    detail::Ticks origin;
  };
  std::vector<Group> around;
  std::vector<Step> listed;
  for (const detail::PlacedStep& placed : layout.steps) {
    while (!around.empty() && around.back().next <= listed.size()) around.pop_back();
    const detail::Ticks origin = around.empty() ? 0 : around.back().origin;
    const detail::Ticks start = detail::add_lengths(origin, placed.start);
    listed.push_back({node_of(detail::canonical_step(*placed.step->def), {}), around.size(), detail::to_time(start),
                      detail::to_time(placed.length), detail::to_time(detail::add_lengths(origin, placed.end)),
                      Time::from_ticks(placed.period < detail::never ? placed.period - placed.length : 0),
                      placed.target});
    listed.back().values = values_of(placed, listed.back().data[0].key, program, layout);
    around.push_back({placed.next, placed.repeats ? start : origin});
  }
  return listed;
}

}  // namespace

Node data(const Library& library, Kind kind, Name name) {
  const detail::Definitions& all = *detail::Tables::of(library).definitions;
  const detail::Catalog& catalog = detail::Tables::of(library).catalog;
  switch (kind) {
    case Kind::tween:
      return node_at(all.tweens, catalog.tweens.find(name));
    case Kind::effect:
      return node_at(all.effects, catalog.effects.find(name));
    case Kind::machine:
      return node_at(all.machines, catalog.machines.find(name));
    case Kind::group:
      return node_at(all.groups, catalog.groups.find(name));
    case Kind::res_type:
      return node_at(all.res_types, catalog.res_types.find(name));
    case Kind::column:
      return node_at(all.columns, catalog.columns.find(name));
    case Kind::property:
      return node_named(all.properties, name);
    case Kind::ease:
      return node_named(all.eases, name);
    case Kind::host_ease:
    case Kind::host_action:
    case Kind::host_guard:
    case Kind::parameter:
    case Kind::role:
    case Kind::state:
    case Kind::variable:
    case Kind::event:
    case Kind::event_number:
    case Kind::send_id:
    case Kind::tag:
    case Kind::exclusive:
      break;
  }
  return {};
}

Node expanded_machine(const Library& library, Name name) {
  const detail::machines::Chart* chart = detail::Tables::of(library).charts.find(name);
  if (chart == nullptr) return {};
  nlohmann::ordered_json machine = detail::canonical_definition(*chart->def);
  for (std::size_t row = 0; row < chart->def->transitions.size(); ++row) {
    const std::string& state = chart->def->transitions[row].copied_into;
    if (!state.empty()) machine["transitions"][row]["copied_into"] = state;
  }
  return node_of(machine, chart->def->root.name.text);
}

std::vector<Step> steps(const Library& library, Name tween) {
  const detail::Tables& tables = detail::Tables::of(library);
  const std::uint32_t index = tables.catalog.tweens.find(tween);
  if (index == detail::none) return {};
  const detail::Plan& plan = tables.tweens[index];
  const auto program = tables.tweens.program_of(tables.definitions->tweens[index], plan, tables.properties);
  detail::Layout layout(std::pmr::get_default_resource());
  detail::work_out_sample(plan, *program, tables.properties, layout);
  return steps_of(*program, layout);
}

std::vector<Step> steps(const World& world, Playback playback) {
  detail::PlaybackStore& store = detail::Systems::of(world).tweens.store();
  const detail::PlayedTween* tween = store.is_alive(playback) ? store.tween(playback.index) : nullptr;
  if (tween == nullptr || store.defined.has_built(tween->name) || tween->is_unnamed) return {};
  const detail::Plan& plan = *tween->plan;
  if (plan.program != nullptr) detail::playbacks::try_out(store, plan, playback.index);
  std::vector<Step> listed =
      plan.program != nullptr ? steps_of(*plan.program, store.worksheet.layout) : steps(*world.library(), plan.name);
  // Those of the library are for the parameters' defaults.
  if (!plan.is_worked_out) {
    for (Step& step : listed) step.values = {};
  }
  return listed;
}

}  // namespace kinecue::inspect
