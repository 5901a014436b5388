#include "twins/calls.hpp"

#include <algorithm>

#include "twins/built_tweens.hpp"
#include "twins/sights.hpp"

namespace kinecue::test {
namespace {

/// How often each `CallKind` comes, in its order.
constexpr std::array<int, 16> call_weights = {16, 2, 7, 16, 5, 4, 4, 3, 2, 4, 3, 1, 2, 6, 2, 26};

std::vector<CallKind> weighted_kinds(CallKind end) {
  std::vector<CallKind> kinds;
  for (std::size_t kind = 0; kind < static_cast<std::size_t>(end); ++kind) {
    kinds.insert(kinds.end(), static_cast<std::size_t>(call_weights[kind]), static_cast<CallKind>(kind));
  }
  return kinds;
}

/// Draws the arguments of one call, writes the call to the record, and makes it.
class Caller {
 public:
  Caller(Game& game, std::uint64_t seed)
      : game_(game), notes_(game.notes), record_(game.record), tweens_(game.world.tweens()), dice_(seed) {}

  void make(const Call& call) {
    switch (call.kind) {
      case CallKind::play:
        return play(call.place ? notes_.targets[*call.place] : target());
      case CallKind::play_on_many:
        return play_on_many();
      case CallKind::move:
        return move();
      case CallKind::control:
        return dice_.one_in(3) ? control(selection()) : control(any_of(notes_.playbacks));
      case CallKind::add_callback:
        return add_callback();
      case CallKind::set:
        return set();
      case CallKind::bind:
        return bind();
      case CallKind::time_scale:
        return time_scale();
      case CallKind::replace_target:
        return replace_target();
      case CallKind::effect:
        return effect();
      case CallKind::machine:
        return machine();
      case CallKind::define:
        return define();
      case CallKind::look:
        return look();
      case CallKind::write_memory:
        return write_memory();
      case CallKind::reload:
        return game_.reload((notes_.version + 1 + index_below(version_count - 1)) % version_count);
      case CallKind::update:
        return record_.fail("an update is its twin's to make");
    }
  }

 private:
  std::size_t index_below(std::size_t limit) { return dice_.next() % limit; }
  template <class Items>
  typename Items::value_type& any_of(Items& items) {
    return items[index_below(items.size())];
  }
  /// The first two targets are picked most often, so playbacks share their properties. Most playbacks on the others
  /// have their properties to themselves.
  std::size_t place() { return index_below(dice_.one_in(2) ? 2 : target_count); }
  Target target() {
    const Target instance = dice_.one_in(5) ? game_.world.effects().target(any_of(notes_.effects)) : Target();
    const Target placed = notes_.targets[place()];
    return instance ? instance : placed;
  }
  Time length() { return dice_.one_in(16) ? 0 : dice_.milliseconds() / 1000.0; }
  double speed() { return dice_.pick({2.0, 0.5, -1.0, -1.0, -0.5, 0.37, 3.0, 0.0, 1.0}); }
  Name tag() { return dice_.one_in(2) ? "red" : "blue"; }

  /// A property or a component, and a value that fits it.
  Parameter change(bool is_set) {
    const Property& property = properties[static_cast<std::size_t>(random_property(dice_, is_set))];
    if (property.component != property.name && dice_.one_in(4)) return {property.component, dice_.number()};
    return {property.name, random_value(dice_, property)};
  }

  /// Draws the options that `play`, `to` and `by` share, and gives their text. `tag_` must outlive the call.
  template <class Options>
  std::string draw_options(Options& options, bool may_call_back) {
    tag_ = {tag()};
    if (dice_.one_in(5)) options.tags = List<Name>(tag_);
    if (dice_.one_in(5)) options.speed = speed();
    if (dice_.one_in(6)) options.delay = length();
    options.keep = dice_.one_in(6);
    callback_seed_ = dice_.next();
    if (dice_.one_in(4) && may_call_back) options.on_complete = game_.callback(callback_seed_);
    if (!record_.has_words) return {};
    return joined({options.tags.empty() ? "" : joined({".tags = {", tag_[0], "}, "}),
                   options.speed == 1 ? "" : joined({".speed = ", options.speed, ", "}),
                   options.delay == Time() ? "" : joined({".delay = ", options.delay, ", "}),
                   options.keep ? ".keep = true, " : "", options.on_complete ? ".on_complete = callback" : ""});
  }

