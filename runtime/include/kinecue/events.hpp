// What happened during a frame, read from `World::events()` after `update`.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "kinecue/arguments.hpp"
#include "kinecue/export.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "kinecue/time.hpp"
#include "kinecue/value.hpp"

namespace kinecue {

/// Beside each type, what the event's `name` is. Later releases may add types.
enum class EventType : std::uint8_t {
  tween_looped,      ///< the tween, as each further play of its top step starts
  tween_completed,   ///< the tween
  tween_stopped,     ///< the tween
  emitted,           ///< the label of an `emit` step or action
  state_entered,     ///< the state
  state_exited,      ///< the state
  machine_finished,  ///< the machine
  called,            ///< the host action
  effect_spawned,    ///< the effect's id
  effect_ended,      ///< the effect's id
  effect_rejected,   ///< the effect's id
  error,             ///< the name at fault, or else the call or the thing that failed
};

/// Later releases may add reasons.
enum class Reason : std::uint8_t {
  none,
  // tween_completed
  reversed,
  // effect_ended
  expired,
  stopped,
  parent_lost,
  stolen,
  // effect_rejected; `unknown`, `full` and `backend` are also reasons for an error
  unknown,
  parent,
  full,
  cooldown,
  backend,
  // error
  bad_argument,
  /// A callback made a call that it may not make.
  bad_call,
  /// An expression's result was not finite.
  not_finite,
  /// A chain of consequences was cut.
  runaway,
};

/// The enumerator's name.
KINECUE_API std::string_view to_string(EventType type);
KINECUE_API std::string_view to_string(Reason reason);

/// Its text and numbers stay valid until the next `update`.
struct Event {
  enum class Source : std::uint8_t { none, playback, machine, effect };

  /// The tick at which it happened, on the unscaled clock.
  Time time;
  /// Compare it with a `Name` or with text; print `name.text()`.
  Name name;
  /// The main target of the playback or the machine; for an `emit` step, that of its role; for an effect, its parent,
  /// or null. It may have been destroyed since.
  Target target;
  /// What an action's `with` gave.
  std::span<const Number> numbers;
  /// For an error, a sentence that says what is wrong.
  std::string_view message;
  EventType type = EventType::error;
  Reason reason = Reason::none;
  Source source = Source::none;
  std::uint32_t source_index = 0;
  std::uint32_t source_generation = 0;
  /// For an event from the tween of an effect's row: where the instance was in the world, and that instance, which may
  /// have ended since. For any other, zero and null.
  PackedVec3 position{0};
  Effect instance;
  /// The user value that `target` had when it happened, whether or not that is still alive.
  std::uint64_t user_value = 0;

  /// Where it came from; null if that was another kind of thing. The handle may be stale by now.
  Playback playback() const { return source_as<Playback>(Source::playback); }
  Machine machine() const { return source_as<Machine>(Source::machine); }
  Effect effect() const { return source_as<Effect>(Source::effect); }

  /// The number of that name, or 0.
  double number(Name wanted) const {
    for (const Number& candidate : numbers) {
      if (candidate.name == wanted) return candidate.value;
    }
    return 0;
  }

 private:
  template <class Kind>
  Kind source_as(Source kind) const {
    return source == kind ? Kind{source_index, source_generation} : Kind{};
  }
};

/// A set of event types.
class EventMask {
 public:
  /// No type.
  constexpr EventMask() = default;
  constexpr EventMask(std::initializer_list<EventType> types) {
    for (const EventType type : types) bits_ |= bit(type);
  }

  static constexpr EventMask all() { return EventMask().with_bits(~std::uint32_t{0}); }
  constexpr EventMask with(EventType type) const { return with_bits(bits_ | bit(type)); }
  constexpr EventMask without(EventType type) const { return with_bits(bits_ & ~bit(type)); }
  constexpr bool has(EventType type) const { return (bits_ & bit(type)) != 0; }

 private:
  static constexpr std::uint32_t bit(EventType type) { return std::uint32_t{1} << static_cast<unsigned>(type); }
  constexpr EventMask with_bits(std::uint32_t bits) const {
    EventMask mask = *this;
    mask.bits_ = bits;
    return mask;
  }

  std::uint32_t bits_ = 0;
};

}  // namespace kinecue
