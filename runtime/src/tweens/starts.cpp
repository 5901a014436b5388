// Starting playbacks: checking the request, `if_playing`, and the choice between solo and general.
#include <algorithm>
#include <cmath>
#include <limits>

#include "tweens/tween_system.hpp"
#include "values/arguments.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t longest_queue = 64;

bool is_plain(const PlayRequest& request) {
  return request.with.empty() && request.tags.empty() && request.speed == 1 && request.delay == 0 && !request.keep &&
         !request.unscaled && !request.machine && !request.effect && request.name.empty() &&
         (request.on_complete == nullptr || !*request.on_complete);
}

}  // namespace

const Program* TweenSystem::find_program(Name tween, const Origin& origin) {
  const Program* program = repertoire_.find(tween.hash());
  if (program == nullptr) core_.events.error(Reason::unknown, tween, {"there is no tween named {}"}, origin);
  return program;
}

bool TweenSystem::check_parameters(const Program& program, List<Parameter> with, const Origin& origin) {
  for (const Parameter& given : with) {
    const std::uint32_t index = program.find_parameter(given.name.hash());
    if (index == none) {
      core_.events.error(Reason::unknown, given.name,
                         {"there is no parameter named {} in the tween '", program.name.text(), "'"}, origin);
      return false;
    }
    for (const PropertyRef& use : program.parameters[index].uses) {
      if (!fit_argument(core_, use, given.name, given.value, origin.target)) return false;
    }
  }
  return true;
}

bool TweenSystem::accepts(Name tween, List<Parameter> with, const Origin& origin) {
  const Program* program = find_program(tween, origin);
  return program != nullptr && check_parameters(*program, with, origin);
}

bool TweenSystem::check_speed(double speed, const Origin& origin) {
  if (std::abs(speed) <= highest_speed) return true;
  core_.events.error(Reason::bad_argument, "speed", {"a speed must be from -1,000 to 1,000"}, origin);
  return false;
}

bool TweenSystem::check_request(const PlayRequest& request, const Origin& origin) {
  return check_speed(request.speed, origin) && check_time(core_, request.delay, "delay", origin);
}

bool TweenSystem::check_roles(const Program& program, List<Role> roles, const Origin& origin) {
  return std::ranges::all_of(program.roles, [&](Name role) {
    const auto given = std::ranges::find(roles, role, &Role::name);
    if (given != roles.end() && given->target) return targets_.find(given->target) != nullptr;
    core_.events.error(Reason::bad_argument, role,
                       {"no target was given for the role {} of the tween '", program.name.text(), "'"}, origin);
    return false;
  });
}

Playback TweenSystem::play(Name tween, Target target, const PlayRequest& request) {
  const Origin origin = request.machine ? Origin(request.machine, target) : Origin(target);
  const Program* program = find_program(tween, origin);
  if (program == nullptr || targets_.find(target) == nullptr || !check_request(request, origin) ||
      !check_parameters(*program, request.with, origin) || !check_roles(*program, request.roles, origin)) {
    return {};
  }
  for (const Name ease : program->host_eases) {
    if (values_.eases().contains(ease.hash())) continue;
    core_.events.error(Reason::unknown, ease, {"the game has not set the ease {}, so it plays as linear"}, origin);
  }

  Playback running;
  const std::uint32_t index = admit(*program, target, request, running);
  if (index == none) return running;
  const Playback playback = playbacks_.handle(index);
  if (state(index).rest == Rest::waiting) return playback;

  const Chain& chain = program->chain;
  const bool is_solo =
      !chain.segments.empty() &&
      start_solo(index, values_.properties().find_key(program->slots[0].property_key), chain.mask, chain.is_offset);
  if (!is_solo) start(index);
  return playback;
}

