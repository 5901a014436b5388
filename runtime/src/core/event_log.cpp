#include "core/event_log.hpp"

#include <algorithm>
#include <utility>

namespace kinecue {

std::string_view to_string(EventType type) {
  switch (type) {
    case EventType::tween_looped:
      return "tween_looped";
    case EventType::tween_completed:
      return "tween_completed";
    case EventType::tween_stopped:
      return "tween_stopped";
    case EventType::emitted:
      return "emitted";
    case EventType::state_entered:
      return "state_entered";
    case EventType::state_exited:
      return "state_exited";
    case EventType::machine_finished:
      return "machine_finished";
    case EventType::called:
      return "called";
    case EventType::effect_spawned:
      return "effect_spawned";
    case EventType::effect_ended:
      return "effect_ended";
    case EventType::effect_rejected:
      return "effect_rejected";
    case EventType::error:
      return "error";
  }
  return {};
}

std::string_view to_string(Reason reason) {
  switch (reason) {
    case Reason::none:
      return "none";
    case Reason::reversed:
      return "reversed";
    case Reason::expired:
      return "expired";
    case Reason::stopped:
      return "stopped";
    case Reason::parent_lost:
      return "parent_lost";
    case Reason::stolen:
      return "stolen";
    case Reason::unknown:
      return "unknown";
    case Reason::parent:
      return "parent";
    case Reason::full:
      return "full";
    case Reason::cooldown:
      return "cooldown";
    case Reason::backend:
      return "backend";
    case Reason::bad_argument:
      return "bad_argument";
    case Reason::bad_call:
      return "bad_call";
    case Reason::not_finite:
      return "not_finite";
    case Reason::runaway:
      return "runaway";
  }
  return {};
}

namespace detail {
namespace {

/// In a snapshot it is added to an event's source, to say that the event has the fields that format 3 lacks.
constexpr std::uint8_t has_further_fields = 4;

}  // namespace

void EventLog::Batch::grow() {
  const std::size_t size = storage.size();
  storage.resize(std::max<std::size_t>(16, 2 * size));
  next = storage.data() + size;
}

void EventLog::Batch::clear() {
  next = storage.data();
  arena.release();
  owners.clear();
}

std::string_view EventLog::Batch::copy(std::string_view text) {
  if (text.empty()) return {};
  auto* letters = static_cast<char*>(arena.allocate(text.size(), 1));
  std::ranges::copy(text, letters);
  return {letters, text.size()};
}

std::span<Number> EventLog::Batch::make_numbers(std::size_t count) {
  if (count == 0) return {};
  auto* numbers = static_cast<Number*>(arena.allocate(count * sizeof(Number), alignof(Number)));
  std::uninitialized_default_construct_n(numbers, count);
  return {numbers, count};
}

std::span<const Number> EventLog::Batch::copy(std::span<const Number> numbers) {
  const std::span<Number> copies = make_numbers(numbers.size());
  std::ranges::copy(numbers, copies.begin());
  return copies;
}

EventLog::EventLog(Memory& memory, const Ticks& now)
    : user_values(memory), now_(now), batches_{Batch(memory), Batch(memory), Batch(memory)}, message_(&memory) {}

void EventLog::error(Reason reason, Name name, std::initializer_list<std::string_view> message, const Origin& origin) {
  if (!mask.has(EventType::error) || (drops_runaways && reason == Reason::runaway)) return;
  name = keep(name);
  message_.clear();
  for (const std::string_view part : message) {
    // Only the first part is a pattern: the others may be the user's text.
    const std::size_t gap = message_.empty() ? part.find("{}") : std::string_view::npos;
    message_.append(part.substr(0, gap));
    if (gap != std::string_view::npos)
      message_.append("'").append(name.text()).append("'").append(part.substr(gap + 2));
  }
  add(EventType::error, name, origin, reason);
  newest().message = waiting_->copy(message_);
}

Name EventLog::keep(Name name) {
  const bool is_id = name.text().empty() && !name.empty();
  return is_id ? waiting_->copy(name.to_string()) : waiting_->copy(name.text());
}

void EventLog::retain(Held<const void> owner) { waiting_->owners.push_back(std::move(owner)); }

bool EventLog::drop_all() {
  Vector<Held<const void>> owners(message_.get_allocator());
  for (Batch& batch : batches_) {
    owners.insert(owners.end(), batch.owners.begin(), batch.owners.end());
    batch.clear();
  }
  return !owners.empty();
}

void EventLog::publish() {
  published_->clear();
  std::swap(published_, waiting_);
}

void EventLog::save(Writer& writer) const {
  writer.count(waiting().size());
  for (const Event& event : waiting()) {
    writer.i64(event.time.ticks());
    writer.choice(event.type);
    writer.choice(event.reason);
    writer.u8(static_cast<std::uint8_t>(event.source) | has_further_fields);
    writer.u32(event.source_index);
    writer.u32(event.source_generation);
    writer.handle(event.target);
    writer.text(event.name.text());
    writer.text(event.message);
    writer.count(event.numbers.size());
    for (const Number& number : event.numbers) {
      writer.text(number.name.text());
      writer.f64(number.value);
    }
    writer.u64(event.user_value);
    writer.handle(event.instance);
    for (int axis = 0; axis < 3; ++axis) writer.f32(event.position[axis]);
  }
}

void EventLog::read(Reader& reader) {
  read_->clear();
  for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) {
    Event& event = read_->append() = {};
    event.time = Time::from_ticks(reader.ticks(0));
    event.type = reader.choice(EventType::error);
    event.reason = reader.choice(Reason::runaway);
    const std::uint8_t source = reader.choice(std::uint8_t{2 * has_further_fields - 1});
    event.source = static_cast<Event::Source>(source % has_further_fields);
    event.source_index = reader.u32();
    event.source_generation = reader.u32();
    event.target = reader.handle<Target>();
    event.name = read_->copy(reader.text());
    event.message = read_->copy(reader.text());
    const std::span<Number> numbers = read_->make_numbers(reader.count(sizeof(double)));
    for (Number& number : numbers) number = {read_->copy(reader.text()), reader.f64()};
    event.numbers = numbers;
    if (source < has_further_fields) continue;
    event.user_value = reader.u64();
    event.instance = reader.handle<Effect>();
    for (int axis = 0; axis < 3; ++axis) event.position[axis] = reader.f32();
  }
}

void EventLog::restore() {
  // The published events may point into what the waiting batch retains.
  read_->owners.swap(waiting_->owners);
  std::swap(read_, waiting_);
}

}  // namespace detail
}  // namespace kinecue