  void keep(Playback playback, bool has_callback) {
    record_.say("  // gives ", playback);
    any_of(notes_.playbacks) = record_.see("the new playback", playback);
    if (!has_callback) return;
    // This callback was the playback's first, so it goes before any that a callback inside the call has added.
    notes_.hooks.insert(notes_.hooks.begin(), {playback, Hook::Kind::complete, callback_seed_});
  }

  std::vector<Role> random_roles() {
    std::vector<Role> roles = {{"other", target()}};
    if (!dice_.one_in(5)) roles.push_back({"foe", target()});
    for (int left = dice_.below(4); left > 0; --left)
      roles.push_back({"crowd", dice_.one_in(12) ? Target() : target()});
    return roles;
  }

  std::string text_of_roles(const std::vector<Role>& roles) const {
    std::string text;
    for (const Role& role : record_.has_words ? roles : std::vector<Role>())
      text += joined({"{", role.name, ", ", role.target, "}, "});
    return ".roles = {" + text + "}";
  }

  void play_unnamed(Target target) {
    const BuiltTween built = random_built_step(dice_);
    const std::vector<Role> roles = random_roles();
    PlayOptions options{.roles = roles};
    const std::string text = draw_options(options, true);
    record_.say("tweens.play(", built.text, ", ", target, ", {", text_of_roles(roles), ", ", text, "});");
    keep(tweens_.play(built.tween, target, options), options.on_complete != nullptr);
  }

  /// It defines the same tween again, so that no twin takes this for a change of the data.
  void undefine(std::size_t at) {
    record_.say("tweens.undefine(", built_names[at], ");");
    record_.see("it is undefined", tweens_.undefine(built_names[at]));
    game_.define(at, notes_.built[at]);
  }

  void play(Target target) {
    if (dice_.one_in(16)) return play_unnamed(target);
    if (dice_.one_in(24)) undefine(index_below(built_names.size()));
    const std::size_t number = index_below(tween_count);
    const bool is_built = dice_.one_in(8);
    const Name name = is_built ? built_names[number % built_names.size()] : game_.version().tween_names[number];
    const TweenRules rules = is_built ? TweenRules() : game_.version().tween_rules[number];
    const std::array<Parameter, 2> with = {{{"v", random_value(dice_, properties[0])}, {"n", dice_.number()}}};
    const std::vector<Role> roles = random_roles();
    const bool has_with = dice_.below(3) > 0 && rules.has_params;
    PlayOptions options{.with = has_with ? List<Parameter>(with) : List<Parameter>(),
                        .roles = rules.has_role || rules.is_worked_out || is_built ? List<Role>(roles) : List<Role>()};
    // `if_playing: ignore` may give an old playback, and the game could not tell whether that took the callback.
    std::string text = draw_options(options, tweens_.count({.tween = name, .target = target}) == 0);
    if (record_.has_words) {
      if (!options.roles.empty()) text = joined({text_of_roles(roles), ", ", text});
      if (has_with) text = joined({".with = {{\"v\", ", with[0].value, "}, {\"n\", ", with[1].value, "}}, ", text});
    }
    record_.say("tweens.play(", name, ", ", target, ", {", text, "});");
    keep(tweens_.play(name, target, options), options.on_complete != nullptr);
  }

  /// The same play on enough targets to fill a vector, and now and then several blocks of them.
  void play_on_many() {
    const bool is_crowd = dice_.one_in(12);
    const std::size_t count = is_crowd ? 20 + index_below(130) : 2 + index_below(target_count - 3);
    const Dice same = dice_;
    for (std::size_t at = 0; at < count; ++at) {
      dice_ = same;
      if (is_crowd) record_.say("targets.create();");
      play(is_crowd ? game_.world.targets().create() : notes_.targets[2 + at]);
    }
  }