// Applies `if_playing`. Gives the new playback, or else `none` and perhaps the one that stands in for it.
std::uint32_t TweenSystem::admit(const Program& program, Target target, const PlayRequest& request, Playback& instead) {
  if (program.if_playing == IfPlaying::replace) stop_on(program.name, target);
  const bool looks = program.if_playing == IfPlaying::ignore || program.if_playing == IfPlaying::queue;
  std::uint32_t ahead = none;
  std::size_t waiting = 0;
  for (std::uint32_t at = looks ? targets_[target.index].playbacks.first : none; at != none;
       at = playbacks_[at].links.next) {
    if (playbacks_[at].program != &program || state(at).rest == Rest::finished) continue;
    ahead = std::min(ahead, at);
    waiting += state(at).rest == Rest::waiting ? 1U : 0U;
  }

  if (ahead != none && program.if_playing == IfPlaying::ignore) {
    // Whoever asked for it still learns when it completes.
    instead = playbacks_.handle(ahead);
    if (request.machine && !state(ahead).machine) details(ahead).state.machine = request.machine;
    if (request.on_complete != nullptr) add_hook(instead, EventType::tween_completed, {}, *request.on_complete);
    return none;
  }
  if (waiting == longest_queue) {
    core_.events.error(Reason::full, program.name, {"64 plays of {} are already waiting on this target"}, target);
    return none;
  }

  const std::uint32_t index = create(target.index, request.order, &program);
  if (!is_plain(request)) take_request(index, request);
  if (ahead != none) details(index).state.rest = Rest::waiting;
  for (const Name role : program.roles) {
    details(index).roles.push_back({role.hash(), std::ranges::find(request.roles, role, &Role::name)->target.index});
  }
  if (!program.roles.empty()) link_roles(index);
  return index;
}

void TweenSystem::take_request(std::uint32_t index, const PlayRequest& request) {
  PlaybackDetails& own = details(index);
  own.state.speed = request.speed + 0.0;
  own.state.delay = request.delay;
  own.state.keep = request.keep;
  own.state.unscaled = request.unscaled;
  own.state.machine = request.machine;
  own.state.effect = request.effect;
  own.name = request.name.text();
  if (own.name.empty() && !request.name.empty()) own.name = request.name.to_string();
  for (const Name tag : request.tags) own.tags.push_back(tag.hash());
  for (const Parameter& given : request.with) own.given.push_back({given.name.hash(), given.value});
  if (request.on_complete != nullptr) hooks_.add(own.hooks, EventType::tween_completed, {}, *request.on_complete);
}

KINECUE_FLAT Playback TweenSystem::move_plainly(Target target, const Name& property, const Value& value, Ticks duration,
                                                Ease ease, bool is_offset) {
  const PropertyRef* field = values_.properties().find(property);
  TargetRecord* owner = targets_.find(target);
  if (field == nullptr || owner == nullptr || duration <= 0 || duration > longest_time || !is_penner(ease)) return {};
  if (field->type == PropertyType::int_ || field->type == PropertyType::quat) return {};
  const std::size_t width = width_of(field->value_type());
  if (value.size != width || field->property >= PlaybackRecord::most_solo_properties) return {};
  for (std::size_t at = 0; at < width; ++at) {
    if (!(std::abs(value.numbers[at]) <= std::numeric_limits<float>::max())) return {};
  }
  Channel& channel = values_.channels().make(target.index, field->property);
  const double rate = core_.time_scale() * owner->scale();
  if (channel.solo != none || channel.mix != nullptr || rate == 0) return {};

  const Playback playback = playbacks_.create();
  const unsigned first = field->component % PropertyRef::all;
  PlaybackRecord& record = playbacks_[playback.index];
  record.begin({core_.now, 0, rate}, core_.next_order(), nullptr, target.index);
  record.property = field->property % PlaybackRecord::most_solo_properties;
  record.mask = (((1U << width) - 1) << first) & 15U;
  record.ease = static_cast<std::uint32_t>(ease) & 31U;
  record.is_offset = is_offset;
  record.is_solo = true;
  record.boundary = duration;
  for (std::size_t at = 0; at < 4; ++at) {
    if (at < width) record.value[first + at] = static_cast<float>(value.numbers[at]);
  }
  target_generation(playback.index) = target.generation;
  owner->playbacks.push_back(playback.index, [this](std::uint32_t at) -> Links& { return playbacks_[at].links; });
  values_.add_claim(*owner);
  channel.solo = playback.index;
  Solo(core_, values_.channels(), record, channel).start();
  core_.schedule(Lane::playbacks, playback.index, record.clock.due(duration, core_.now), record.order);
  return playback;
}

