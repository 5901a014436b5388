#include "loader/editing/known_names.hpp"

#include <cmath>

#include "defs/project_fields.hpp"
#include "library/tables.hpp"
#include "loader/inspect/mentions.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail {
namespace {

using inspect::Kind;

/// Five decimals hide the rounding to ticks and to floats.
std::string short_text(double number) { return number_text(std::round(number * 1e5) / 1e5); }
std::string seconds_text(Ticks ticks) { return short_text(to_time(ticks).seconds()) + " s"; }

void add_list(std::string& help, std::string_view title, const auto& items) {
  for (const auto& item : items) {
    help += &item != &items.front() ? ", " : (help.empty() ? "" : "\n") + std::string(title) + ": ";
    help += item.name.text;
  }
}

void for_each_state(const StateDef& parent, const auto& visit) {
  for (const StateDef& state : parent.states) {
    visit(state);
    for_each_state(state, visit);
  }
}

template <class Def>
const Def* find_in(const std::vector<Def>& defs, const Scope& scope, std::string_view name) {
  const std::uint32_t index = scope.find(name);
  return index != none ? &defs[index] : nullptr;
}

/// Offers the names of one library.
class NameLister {
 public:
  NameLister(const Tables& tables, NameOwner owner, Offers& offers, std::string_view prefix)
      : tables_(tables), project_(*tables.definitions), owner_(owner), offers_(offers), prefix_(prefix) {}

  void offer(Kind kind) {
    switch (kind_ = kind) {
      case Kind::tween:
        return offer_tweens();
      case Kind::effect:
        return offer_effects();
      case Kind::machine:
        for (const MachineDef& machine : project_.machines) add(machine.root.name.text, machine.root.description);
        return;
      case Kind::property:
        return offer_properties();
      case Kind::ease:
        for (const NamedEaseDef& ease : project_.eases) add(ease.name.text, ease.description, ease.ease.name.text);
        offer(Kind::host_ease);
        return offer_built_in_eases();
      case Kind::group:
        for (const GroupDef& group : project_.groups) {
          add(group.name.text, group.description, "at most " + std::to_string(group.max_count));
        }
        return;
      case Kind::res_type:
        for (const ResTypeDef& each : project_.res_types) add(each.name.text, {}, std::to_string(each.number));
        return;
      case Kind::column:
        for (const ColumnDef& column : project_.columns) {
          add(column.name.text, column.description, column_type_words[static_cast<std::size_t>(column.type)]);
        }
        return;
      case Kind::host_ease:
        return add_all(project_.host_eases);
      case Kind::host_action:
        return add_all(project_.host_actions);
      case Kind::host_guard:
        return add_all(project_.host_guards);
      case Kind::parameter:
      case Kind::role:
      case Kind::state:
      case Kind::variable:
        return offer_local();
      case Kind::event:
      case Kind::event_number:
      case Kind::send_id:
      case Kind::tag:
      case Kind::exclusive:
        return offer_mentioned();
    }
  }

 private:
  inspect::Suggestion* add(std::string_view name, std::string_view help = {}, std::string_view detail = {}) {
    inspect::Suggestion* added = prefix_.empty() ? offer_name(offers_, kind_, name, help)
                                                 : offer_name(offers_, kind_, std::string(prefix_).append(name), help);
    if (added != nullptr && !detail.empty()) added->summary.append(", ").append(detail);
    return added;
  }

  void add_all(const std::vector<Word>& names) {
    for (const Word& name : names) add(name.text);
  }

  void offer_tweens() {
    for (const TweenDef& tween : project_.tweens) {
      inspect::Suggestion* added = add(tween.name.text, tween.step.description);
      if (added == nullptr) continue;
      if (const Plan* plan = tables_.tweens.find(tween.name.text); plan != nullptr && !plan->broken) {
        added->summary +=
            ", " + (to_time(plan->duration) == Time::forever() ? "endless" : seconds_text(plan->duration));
        if (plan->is_worked_out) added->summary += " with its defaults";
      }
      add_list(added->help, "Parameters", tween.params);
      add_list(added->help, "Roles", tween.roles);
    }
  }

  /// Names come before ids, which are mostly numbers.
  void offer_effects() {
    for (const auto key : {&EffectDef::name, &EffectDef::id}) {
      for (const EffectDef& row : project_.effects) {
        inspect::Suggestion* added = add((row.*key).text, row.description, row.file_path.text);
        if (added == nullptr) continue;
        if (row.loop || row.duration) added->summary += ", " + (row.loop ? "looping" : seconds_text(*row.duration));
        const WordView other = key == &EffectDef::id ? row.name : row.id;
        if (other.empty()) continue;
        added->help.append(added->help.empty() ? "" : "\n").append(key == &EffectDef::id ? "Name: " : "Id: ");
        added->help += other.text;
      }
    }
  }

  void offer_properties() {
    for (const std::string_view name : built_in_property_names) {
      add(name, name == "angle" ? "The same as rotation.z, in degrees." : "",
          name_of(tables_.properties.find(name)->value_type()));
    }
    for (const PropertyDef& each : project_.properties) add(each.name.text, each.description, name_of(each.type));
  }

  void offer_built_in_eases() {
    kind_ = Kind::ease;
    for (const std::string_view name : ease_names) add(name, {}, "built in");
  }

