#include "cli/run/runner.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "cli/run/trace.hpp"
#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

using Line = Runner::Line;

/// The most that `World::update` takes.
constexpr Time longest_frame = 3600;

/// A number, or a list of them.
Value value_in(const inspect::Node& node, const Value& if_absent = {}) {
  if (node.children.empty()) return node ? Value(node.number) : if_absent;
  Value value;
  value.size = 0;
  for (const inspect::Node& number : node.children) value.numbers.at(value.size++) = number.number;
  return value;
}

template <class Item, class Make>
std::vector<Item> list_of(const inspect::Node& node, const Make& make) {
  std::vector<Item> items;
  items.reserve(node.children.size());
  for (const inspect::Node& child : node.children) items.push_back(make(child));
  return items;
}

std::vector<Parameter> parameters_in(const inspect::Node& map) {
  return list_of<Parameter>(map, [](const inspect::Node& given) { return Parameter{given.key, value_in(given)}; });
}

std::vector<Number> numbers_in(const inspect::Node& map) {
  return list_of<Number>(map, [](const inspect::Node& given) { return Number{given.key, given.number}; });
}

std::vector<Variable> variables_in(const inspect::Node& map) {
  return list_of<Variable>(map, [](const inspect::Node& given) {
    const bool is_boolean = given.type == inspect::Node::Type::boolean;
    return is_boolean ? Variable(given.key, given.number != 0) : Variable(given.key, given.number);
  });
}

bool is_true(const inspect::Node& option) { return option.number != 0; }

std::string_view row_name(const Event& event, const Library& library) {
  if (event.type < EventType::effect_spawned || event.type > EventType::effect_rejected) return {};
  const std::optional<EffectRow> row = library.effect(event.name);
  return row ? row->name() : std::string_view();
}

// `which` is a playback or a selection.
template <class Which>
void control_playbacks(Tweens& tweens, const Which& which, const Line& line) {
  const std::string& verb = line.children.front().key;
  const inspect::Node& to = line["to"];
  if (verb == "pause") {
    tweens.pause(which, line["for"] ? Time(line["for"].number) : Time::forever());
  } else if (verb == "resume") {
    tweens.resume(which);
  } else if (verb == "stop") {
    tweens.stop(which);
  } else if (verb == "complete") {
    tweens.complete(which, is_true(line["silent"]) ? Cues::silent : Cues::fire);
  } else if (verb == "finish") {
    tweens.finish(which);
  } else if (verb == "restart") {
    tweens.restart(which);
  } else if (verb == "seek" && to.type == inspect::Node::Type::number) {
    tweens.seek(which, to.number);
  } else if (verb == "seek") {
    tweens.seek_label(which, to.text);
  } else if (verb == "speed") {
    tweens.set_speed(which, to.number);
  } else {
    throw std::logic_error("the command cannot follow a " + quote(verb) + " line");
  }
}

}  // namespace

Runner::Runner(const std::shared_ptr<const Library>& library, const tooling::Script& script, const Settings& settings,
               std::ostream* output, Listeners listeners)
    : settings_(settings), output_(output), listeners_(std::move(listeners)) {
  for (const tooling::Script::Reload& reload : script.reloads) {
    reloads_[reload.path] = reload.loaded.library;
    stand_in_.serve(*reload.loaded.library);
  }
  if (const inspect::Node& seed = script.data["seed"]) settings_.seed = static_cast<std::uint64_t>(seed.number);
  world_ = stand_in_.make_world(library, settings_.seed);
  inspect::listen_to_rows(world_, listeners_.on_row);
  for (const inspect::Node& actor : script.data["targets"].children) {
    const Target made = world_.targets().create();
    actors_.emplace_back(actor.key, made);
    targets_[actor.key] = made;
    write(made, actor);
  }
}

Target Runner::target(const std::string& name) const {
  if (name.empty()) return {};
  const auto found = targets_.find(name);
  return found != targets_.end() ? found->second : handles_.at(name).target;
}

Facts Runner::facts_of(const std::string& handle) const {
  return std::visit([this](auto held) { return observe(world_, held); }, handles_.at(handle).handle);
}

