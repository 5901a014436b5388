// The events that the game can read, and those waiting for the next batch.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>

#include "core/bytes.hpp"
#include "core/holdings.hpp"
#include "core/memory.hpp"
#include "core/user_values.hpp"
#include "kinecue/events.hpp"

namespace kinecue::detail {

/// Where an event comes from.
struct Origin {
  Event::Source source = Event::Source::none;
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  Target target;

  Origin() = default;
  Origin(Target on) : target(on) {}
  Origin(Playback from, Target on) : Origin(Event::Source::playback, from, on) {}
  Origin(Machine from, Target on) : Origin(Event::Source::machine, from, on) {}
  Origin(Effect from, Target on) : Origin(Event::Source::effect, from, on) {}

 private:
  template <class Kind>
  Origin(Event::Source kind, Handle<Kind> from, Target on)
      : source(kind), index(from.index), generation(from.generation), target(on) {}
};

class EventLog {
 public:
  EventLog(Memory& memory, const Ticks& now);

  EventMask mask = EventMask::all();
  /// Set once a runaway has been reported, so that the rest of it adds no further `runaway` errors.
  bool drops_runaways = false;
  UserValues user_values;

  /// The text of `name` and of the numbers' names must be a library's, or have gone through `keep`.
  KINECUE_INLINE void add(EventType type, const Name& name, const Origin& origin, Reason reason = Reason::none,
                          std::span<const Number> numbers = {}) {
    if (!mask.has(type)) return;
    Event& event = waiting_->append();
    event.time = Time::from_ticks(now_);
    event.name = name;
    event.target = origin.target;
    event.numbers = numbers.empty() ? numbers : waiting_->copy(numbers);
    event.message = {};
    event.type = type;
    event.reason = reason;
    event.source = origin.source;
    event.source_index = origin.index;
    event.source_generation = origin.generation;
    event.position = PackedVec3(0);
    event.instance = {};
    event.user_value = user_values.of(origin.target);
  }
  /// The event that was added last. The mask must have let it through.
  Event& newest() { return waiting_->next[-1]; }

  /// Copies `name`, and joins the parts into the message. A `{}` in the first part stands for the name in quotes.
  void error(Reason reason, Name name, std::initializer_list<std::string_view> message, const Origin& origin = {});

  /// A copy of the name whose text lasts as long as the waiting events.
  Name keep(Name name);
  /// Keeps alive what the events so far may point into.
  void retain(Held<const void> owner);

  /// The world is ending: drops every event and all that is retained. Returns whether anything was retained.
  bool drop_all();

  /// Ends a batch: the waiting events become the published ones.
  void publish();
  std::span<const Event> published() const { return published_->events(); }
  std::span<const Event> waiting() const { return waiting_->events(); }

  void save(Writer& writer) const;
  void read(Reader& reader);
  /// The events read take the place of the waiting ones.
  void restore();

 private:
  struct Batch {
    explicit Batch(Memory& memory) : storage(&memory), arena(&memory), owners(&memory) {}

    std::span<const Event> events() const { return {storage.data(), next}; }
    /// The event is not cleared, so the caller must set every field.
    KINECUE_INLINE Event& append() {
      if (next == std::to_address(storage.end())) grow();
      return *next++;
    }
    void grow();
    void clear();
    std::string_view copy(std::string_view text);
    std::span<const Number> copy(std::span<const Number> numbers);
    std::span<Number> make_numbers(std::size_t count);

    Vector<Event> storage;
    /// In `storage`, after the last event.
    Event* next = storage.data();
    std::pmr::monotonic_buffer_resource arena;
    Vector<Held<const void>> owners;
  };

  const Ticks& now_;
  std::array<Batch, 3> batches_;
  Batch* published_ = batches_.data();
  Batch* waiting_ = &batches_[1];
  Batch* read_ = &batches_[2];
  String message_;
};

}  // namespace kinecue::detail