  void offer_roles(const std::vector<RoleDef>& roles) {
    if (kind_ != Kind::role) return;
    for (const RoleDef& role : roles) add(role.name.text, {}, role_kind_words[static_cast<std::size_t>(role.kind)]);
  }

  void offer_local() {
    if (owner_.kind == Kind::tween) {
      if (const TweenDef* tween = find_in(project_.tweens, tables_.catalog.tweens, owner_.name)) offer_from(*tween);
    } else if (const MachineDef* machine = find_in(project_.machines, tables_.catalog.machines, owner_.name)) {
      offer_from(*machine);
    }
  }

  void offer_from(const TweenDef& tween) {
    offer_roles(tween.roles);
    if (kind_ != Kind::parameter) return;
    for (const auto& [name, initial] : tween.params) {
      std::string numbers;
      for (std::size_t index = 0; index < initial.value.size; ++index) {
        numbers += (index == 0 ? "" : ", ") + short_text(initial.value.numbers[index]);
      }
      if (initial.form == ValueDef::Form::boolean) numbers = numbers == "0" ? "false" : "true";
      add(name.text, {}, (initial.is_list() ? '[' + numbers + ']' : numbers) + " by default");
    }
  }

  void offer_from(const MachineDef& machine) {
    offer_roles(machine.roles);
    if (kind_ == Kind::state) {
      for_each_state(machine.root, [&](const StateDef& state) {
        add(state.name.text, state.description, state_type_words[static_cast<std::size_t>(state.type)]);
      });
    }
    if (kind_ != Kind::variable) return;
    for (const VariableDef& each : machine.variables) {
      const std::string initial = each.is_boolean ? (each.initial != 0 ? "true" : "false") : number_text(each.initial);
      add(each.name.text, {}, initial + " at the start");
    }
  }

  void offer_mentioned() {
    const std::vector<Mention> mentions = find_unresolved_mentions(project_);
    NameOwner owner;
    for (const Mention& mention : mentions) {
      if (!mention.parent) owner = {mention.kind, mention.name};
      if (mention.kind == kind_ && owner != owner_) add(mention.name);
    }
  }

  const Tables& tables_;
  const Definitions& project_;
  NameOwner owner_;
  Offers& offers_;
  std::string_view prefix_;
  Kind kind_ = Kind::tween;
};

/// The first result that is not empty.
template <class Result>
Result ask_libraries(const KnownNames& known, const auto& ask) {
  Result result{};
  if (known.latest) result = ask(Tables::of(*known.latest));
  if (result == Result{} && known.last_whole && known.last_whole != known.latest) {
    result = ask(Tables::of(*known.last_whole));
  }
  return result;
}

}  // namespace

inspect::Suggestion* offer_name(Offers& offers, Kind kind, std::string_view name, std::string_view help) {
  inspect::Suggestion* added = offers.add(Offers::Type::name, name, help);
  if (added == nullptr) return nullptr;
  added->kind = kind;
  added->summary = noun_for(kind);
  return added;
}

void KnownNames::offer(Kind kind, NameOwner owner, Offers& offers, std::string_view prefix) const {
  ask_libraries<bool>(*this, [&](const Tables& tables) {
    NameLister(tables, owner, offers, prefix).offer(kind);
    return false;
  });
}

void KnownNames::offer_from_last_clean(Kind kind, NameOwner owner, Offers& offers, std::string_view prefix) const {
  if (last_clean) NameLister(Tables::of(*last_clean), owner, offers, prefix).offer(kind);
}

void KnownNames::offer_running_states(std::string_view machine, Offers& offers) const {
  if (!last_clean) return;
  const machines::Chart* chart = Tables::of(*last_clean).charts.find(machine);
  if (chart == nullptr) return;
  for (const machines::ChartState& state : std::span(chart->states).subspan(1)) {
    if (!state.is_history()) offer_name(offers, Kind::state, state.name.text(), state.def->description);
  }
}

const ColumnDef* KnownNames::find_column(std::string_view name) const {
  return ask_libraries<const ColumnDef*>(
      *this, [&](const Tables& tables) { return find_in(tables.definitions->columns, tables.catalog.columns, name); });
}

std::string_view KnownNames::components_of(std::string_view property) const {
  return ask_libraries<std::string_view>(*this, [&](const Tables& tables) {
    const PropertyRef* found = tables.properties.find(property);
    return found != nullptr ? component_letters(found->value_type()) : std::string_view();
  });
}

std::string_view KnownNames::tween_of(std::string_view effect) const {
  return ask_libraries<std::string_view>(*this, [&](const Tables& tables) {
    const EffectDef* row = find_in(tables.definitions->effects, tables.catalog.effects, effect);
    return row != nullptr ? row->tween.text : std::string_view();
  });
}

std::string_view KnownNames::machine_used_by(std::string_view machine, std::string_view state) const {
  return ask_libraries<std::string_view>(*this, [&](const Tables& tables) {
    std::string_view used;
    if (const MachineDef* found = find_in(tables.definitions->machines, tables.catalog.machines, machine)) {
      for_each_state(found->root, [&](const StateDef& each) {
        if (each.name.text == state) used = each.use.text;
      });
    }
    return used;
  });
}

}  // namespace kinecue::detail
