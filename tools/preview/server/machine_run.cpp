#include "preview/server/machine_run.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "cli/text.hpp"
#include "preview/server/session.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_reasons = 4;

Json line_of(Time time, const char* type, std::string_view name) {
  return {{"t", time.seconds()}, {"type", type}, {"name", name}};
}

std::string words_for_row(std::size_t row) { return "row " + std::to_string(row + 1); }

/// For an active row that waits for an event and did not take it.
std::string reason_for(const inspect::Node& row, const inspect::RowInfo& info) {
  if (info.cooldown_left > Time())
    return "is on cooldown for " + cli::rounded_text(info.cooldown_left.seconds(), 1e6) + " s";
  if (info.holds != true) return "needs " + row["if"].text;
  return row["from"][0].text == "any" ? "leads to a state that is active" : "belongs to another copy";
}

}  // namespace

MachineRun::MachineRun(const Data& data, std::string_view machine, std::uint64_t seed)
    : chart_(*data.library, machine), scene_(data, cast_machine(*data.library, machine), seed, Session::logged) {
  connect();
  machine_ = scene_.world().machines().start(machine, scene_.target(0), {.roles = scene_.roles()});
}

void MachineRun::connect() {
  World& world = scene_.world();
  inspect::listen_to_rows(world, [this](const inspect::Firing& firing) { hear(firing); });
  for (const std::string& guard : marks_.true_guards) supply_guard(guard);
}

// A guard that has no function is false, so only one that has been true needs one.
void MachineRun::supply_guard(const std::string& name) {
  if (std::ranges::count(chart_.info().host_guards, Name(name)) == 0) return;
  scene_.world().machines().set_guard(
      name, [this, name](const HostCall& /*call*/) { return marks_.true_guards.contains(name); });
}

bool MachineRun::reload(const Data& data, Cast cast) {
  Chart next(*data.library, chart_.name());
  const bool is_other_table = !std::ranges::equal(chart_.rows(), next.rows(), {}, describe_row, describe_row);
  if (is_other_table) marks_.fired.clear();
  chart_ = std::move(next);
  scene_.redraw_as(std::move(cast));
  scene_.reload(data, [this] { connect(); });
  return is_other_table;
}

void MachineRun::restore(const Saved& saved) {
  marks_ = saved.marks;
  connect();
  scene_.restore(saved.scene);
}

bool MachineRun::can_do(const Deed& deed) const {
  switch (deed.kind) {
    case Deed::Kind::send:
      return true;
    case Deed::Kind::set:
      return std::ranges::any_of(scene_.world().machines().variables(machine_), [&](const Variable& variable) {
        return variable.name == Name(deed.name) && variable.is_boolean == deed.value.is_boolean();
      });
    case Deed::Kind::guard:
      return std::ranges::count(chart_.info().host_guards, Name(deed.name)) > 0;
    case Deed::Kind::move:
      return scene_.find(deed.name).has_value();
  }
  return false;
}

void MachineRun::carry_out(const Deed& deed) {
  Machines& machines = scene_.world().machines();
  marks_.fired.clear();
  if (deed.kind == Deed::Kind::send) return send(deed);

  Json line = line_of(now(), deed.kind == Deed::Kind::move ? "move" : "set", deed.name);
  line["value"] = deed.value;
  if (deed.kind == Deed::Kind::set) {
    const bool is_boolean = deed.value.is_boolean();
    const double before = machines.get(machine_, deed.name);
    line["before"] = is_boolean ? Json(before != 0) : Json(before);
    scene_.note(std::move(line));
    machines.set(machine_, {is_boolean ? Variable(deed.name, deed.value.get<bool>())
                                       : Variable(deed.name, deed.value.get<double>())});
    return;
  }
  scene_.note(std::move(line));
  if (deed.kind == Deed::Kind::move) {
    scene_.move(deed.name, deed.place());
  } else if (deed.value.get<bool>()) {
    marks_.true_guards.insert(deed.name);
    supply_guard(deed.name);
  } else {
    marks_.true_guards.erase(deed.name);
  }
  // Rows notice a guard or a position only in an update.
  scene_.advance(Time(), Deadline());
}

void MachineRun::send(const Deed& deed) {
  Machines& machines = scene_.world().machines();
  Json line = line_of(now(), "send", deed.name);
  const Json given = chart_.numbers_with(deed.name, deed.value);
  std::vector<Number> numbers;
  for (const auto& [name, value] : given.get_ref<const Json::object_t&>())
    numbers.emplace_back(name, value.get<double>());
  if (!given.empty()) line["with"] = given;
  scene_.note(std::move(line));
  if (machines.is_finished(machine_)) {
    Json untaken = line_of(now(), "untaken", deed.name);
    untaken["message"] = "the machine has finished";
    scene_.note(std::move(untaken));
  }
  machines.send(machine_, deed.name, numbers);
}