std::string_view Runner::name_of(Target target) const {
  if (!target) return {};
  if (target.index < actors_.size() && actors_[target.index].second == target) return actors_[target.index].first;
  const auto named = std::ranges::find_if(handles_, [&](const auto& entry) { return entry.second.target == target; });
  return named != handles_.end() ? std::string_view(named->first) : std::string_view();
}

std::vector<Role> Runner::roles_of(const Line& line) const {
  std::vector<Role> roles;
  for (const inspect::Node& role : line["roles"].children) {
    if (role.type != inspect::Node::Type::list) roles.push_back({role.key, target(role.text)});
    for (const inspect::Node& member : role.children) roles.push_back({role.key, target(member.text)});
  }
  return roles;
}

void Runner::follow(const Line& line) {
  act(line);
  hear_pending();
}

void Runner::act(const Line& line) {
  const std::string& verb = line.children.front().key;
  const std::string& subject = line.children.front().text;
  const inspect::Node& to = line["to"];
  if (verb == "advance") {
    advance(line[verb].number);
  } else if (verb == "play") {
    begin(line, play(line));
  } else if (verb == "start") {
    begin(line, start(line));
  } else if (verb == "spawn") {
    begin(line, spawn(line));
  } else if (verb == "kill") {
    world_.effects().kill(handle<Effect>(subject));
  } else if (verb == "set_parent") {
    world_.effects().set_parent(handle<Effect>(subject), target(to.text));
  } else if (verb == "send") {
    world_.machines().send(handle<Machine>(to.text), subject, numbers_in(line["with"]));
  } else if (verb == "set") {
    world_.machines().set(handle<Machine>(subject), variables_in(line["values"]));
  } else if (verb == "change_state") {
    world_.machines().change_state(handle<Machine>(subject), to.text, {.force = is_true(line["force"])});
  } else if (verb == "write") {
    write(target(subject), line["values"]);
  } else if (verb == "time_scale") {
    set_time_scale(subject, to.number);
  } else if (verb == "destroy") {
    world_.targets().destroy(target(subject));
  } else if (verb == "save") {
    slots_[subject] = {world_.save(), handles_, machine_names_, guards_, world_.pending_events().size()};
  } else if (verb == "restore") {
    restore(slots_.at(subject), is_true(line["fresh"]));
  } else if (verb == "reload") {
    StandIn::reload(world_, reloads_.at(subject));
    serve_guards();
  } else if (verb == "guard") {
    guards_[subject] = is_true(to);
    serve_guard(subject);
    // Rows ask a guard once a frame. Without this frame of no length, the frame rate would decide when they notice.
    advance(Time());
  } else if (verb == "print") {
    print(subject);
  } else {
    control(line);
  }
}

void Runner::advance(Time length) {
  std::int64_t left = length.ticks();
  do {
    const std::int64_t frame = std::min({left, settings_.frame.ticks(), longest_frame.ticks()});
    world_.update(Time::from_ticks(frame));
    hear(world_.events());
    heard_ = 0;
    print(world_.events());
    left -= frame;
  } while (left > 0 && (output_ == nullptr || *output_));
}

void Runner::begin(const Line& line, const Named& begun) {
  if (line["as"]) handles_[line["as"].text] = begun;
}

Runner::Named Runner::play(const Line& line) {
  const std::vector<Name> tags = list_of<Name>(line["tags"], [](const inspect::Node& tag) { return Name(tag.text); });
  return {world_.tweens().play(line["play"].text, target(line["target"].text),
                               {.with = parameters_in(line["with"]),
                                .roles = roles_of(line),
                                .tags = tags,
                                .speed = line["speed"] ? line["speed"].number : 1,
                                .delay = line["delay"].number,
                                .keep = is_true(line["keep"])})};
}

Runner::Named Runner::start(const Line& line) {
  const Machine machine = world_.machines().start(line["start"].text, target(line["target"].text),
                                                  {.with = variables_in(line["with"]), .roles = roles_of(line)});
  if (machine) {
    machine_names_.resize(std::max<std::size_t>(machine_names_.size(), machine.index + 1));
    machine_names_[machine.index] = line["start"].text;
  }
  return {machine};
}

