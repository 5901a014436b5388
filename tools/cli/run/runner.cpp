#include "cli/run/runner.hpp"

#include <algorithm>
#include <stdexcept>

#include "cli/run/trace.hpp"
#include "core/ticks.hpp"

namespace kinecue::cli {
namespace {

template <class Item, class Make>
std::vector<Item> list_of(const std::vector<Argument>& arguments, const Make& make) {
  std::vector<Item> items;
  items.reserve(arguments.size());
  for (const Argument& argument : arguments) items.push_back(make(argument.name, argument));
  return items;
}

std::vector<Parameter> parameters_of(const Line& line) {
  return list_of<Parameter>(line.arguments, [](Name name, const Argument& given) {
    return Parameter{name, given.value};
  });
}

std::vector<Number> numbers_of(const Line& line) {
  return list_of<Number>(line.arguments, [](Name name, const Argument& given) {
    return Number{name, given.value.numbers[0]};
  });
}

std::vector<Variable> variables_of(const Line& line) {
  return list_of<Variable>(line.arguments, [](Name name, const Argument& given) {
    const double number = given.value.numbers[0];
    return given.is_boolean ? Variable(name, number != 0) : Variable(name, number);
  });
}

std::string_view row_name(const Event& event, const Library& library) {
  if (event.type < EventType::effect_spawned || event.type > EventType::effect_rejected) return {};
  const std::optional<EffectRow> row = library.effect(event.name);
  return row ? row->name() : std::string_view();
}

// `which` is a playback or a selection.
template <class Which>
void control_playbacks(Tweens& tweens, const Which& which, const Line& line) {
  if (line.verb == Verb::pause) tweens.pause(which, line.time.value_or(Time::forever()));
  if (line.verb == Verb::resume) tweens.resume(which);
  if (line.verb == Verb::stop) tweens.stop(which);
  if (line.verb == Verb::complete) tweens.complete(which, line.flag ? Cues::silent : Cues::fire);
  if (line.verb == Verb::restart) tweens.restart(which);
  if (line.verb == Verb::seek && line.time) tweens.seek(which, *line.time);
  if (line.verb == Verb::seek && !line.time) tweens.seek_label(which, line.object);
  if (line.verb == Verb::speed) tweens.set_speed(which, line.rate);
}

}  // namespace

Runner::Runner(const std::shared_ptr<const Library>& library, const Script& script, const Settings& settings,
               std::ostream& output)
    : settings_(settings), output_(output) {
  for (const Line& line : script.lines) {
    if (line.library != nullptr) stand_in_.serve(*line.library);
  }
  world_ = stand_in_.make_world(library, settings.seed);
  for (const Script::Actor& actor : script.targets) {
    const Target made = world_.targets().create();
    actors_.emplace_back(actor.name, made);
    targets_[actor.name] = made;
    write(made, actor.values);
  }
}

Target Runner::target(const std::string& name) const {
  if (name.empty()) return {};
  const auto found = targets_.find(name);
  return found != targets_.end() ? found->second : handles_.at(name).target;
}

std::string_view Runner::name_of(Target target) const {
  if (!target) return {};
  if (target.index < actors_.size() && actors_[target.index].second == target) return actors_[target.index].first;
  const auto named = std::ranges::find_if(handles_, [&](const auto& entry) { return entry.second.target == target; });
  return named != handles_.end() ? std::string_view(named->first) : std::string_view();
}

std::vector<Role> Runner::roles_of(const Line& line) const {
  std::vector<Role> roles;
  for (const Casting& casting : line.roles) roles.push_back({casting.role, target(casting.target)});
  return roles;
}

void Runner::follow(const Line& line) {
  switch (line.verb) {
    case Verb::advance:
      return advance(*line.time);
    case Verb::play:
    case Verb::start:
    case Verb::spawn:
      if (const Named begun = begin(line); !line.as.empty()) handles_[line.as] = begun;
      break;
    case Verb::pause:
    case Verb::resume:
    case Verb::stop:
    case Verb::complete:
    case Verb::restart:
    case Verb::seek:
    case Verb::speed:
      return control(line);
    case Verb::kill:
      world_.effects().kill(handle<Effect>(line.subject));
      break;
    case Verb::set_parent:
      world_.effects().set_parent(handle<Effect>(line.subject), target(line.object));
      break;
    case Verb::send:
      world_.machines().send(handle<Machine>(line.object), line.subject, numbers_of(line));
      break;
    case Verb::set:
      world_.machines().set(handle<Machine>(line.subject), variables_of(line));
      break;
    case Verb::change_state:
      world_.machines().change_state(handle<Machine>(line.subject), line.object, {.force = line.flag});
      break;
    case Verb::write:
      return write(target(line.subject), line.arguments);
    case Verb::time_scale:
      if (line.subject.empty()) {
        world_.set_time_scale(line.rate);
      } else {
        world_.targets().set_time_scale(target(line.subject), line.rate);
      }
      break;
    case Verb::destroy:
      world_.targets().destroy(target(line.subject));
      break;
    case Verb::save:
      slots_[line.subject] = {world_.save(), handles_};
      break;
    case Verb::restore:
      return restore(slots_.at(line.subject), line.flag);
    case Verb::reload:
      return StandIn::reload(world_, line.library);
    case Verb::print:
      return print(line.subject);
  }
}

void Runner::advance(Time length) {
  std::int64_t left = length.ticks();
  do {
    const std::int64_t frame = std::min({left, settings_.frame.ticks(), detail::one_hour});
    world_.update(Time::from_ticks(frame));
    print(world_.events());
    left -= frame;
  } while (left > 0 && output_);
}

Runner::Named Runner::begin(const Line& line) {
  const Target on = target(line.object);
  if (line.verb == Verb::start) {
    return {world_.machines().start(line.subject, on, {.with = variables_of(line), .roles = roles_of(line)})};
  }
  if (line.verb == Verb::spawn) {
    const Effect effect =
        world_.effects().spawn(line.subject, {on, line.position, line.orientation, line.scale, parameters_of(line)});
    return {effect, world_.effects().target(effect)};
  }
  const std::vector<Name> tags(line.tags.begin(), line.tags.end());
  return {world_.tweens().play(line.subject, on,
                               {.with = parameters_of(line),
                                .roles = roles_of(line),
                                .tags = tags,
                                .speed = line.rate,
                                .delay = line.time.value_or(Time()),
                                .keep = line.flag})};
}

void Runner::control(const Line& line) {
  if (line.filter) {
    const auto& [tween, tag, on] = *line.filter;
    const std::optional<Target> main = on.empty() ? std::nullopt : std::optional(target(on));
    const bool is_all = tween.empty() && tag.empty() && on.empty();
    return control_playbacks(world_.tweens(), Selection{tween, tag, main, is_all}, line);
  }
  control_playbacks(world_.tweens(), handle<Playback>(line.subject), line);
  if (line.verb != Verb::stop) return;
  world_.machines().stop(handle<Machine>(line.subject));
  world_.effects().stop(handle<Effect>(line.subject));
}

void Runner::write(Target target, const std::vector<Argument>& values) {
  for (const Argument& value : values) world_.targets().set(target, value.name, value.value);
}

// The world will issue the handles from after the save again, so the names given since must let go of theirs.
void Runner::restore(const Slot& slot, bool is_fresh) {
  if (is_fresh) world_ = stand_in_.make_world(world_.library(), settings_.seed);
  const RestoreResult result = world_.restore(slot.bytes);
  if (!result) throw std::runtime_error("the snapshot was refused: " + std::string(result.reason));
  for (auto& [name, named] : handles_) {
    const auto saved = slot.handles.find(name);
    named = saved != slot.handles.end() ? saved->second : Named{};
  }
}

void Runner::finish() { print(world_.pending_events()); }

void Runner::print(std::span<const Event> events) {
  for (const Event& event : events) {
    const std::string_view on = name_of(event.target);
    output_ << (settings_.as_json ? json_of(event, on) : text_of(event, on, row_name(event, *world_.library())))
            << '\n';
  }
}

void Runner::print(std::string_view label) {
  Observation seen{world_.now(), label, {}, {}, {}};
  for (const auto& [name, actor] : actors_) {
    if (world_.targets().is_alive(actor)) seen.targets.push_back({name, observe(world_, actor)});
  }
  for (const auto& [name, named] : handles_) {
    seen.handles.push_back({name, std::visit([this](auto held) { return observe(world_, held); }, named.handle)});
  }
  for (const EffectRow& row : world_.library()->effects()) {
    seen.pools.push_back({row.id().text(), observe(*world_.effects().counters(row.id())), row.name()});
  }
  output_ << (settings_.as_json ? json_of(seen) : text_of(seen)) << '\n';
}

}  // namespace kinecue::cli
