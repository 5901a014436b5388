#include "twins/game.hpp"

#include <new>
#include <utility>

#include "twins/built_tweens.hpp"
#include "twins/calls.hpp"

namespace kinecue::test {

Game::Game(const Project& given, const WorldOptions& options, Record& kept)
    : world(given[0].library, options), record(kept), project_(given), options_(options) {
  for (Target& target : notes.targets) target = world.targets().create();
  // All are defined from the start, as a snapshot could not take a new name back.
  for (std::size_t place = 0; place < notes.built.size(); ++place) notes.built[place] = blend(options.seed, place);
  supply_functions();
}

void Game::supply_functions() {
  world.tweens().set_ease("hosted", [](float progress) { return progress * progress; });
  for (std::size_t place = 0; place < notes.built.size(); ++place) define(place, notes.built[place]);
}

void Game::bind(std::size_t place, std::size_t property, Binding binding) {
  const Target target = notes.targets[place];
  const Name name = properties[property].name;
  notes.bindings[place][property] = binding;
  with_type_of(properties[property], [&]<class T>(T) {
    T* value = new (memory(place, property)) T(world.targets().get<T>(target, name));
    const auto getter = [value] { return *value; };
    const auto setter = [value](T shown) { *value = shown; };
    if (binding == Binding::pointer) world.targets().bind(target, name, value);
    if (binding == Binding::accessors) world.targets().bind(target, name, getter, setter);
  });
}

void Game::unbind(std::size_t place, std::size_t property) {
  notes.bindings[place][property] = Binding::none;
  world.targets().unbind(notes.targets[place], properties[property].name);
}

void Game::replace_target(std::size_t place, Target target) {
  notes.bindings[place] = {};
  world.targets().destroy(std::exchange(notes.targets[place], target));
}

Callback Game::callback(std::uint64_t seed) {
  return [this, seed] {
    record.see("a callback runs at", world.now());
    if (reactions_left == 0) return;
    --reactions_left;
    ++record.indent;
    record.say("// in a callback, at ", world.now(), ":");
    make_call_in_callback(*this, seed);
    --record.indent;
  };
}

bool Game::attach(const Hook& hook) {
  switch (hook.kind) {
    case Hook::Kind::complete:
      return world.tweens().on_complete(hook.playback, callback(hook.seed));
    case Hook::Kind::stop:
      return world.tweens().on_stop(hook.playback, callback(hook.seed));
    case Hook::Kind::loop:
      return world.tweens().on_loop(hook.playback, callback(hook.seed));
    case Hook::Kind::emit:
      return world.tweens().on_emit(hook.playback, "ping", callback(hook.seed));
  }
  return false;
}

void Game::add_hook(const Hook& hook) {
  if (record.see("the callback is taken", attach(hook))) notes.hooks.push_back(hook);
}

void Game::define(std::size_t place, std::uint64_t seed) {
  notes.built[place] = seed;
  const BuiltTween built = random_built_tween(Dice(seed), callback(seed));
  record.say("tweens.define(", built_names[place], ", ", built.text, ");");
  if (!world.tweens().define(built_names[place], built.tween)) record.fail("define refused " + built.text);
}

void Game::reload(std::size_t number) {
  notes.version = number;
  record.say("world.reload(version", number, ");");
  if (!world.reload(version().library)) record.fail("reload was refused");
}

Saved Game::save() { return {world.save(), notes}; }

void Game::restore_in_place(const Saved& saved) {
  reactions_left = 0;
  if (notes.version != saved.notes.version) reload(saved.notes.version);
  for (std::size_t place = 0; place < notes.built.size(); ++place) {
    if (notes.built[place] != saved.notes.built[place]) define(place, saved.notes.built[place]);
  }
  record.say("world.restore(bytes);  // then callbacks and lost bindings again");
  restore(saved);
}

void Game::restore_in_new_world(const Saved& saved) {
  record.say("world = World(version", saved.notes.version, ", options); world.restore(bytes);",
             "  // functions before it, callbacks and bindings after");
  notes = saved.notes;
  notes.bindings = {};
  world = World(version().library, options_);
  const bool had_words = std::exchange(record.has_words, false);
  supply_functions();
  record.has_words = had_words;
  restore(saved);
}

void Game::restore(const Saved& saved) {
  forget_ended_bindings();
  const RestoreResult result = world.restore(saved.bytes);
  if (!result) return record.fail("restore was refused: " + std::string(result.reason));
  go_back_to(saved.notes);
  for (const Hook& hook : notes.hooks) attach(hook);
}

void Game::take_checkpoint(Moment& moment) {
  moment.notes = notes;
  if (!world.checkpoint(moment.checkpoint)) record.fail("checkpoint was refused");
}

// Nothing is defined, reloaded or attached again.
void Game::roll_back(const Moment& moment, bool rebind) {
  forget_ended_bindings();
  const RestoreResult result = world.roll_back(moment.checkpoint, {.rebind = rebind});
  if (!result) return record.fail("roll_back was refused: " + std::string(result.reason));
  if (rebind) {
    notes = moment.notes;
  } else {
    go_back_to(moment.notes);
  }
}

void Game::forget_ended_bindings() {
  for (std::size_t place = 0; place < target_count; ++place) {
    if (!world.targets().is_alive(notes.targets[place])) notes.bindings[place] = {};
  }
}

// A binding that the manual says will stay is left alone, to show that it does.
void Game::go_back_to(const Notes& earlier) {
  for (std::size_t place = 0; place < target_count; ++place) {
    const bool is_same_target = notes.targets[place] == earlier.targets[place];
    if (is_same_target && notes.bindings[place] == earlier.bindings[place]) continue;
    for (std::size_t property = 0; property < property_count; ++property) {
      if (notes.bindings[place][property] != Binding::none) unbind(place, property);
    }
  }
  const auto stayed = notes.bindings;
  notes = earlier;
  for (std::size_t place = 0; place < target_count; ++place) {
    if (stayed[place] == notes.bindings[place]) continue;
    for (std::size_t property = 0; property < property_count; ++property) {
      if (notes.bindings[place][property] != Binding::none) bind(place, property, notes.bindings[place][property]);
    }
  }
}

}  // namespace kinecue::test