void MachineRun::hear(const inspect::Firing& firing) {
  Json line = line_of(firing.time, firing.row ? "fired" : "untaken", firing.event.text());
  for (const Number& number : firing.numbers) line["with"][number.name.to_string()] = number.value;
  if (firing.row) {
    const inspect::Node& row = chart_.rows().at(*firing.row);
    line["row"] = *firing.row;
    line["move"] = words_for_move(row);
    if (firing.event.empty()) line["name"] = row["after"] ? words_for_trigger(row) : row["if"].text;
    if (std::exchange(marks_.fired_at, firing.time) != firing.time) marks_.fired.clear();
    if (std::ranges::count(marks_.fired, *firing.row) == 0) marks_.fired.push_back(*firing.row);
  } else {
    line["message"] = why_untaken(firing);
  }
  scene_.note(std::move(line));
}

std::string MachineRun::why_untaken(const inspect::Firing& firing) const {
  const std::vector<std::size_t> waiting = chart_.rows_waiting_for(firing.event.text());
  if (waiting.empty()) return "no row waits for it";
  std::vector<std::string> reasons;
  std::vector<std::size_t> inactive;
  for (const std::size_t row : waiting) {
    const std::optional<inspect::RowInfo> info = inspect::row(scene_.world(), firing.machine, row, firing.numbers);
    if (info && info->is_active) {
      reasons.push_back(words_for_row(row) + ' ' + reason_for(chart_.rows()[row], *info));
    } else {
      inactive.push_back(row);
    }
  }
  for (const std::size_t row : std::span(inactive).first(std::min(inactive.size(), most_reasons))) {
    reasons.push_back(words_for_row(row) + " is only for " + words_for_sources(chart_.rows()[row]));
  }
  if (const std::size_t count = waiting.size(); count > most_reasons) {
    reasons.resize(most_reasons);
    reasons.push_back("and " + cli::counted(count - most_reasons, "more row"));
  }
  return cli::join(reasons, std::identity(), "; ");
}

Json MachineRun::observe_rows(const Request& request, std::span<const inspect::Timer> pending) const {
  const World& world = scene_.world();
  std::map<std::size_t, Time> timers;
  for (const inspect::Timer& timer : pending) {
    if (timer.row) timers.try_emplace(*timer.row, timer.left);
  }
  std::vector<Number> numbers;
  for (const Variable& number : request.variables("numbers")) numbers.emplace_back(number.name, number.value);

  Json rows = Json::object();
  const auto [first, last] = request.stretch(chart_.rows().size());
  for (std::size_t index = first; index < last; ++index) {
    const inspect::Node& written = chart_.rows()[index];
    std::vector<Number> read = numbers;
    std::erase_if(read, [&](const Number& number) { return !chart_.may_reach(written, number.name); });
    const std::optional<inspect::RowInfo> info = inspect::row(world, machine_, index, read);
    if (!info) continue;
    Json& row = rows[std::to_string(index)] = {{"is_active", info->is_active}};
    if (written["if"]) row["holds"] = info->holds ? Json(*info->holds) : Json("chance");
    if (written["cooldown"]) row["cooldown_left"] = info->cooldown_left.seconds();
    if (written["after"] && info->is_active)
      row["time_left"] = timers.contains(index) ? Json(timers[index].seconds()) : Json("spent");
  }
  return rows;
}

Json MachineRun::observe(const Request& request) const {
  const World& world = scene_.world();
  const std::vector<inspect::Timer> pending = inspect::timers(world, machine_);
  Json json = {{"alive", world.machines().is_alive(machine_)},
               {"finished", world.machines().is_finished(machine_)},
               {"fired", marks_.fired},
               {"true_guards", marks_.true_guards},
               {"rows", observe_rows(request, pending)}};
  std::set<std::string_view> playing;
  for (const Name tween : chart_.info().tweens) {
    if (world.tweens().count({.tween = tween}) > 0) playing.insert(tween.text());
  }
  json["playing"] = playing;
  Json& leaves = json["leaves"] = Json::array();
  for (const Name state : world.machines().current_states(machine_)) leaves.push_back(state.text());
  const std::vector<Variable> all = world.machines().variables(machine_);
  Json& variables = json["variables"] = Json::array();
  for (const Variable& variable : std::span(all).first(std::min(all.size(), Request::most_rows))) {
    variables.push_back({{"name", variable.name.text()}, {"value", json_of(variable)}});
  }
  json["variables_left_out"] = all.size() - variables.size();
  Json& sends = json["sends"] = Json::array();
  for (const inspect::Timer& timer : pending) {
    if (!timer.row && sends.size() < Request::most_rows)
      sends.push_back({{"name", timer.event.text()}, {"left", timer.left.seconds()}});
  }
  return json;
}

}  // namespace kinecue::previewer