  void move() {
    const Target on = target();
    const auto [name, value] = change(false);
    const Time duration = length();
    const int ease = dice_.below(static_cast<int>(Ease::spring) + 1);
    const bool is_by = dice_.one_in(2);
    MoveOptions options;
    std::string text;
    if (dice_.one_in(2)) {
      text = draw_options(options, true);
      options.name = dice_.one_in(3) ? "moved" : "";
      options.unscaled = dice_.one_in(5);
      if (record_.has_words) text = joined({".name = ", options.name, ", .unscaled = ", options.unscaled, ", ", text});
    }
    if (dice_.one_in(6)) {
      const Name named = dice_.pick({"snappy", "hosted", "back_out"});
      record_.say("tweens.to(", on, ", ", name, ", ", value, ", ", duration, ", ", named, ", {", text, "});");
      return keep(tweens_.to(on, name, value, duration, named, options), options.on_complete != nullptr);
    }
    record_.say(is_by ? "tweens.by(" : "tweens.to(", on, ", ", name, ", ", value, ", ", duration, ", Ease(", ease,
                "), {", text, "});");
    keep(is_by ? tweens_.by(on, name, value, duration, static_cast<Ease>(ease), options)
               : tweens_.to(on, name, value, duration, static_cast<Ease>(ease), options),
         options.on_complete != nullptr);
  }

  Selection selection() {
    switch (dice_.below(6)) {
      case 0:
        return {.tween = game_.version().tween_names[index_below(tween_count - 1)]};
      case 1:
        return {.tag = tag()};
      case 2:
        return {.tag = tag(), .target = target()};
      case 3:
        return Selection::all();
      default:
        return {.target = target()};
    }
  }

  static std::string text_of_subject(Playback playback) { return "Playback" + text_of(playback); }
  static std::string text_of_subject(const Selection& chosen) {
    if (chosen.everything) return "Selection::all()";
    return joined({"{.tween = ", chosen.tween, ", .tag = ", chosen.tag,
                   chosen.target ? ", .target = Target" + text_of(*chosen.target) : "", "}"});
  }

  template <class Subject>
  void control(Subject subject) {
    const auto say = [&](const char* name, const auto&... arguments) {
      if (record_.has_words) record_.say("tweens.", name, "(", text_of_subject(subject), arguments..., ");");
    };
    const auto see = [this](auto result) { record_.see("the control gives", result); };
    const Time time = length();
    const double rate = speed();
    const bool flag = dice_.one_in(2);
    switch (dice_.below(14)) {
      case 0:
        return say("pause"), see(tweens_.pause(subject));
      case 1:
        return say("pause", ", ", time), see(tweens_.pause(subject, time));
      case 2:
        return say("resume"), see(tweens_.resume(subject));
      case 3:
        return say("complete"), see(tweens_.complete(subject));
      case 4:
        return say("complete", ", Cues::silent"), see(tweens_.complete(subject, Cues::silent));
      case 5:
        return say("restart"), see(tweens_.restart(subject));
      case 6:
        return say("seek", ", ", time), see(tweens_.seek(subject, time));
      case 7:
        return say("seek_label", ", \"ping\""), see(tweens_.seek_label(subject, "ping"));
      case 8:
        return say("set_speed", ", ", rate), see(tweens_.set_speed(subject, rate));
      case 9:
        return say("reverse"), see(tweens_.reverse(subject));
      case 10:
        return say("set_keep", ", ", flag), see(tweens_.set_keep(subject, flag));
      case 11:
        return say("finish"), see(tweens_.finish(subject));
      default:
        return say("stop"), see(tweens_.stop(subject));
    }
  }

  void add_callback() {
    constexpr std::array<const char*, 4> names = {"on_complete", "on_stop", "on_loop", "on_emit"};
    const std::size_t kind = index_below(names.size());
    const Hook hook{any_of(notes_.playbacks), static_cast<Hook::Kind>(kind), dice_.next()};
    record_.say("tweens.", names[kind], "(", hook.playback, hook.kind == Hook::Kind::emit ? ", \"ping\"" : "",
                ", callback);");
    game_.add_hook(hook);
  }

  void set() {
    const Target on = target();
    const bool is_shift = dice_.one_in(2);
    const auto [name, value] = change(!is_shift);
    Targets& targets = game_.world.targets();
    record_.say(is_shift ? "targets.shift(" : "targets.set(", on, ", ", name, ", ", value, ");");
    record_.see("it is set", is_shift ? targets.shift(on, name, value) : targets.set(on, name, value));
  }