Playback TweenSystem::move(Target target, Name property, const Value& value, Time duration, Ease ease, bool is_offset,
                           const PlayRequest* request) {
  const PropertyRef* field = find_field(core_, values_.properties(), property, target);
  if (field == nullptr || targets_.find(target) == nullptr) return {};
  const std::optional<Partial> fitted = fit_argument(core_, *field, property, value, target);
  if (!fitted || !check_time(core_, duration.ticks(), "duration", target)) return {};
  if (request != nullptr && !check_request(*request, target)) return {};
  if (ease > Ease::spring) {
    core_.events.error(Reason::bad_argument, "ease", {"this is not one of the built-in eases"}, target);
    return {};
  }

  const std::uint32_t index = create(target.index, 0, nullptr);
  const Playback playback = playbacks_.handle(index);
  if (request != nullptr && !is_plain(*request)) take_request(index, *request);

  const OneStep step{field->type,     values_.properties()[field->property].key, is_offset, ease, *fitted,
                     duration.ticks()};
  if (has_row(step)) {
    set_one_step(playbacks_[index], step);
    if (start_solo(index, field->property, fitted->mask, is_offset)) return playback;
  }
  give_own_program(index, step);
  start(index);
  return playback;
}

bool TweenSystem::start_solo(std::uint32_t index, std::uint32_t property, Mask mask, bool is_offset) {
  PlaybackRecord& record = playbacks_[index];
  const PlaybackState& own = state(index);
  const double rate = rate_of(index);
  if (own.speed < 0 || own.delay != 0 || own.keep || (is_offset && rate == 0)) return false;
  const Channel& channel = values_.channels().make(record.target, property);
  if (channel.solo != none || channel.mix != nullptr || property >= PlaybackRecord::most_solo_properties) return false;

  record.clock.rate = rate;
  make_solo(index, property, mask, is_offset).start();
  book(index);
  return true;
}

Solo TweenSystem::make_solo(std::uint32_t index, std::uint32_t property, Mask mask, bool is_offset) {
  PlaybackRecord& record = playbacks_[index];
  record.property = property % PlaybackRecord::most_solo_properties;
  record.mask = mask & 15U;
  record.is_offset = is_offset;
  record.is_solo = true;
  values_.add_claim(targets_[record.target]);
  const Solo made = solo(index);
  made.channel().solo = index;
  return made;
}

void TweenSystem::set_up_run(std::uint32_t index) {
  Run& run = make_run(index);
  const Program& program = *playbacks_[index].program;
  const PlaybackDetails& own = details(index);
  assign_roles(index);
  run.claim(program, own.targets);
  run.prepare(program, own.targets, own.given);
  run.position = -1;
  run.show_early(program.timelines.front().tracks, false);
}

void TweenSystem::start(std::uint32_t index) {
  details(index).state.rest = Rest::running;
  playbacks_[index].clock = {core_.now, 0, rate_of(index)};
  set_up_run(index);
  if (state(index).speed >= 0 || duration(index) >= never) {
    if (step(index, 0, 1)) advance(index);
    return;
  }
  if (!jump(index, duration(index))) return;
  Vector<std::uint32_t> cues(&core_.memory);
  const Program& program = *playbacks_[index].program;
  collect_cues(program, program.duration, -1, stack_, cues);
  if (fire_cues(index, cues, nullptr)) advance(index);
}

// A playback of a queueing tween has ended on this target.
void TweenSystem::follow_up(std::uint32_t target, std::uint32_t generation, bool cut) {
  for_each({.target = Target{target, generation}}, [&](Playback playback) {
    if (state(playback.index).rest != Rest::waiting) return false;
    const Program* program = playbacks_[playback.index].program;
    for (std::uint32_t at = targets_[target].playbacks.first; at != none; at = playbacks_[at].links.next) {
      if (playbacks_[at].program == program && state(at).rest == Rest::running) return false;
    }
    if (cut) return stop(playback);
    start(playback.index);
    return true;
  });
}

// It plays again as a general playback, from its origin to where it is. Then the memory is put back as it was, so that
// a change that the game has made to it still shows as one.
void TweenSystem::share_channel(std::uint32_t index) {
  PlaybackRecord& record = playbacks_[index];
  Solo old = solo(index);
  Channel& channel = old.channel();
  const Ticks position = old.position();
  old.lift(true);
  const Numbers shown = pull(channel);

  if (record.program == nullptr) give_own_program(index, *one_step_of(index));
  record.is_solo = false;
  channel.solo = none;
  --targets_[record.target].claims;

  // The game's setter is not to see the replay.
  Accessors* const accessors = channel.accessors;
  channel.accessors = nullptr;
  set_up_run(index);
  assign(channel.mix->base, widened(record.origin), record.mask);
  interpreter(index).seek(position);
  values_.mixer().leave_path(*channel.mix);
  channel.accessors = accessors;
  store(channel.type, shown, channel.memory);
  if (record.is_offset) channel.mix->shown = shown;
  values_.mixer().open(*channel.mix);
  values_.mixer().commit();
  book(index);
}

}  // namespace kinecue::detail
