#include "twins/sights.hpp"

#include <bit>
#include <cstring>

#include "support/world.hpp"

namespace kinecue::test {
namespace {

template <class T>
std::string numbers_of(const T& value) {
  using Scalar = std::conditional_t<std::is_integral_v<T>, T, float>;
  std::array<Scalar, (sizeof value + 3) / 4> numbers{};
  std::memcpy(numbers.data(), &value, sizeof value);
  std::string text;
  for (const Scalar number : numbers) text += " " + text_of(number);
  return text;
}

void check_memory(Game& game, std::size_t place, std::size_t property) {
  const Target target = game.notes.targets[place];
  const Name name = properties[property].name;
  with_type_of(properties[property], [&]<class T>(T) {
    const T held = *static_cast<const T*>(game.memory(place, property));
    const T shown = game.world.targets().get<T>(target, name);
    if (held == shown) return;
    game.record.fail(joined({name, " of ", target, " is", numbers_of(shown), ", but its memory", numbers_of(held)}));
  });
}

void see_playback(const Tweens& tweens, Playback playback, Record& record) {
  const std::array<double, 4> state = {tweens.elapsed(playback).seconds(), tweens.duration(playback).seconds(),
                                       tweens.speed(playback), tweens.is_paused(playback) ? 1.0 : 0.0};
  record.see(digest_of(&state, sizeof state), [&] {
    return joined(
        {"playback ", playback, ": elapsed ", state[0], " of ", state[1], ", speed ", state[2], ", paused ", state[3]});
  });
}

/// Two hashes say nothing of what differs, while the first differing line of two snapshots points at it.
std::string explain_hash(const World& world) {
  constexpr std::size_t header_size = 16;
  constexpr std::size_t line_size = 32;
  const std::vector<std::byte> bytes = world.save();
  std::string text;
  for (std::size_t at = header_size; at < bytes.size(); ++at) {
    if ((at - header_size) % line_size == 0) text += joined({"\nthe hash; snapshot from byte ", at, ":"});
    const auto byte = std::to_integer<unsigned>(bytes[at]);
    text += {' ', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return joined({text, "\nthe hash: ", world.hash()});
}

}  // namespace

void see_event(Record& record, const Event& event) {
  std::uint64_t numbers = 0;
  for (const Number& number : event.numbers)
    numbers = blend(numbers + number.name.hash(), std::bit_cast<std::uint64_t>(number.value));
  for (int axis = 0; axis < 3; ++axis) numbers = blend(numbers, std::bit_cast<std::uint32_t>(event.position[axis]));
  numbers = blend(numbers + event.user_value, blend(event.instance.index, event.instance.generation));
  const std::array<std::uint64_t, 10> fields = {numbers,
                                                static_cast<std::uint64_t>(event.time.ticks()),
                                                event.name.hash(),
                                                event.target.index,
                                                event.target.generation,
                                                static_cast<std::uint64_t>(event.type),
                                                static_cast<std::uint64_t>(event.reason),
                                                static_cast<std::uint64_t>(event.source),
                                                event.source_index,
                                                event.source_generation};
  record.see(digest_of(&fields, sizeof fields), [&] {
    return joined({"event at tick ", event.time.ticks(), ": ", describe(event), ", target ", event.target, ", source ",
                   Playback{event.source_index, event.source_generation}, " ", std::string(event.message)});
  });
}

void see_values(const Game& game, Record& record) {
  for (const Property& property : properties) {
    with_type_of(property, [&]<class T>(T) {
      std::array<T, target_count> values{};
      game.world.targets().read<T>(property.name, game.notes.targets, values);
      record.see(digest_of(&values, sizeof values), [&] {
        std::string lines;
        for (std::size_t place = 0; place < target_count; ++place) {
          lines += joined({property.name, " of ", game.notes.targets[place], ":", numbers_of(values[place]), "\n"});
        }
        return lines;
      });
    });
  }
  for (const Effect effect : game.notes.effects) {
    const Pose pose = game.world.effects().pose(effect).value_or(Pose{});
    record.see(digest_of(&pose, sizeof pose), [&] { return joined({"pose of ", effect, ":", numbers_of(pose)}); });
  }
}

void see_everything(Game& game) {
  if (game.record.is_blind) return;
  see_values(game, game.record);
  constexpr std::array<Binding, property_count> unbound{};
  for (std::size_t place = 0; place < target_count; ++place) {
    const auto& bindings = game.notes.bindings[place];
    if (bindings == unbound || !game.world.targets().is_alive(game.notes.targets[place])) continue;
    for (std::size_t property = 0; property < property_count; ++property) {
      if (bindings[property] != Binding::none) check_memory(game, place, property);
    }
  }
  for (const Playback playback : game.notes.playbacks) see_playback(game.world.tweens(), playback, game.record);
  game.record.see(game.world.hash(), [&] { return explain_hash(game.world); });
}

}  // namespace kinecue::test