  /// One property, or a target's first three.
  void bind() {
    const std::size_t at = place();
    const Binding binding = dice_.pick({Binding::pointer, Binding::pointer, Binding::accessors, Binding::none});
    const bool is_one = dice_.one_in(2);
    const std::size_t first = is_one ? index_below(property_count) : 0;
    for (std::size_t property = first; property < (is_one ? first + 1 : 3); ++property) {
      const Name name = properties[property].name;
      if (notes_.bindings[at][property] != Binding::none) {
        record_.say("targets.unbind(", notes_.targets[at], ", ", name, ");");
        game_.unbind(at, property);
      }
      if (binding == Binding::none) continue;
      record_.say("targets.bind(", notes_.targets[at], ", ", name,
                  binding == Binding::pointer ? ", &memory);" : ", getter, setter);", "  // it holds what get gave");
      game_.bind(at, property, binding);
    }
  }

  /// To the first bound property at or after a random one.
  void write_memory() {
    constexpr std::size_t cells = std::size_t{target_count} * property_count;
    const std::size_t first_place = place();
    const std::size_t first = first_place * property_count + static_cast<std::size_t>(random_property(dice_, true));
    for (std::size_t cell = first; cell < first + cells; ++cell) {
      const std::size_t at = cell % cells / property_count;
      if (notes_.bindings[at][cell % property_count] != Binding::none) return write_memory(at, cell % property_count);
    }
  }

  void write_memory(std::size_t at, std::size_t property) {
    const auto amount = static_cast<float>(dice_.number());
    const auto component = static_cast<int>(index_below(properties[property].width));
    const auto say = [&](const auto&... change) {
      record_.say("memory(", notes_.targets[at], ", ", properties[property].name, ")", change..., ";");
    };
    with_type_of(properties[property], [&]<class T>(T) {
      T& value = *static_cast<T*>(game_.memory(at, property));
      if constexpr (std::is_same_v<T, glm::quat>) {
        say(" = {.x = 0, .y = 0.6, .z = 0, .w = 0.8}");
        value.x = value.z = 0, value.y = 0.6F, value.w = 0.8F;
      } else if constexpr (std::is_same_v<T, bool>) {
        say(" ^= true");
        value = !value;
      } else if constexpr (std::is_arithmetic_v<T>) {
        say(" += ", static_cast<T>(amount));
        value += static_cast<T>(amount);
      } else {
        say("[", component, "] += ", amount);
        value[component] += amount;
      }
    });
  }

  void time_scale() {
    const double scale = dice_.pick({0.0, 0.5, 1.0, 1.0, 2.0, 0.37});
    const Target on = target();
    if (dice_.one_in(3)) {
      record_.say("world.set_time_scale(", scale, ");");
      game_.world.set_time_scale(scale);
    } else {
      record_.say("targets.set_time_scale(", on, ", ", scale, ");");
      game_.world.targets().set_time_scale(on, scale);
    }
  }

  /// With a new target, or with an instance's, which will end by itself.
  void replace_target() {
    const std::size_t at = place();
    Target next = game_.world.effects().target(any_of(notes_.effects));
    if (!next || std::ranges::find(notes_.targets, next) != notes_.targets.end()) {
      next = record_.see("the new target", game_.world.targets().create());
      record_.say("targets.create();  // gives ", next);
    }
    record_.say("targets.destroy(", notes_.targets[at], ");");
    game_.replace_target(at, next);
  }

  void effect() {
    Effects& effects = game_.world.effects();
    Effect& instance = any_of(notes_.effects);
    const Target parent = dice_.one_in(3) ? Target() : target();
    const int kind = effects.is_alive(instance) ? dice_.below(6) : 0;
    if (kind < 2) {
      const std::string name = effect_name(dice_.below(effect_count));
      const std::vector<Role> roles = random_roles();
      record_.say("effects.spawn(", Name(name), ", {.parent = ", parent, ", .position = {1, 0.3, 0}, ",
                  text_of_roles(roles), "});");
      instance = record_.see("the new effect",
                             effects.spawn(name, {.parent = parent, .position = {1, 0.3, 0}, .roles = roles}));
      record_.say("  // gives ", instance, ", whose target is ", effects.target(instance));
    } else if (kind < 4) {
      record_.say("effects.set_parent(", instance, ", ", parent, ");");
      record_.see("it is attached", effects.set_parent(instance, parent));
    } else {
      record_.say(kind == 4 ? "effects.stop(" : "effects.kill(", instance, ");");
      record_.see("it has ended", kind == 4 ? effects.stop(instance) : effects.kill(instance));
    }
  }