Runner::Named Runner::spawn(const Line& line) {
  const auto position = value_in(line["position"]).numbers;
  const auto turn = value_in(line["orientation"], Pose().orientation).numbers;
  glm::quat orientation{};
  for (int axis = 0; axis < 4; ++axis) orientation[axis] = static_cast<float>(turn.at(static_cast<std::size_t>(axis)));
  const Effect effect = world_.effects().spawn(line["spawn"].text, {.parent = target(line["parent"].text),
                                                                    .position = {position[0], position[1], position[2]},
                                                                    .orientation = orientation,
                                                                    .scale = value_in(line["scale"], 1),
                                                                    .with = parameters_in(line["with"]),
                                                                    .roles = roles_of(line)});
  return {effect, world_.effects().target(effect)};
}

void Runner::control(const Line& line) {
  const inspect::Node& which = line.children.front();
  if (which.text == "all") return control_playbacks(world_.tweens(), Selection::all(), line);
  if (which.type == inspect::Node::Type::map) {
    const std::optional<Target> main = which["target"] ? std::optional(target(which["target"].text)) : std::nullopt;
    return control_playbacks(world_.tweens(), Selection{which["tween"].text, which["tag"].text, main}, line);
  }
  control_playbacks(world_.tweens(), handle<Playback>(which.text), line);
  if (which.key != "stop") return;
  world_.machines().stop(handle<Machine>(which.text));
  world_.effects().stop(handle<Effect>(which.text));
}

void Runner::set_time_scale(const std::string& name, double scale) {
  if (name == "all") {
    world_.set_time_scale(scale);
  } else {
    world_.targets().set_time_scale(target(name), scale);
  }
}

void Runner::write(Target target, const inspect::Node& values) {
  for (const inspect::Node& value : values.children) world_.targets().set(target, value.key, value_in(value));
}

// The world will issue the handles from after the save again, so the names given since must let go of theirs.
void Runner::restore(const Slot& slot, bool is_fresh) {
  if (is_fresh) {
    world_ = stand_in_.make_world(world_.library(), settings_.seed);
    inspect::listen_to_rows(world_, listeners_.on_row);
  }
  guards_ = slot.guards;
  serve_guards();
  machine_names_ = slot.machine_names;
  // The snapshot brings back the events that were waiting, which were heard before it was saved.
  heard_ = slot.heard;
  const RestoreResult result = world_.restore(slot.bytes);
  if (!result) throw std::runtime_error("the snapshot was refused: " + std::string(result.reason));
  for (auto& [name, named] : handles_) {
    const auto saved = slot.handles.find(name);
    named = saved != slot.handles.end() ? saved->second : Named{};
  }
}

void Runner::serve_guard(const std::string& name) {
  world_.machines().set_guard(name, [this, name](const HostCall& /*call*/) {
    const auto found = guards_.find(name);
    return found != guards_.end() && found->second;
  });
}

void Runner::serve_guards() {
  for (const inspect::Definition& guard : inspect::definitions(*world_.library(), inspect::Kind::host_guard)) {
    if (const std::string name(guard.name); guards_.contains(name)) serve_guard(name);
  }
}

void Runner::hear(std::span<const Event> events) {
  for (; heard_ < events.size() && listeners_.on_event; ++heard_) listeners_.on_event(events[heard_]);
}

void Runner::finish() { print(world_.pending_events()); }

void Runner::print(std::span<const Event> events) {
  if (output_ == nullptr) return;
  for (const Event& event : events) {
    const std::string_view on = name_of(event.target);
    *output_ << (settings_.as_json ? json_of(event, on) : text_of(event, on, row_name(event, *world_.library())))
             << '\n';
  }
}

void Runner::print(std::string_view label) {
  if (output_ == nullptr) return;
  Observation seen{world_.now(), label, {}, {}, {}};
  for (const auto& [name, actor] : actors_) {
    if (world_.targets().is_alive(actor)) seen.targets.push_back({name, observe(world_, actor)});
  }
  for (const auto& [name, named] : handles_) seen.handles.push_back({name, facts_of(name)});
  for (const EffectRow& row : world_.library()->effects()) {
    seen.pools.push_back({row.id().text(), observe(*world_.effects().counters(row.id())), row.name()});
  }
  *output_ << (settings_.as_json ? json_of(seen) : text_of(seen)) << '\n';
}

}  // namespace kinecue::cli
