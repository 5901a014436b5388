// Definitions and steps as the nodes of the inspection interface.
#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "defs/field.hpp"
#include "kinecue/inspect.hpp"
#include "library/tables.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/write/canonical.hpp"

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
      break;
  }
  return {};
}

std::vector<Step> steps(const Library& library, Name tween) {
  const detail::Tables& tables = detail::Tables::of(library);
  const std::uint32_t index = tables.catalog.tweens.find(tween);
  if (index == detail::none) return {};
  std::vector<Step> listed;
  for (const detail::PlacedStep& placed : tables.tweens.outline(index, tables.properties)) {
    listed.push_back({node_of(detail::canonical_step(*placed.step), {}), placed.depth, detail::to_time(placed.start),
                      detail::to_time(placed.length), detail::to_time(placed.end)});
  }
  return listed;
}

}  // namespace kinecue::inspect