  void machine() {
    Machines& machines = game_.world.machines();
    Machine& brain = any_of(notes_.machines);
    if (!machines.is_alive(brain)) {
      const Name name = dice_.one_in(machine_count) ? "brain0" : "brain1";
      const Target on = target();
      const std::vector<Role> roles = {
          {"other", target()}, {"foe", target()}, {"crowd", target()}, {"crowd", target()}};
      record_.say("machines.start(", name, ", ", on, ", {", text_of_roles(roles), "});");
      brain = record_.see("the new machine", machines.start(name, on, {.roles = roles}));
      record_.say("  // gives ", brain);
    } else if (dice_.one_in(6)) {
      record_.say("machines.stop(", brain, ");");
      machines.stop(brain);
    } else {
      const Name event = dice_.one_in(2) ? "go" : "hit";
      record_.say("machines.send(", brain, ", ", event, ");");
      record_.see("it is sent", machines.send(brain, event));
    }
  }

  void define() {
    const std::size_t at = index_below(built_names.size());
    game_.define(at, dice_.one_in(4) ? notes_.built[at] : dice_.next());
  }

  void look() {
    record_.say("// every value is read");
    see_values(game_, record_);
  }

  Game& game_;
  Notes& notes_;
  Record& record_;
  Tweens& tweens_;
  Dice dice_;
  std::array<Name, 1> tag_;
  std::uint64_t callback_seed_ = 0;
};

}  // namespace

// Each script leaves out some kinds of call, so that the others meet more often and some playbacks run undisturbed.
Script random_script(std::uint64_t seed) {
  Dice dice(seed);
  const std::uint64_t some = dice.next();
  const std::uint64_t allowed = some | dice.next() | 1U << static_cast<unsigned>(CallKind::play);
  std::vector<CallKind> kinds = weighted_kinds(CallKind::update);
  std::erase_if(kinds, [allowed](CallKind kind) { return (allowed >> static_cast<unsigned>(kind) & 1U) == 0; });
  kinds.insert(kinds.end(), call_weights.back(), CallKind::update);

  Script script;
  for (int left = dice.below(8); left > 0; --left) script.push_back({CallKind::bind, dice.next()});
  for (int left = 30 + dice.below(70); left > 0; --left) {
    const Call call{kinds[dice.next() % kinds.size()], dice.next()};
    if (call.kind != CallKind::play_on_many || dice.one_in(4)) {
      script.push_back(call);
      continue;
    }
    // These are separate calls, so that shrinking a failure can drop them one by one.
    for (std::size_t place = 3 + dice.next() % (target_count - 3); place >= 2; --place) {
      script.push_back({CallKind::play, call.seed, place});
    }
  }
  script.push_back({CallKind::update, dice.next()});
  for (Call& call : script) call.is_interrupted = dice.one_in(7);
  return script;
}

void make_call(Game& game, const Call& call) { Caller(game, call.seed).make(call); }

void make_call_in_callback(Game& game, std::uint64_t seed) {
  static const std::vector<CallKind> kinds = weighted_kinds(CallKind::write_memory);
  make_call(game, {seed % 8 == 0 ? CallKind::look : kinds[seed / 8 % kinds.size()], blend(seed, 1)});
}

Time length_of_update(const Game& game, const Call& call) {
  constexpr int grid = ticks_per_second / 20;
  Dice dice(call.seed);
  const int kind = dice.below(16);
  if (kind == 0) return 0;
  if (kind == 1) return Time::from_ticks(dice.pick({1, grid - 1, grid + 1}));
  if (kind == 2) return Time::from_ticks(dice.below(4 * grid));
  if (kind < 5) return 1.0 / 60;
  const std::int64_t cells = kind == 5 ? 10 + dice.below(30) : dice.pick({1, 1, 1, 2, 2, 3, 4});
  return Time::from_ticks(cells * grid - game.world.now().ticks() % grid);
}

}  // namespace kinecue::test
