#include "rig.hpp"

#include <utility>

#include <gtest/gtest.h>

namespace kinecue::test {
namespace {

std::string word_for(const Event& event) {
  const std::string name = event.name.to_string();
  switch (event.type) {
    case EventType::state_entered:
      return "+" + name;
    case EventType::state_exited:
      return "-" + name;
    case EventType::emitted:
      return "!" + name;
    case EventType::called:
      return name + "()";
    case EventType::machine_finished:
      return "finished";
    case EventType::error:
      return "error:" + std::string(to_string(event.reason));
    default:
      return std::string(to_string(event.type)) + ":" + name;
  }
}

void append_word(std::string& line, const std::string& word) { line += line.empty() ? word : " " + word; }

}  // namespace

std::string project_of(std::string_view machine, std::string_view sections) {
  return "{machines: {m: {" + std::string(machine) + "}},\n" + std::string(sections) + "}";
}

Rig::Rig(std::shared_ptr<const Library> library, const WorldOptions& options) : world(std::move(library), options) {}

Rig& Rig::start(Name name, const StartOptions& options) {
  machine = machines.start(name, target, options);
  trace();
  EXPECT_TRUE(machine) << message_;
  return *this;
}

void Rig::advance(Time length) {
  world.update(length);
  note(world.events());
  noted_ = 0;
}

std::string Rig::states() const {
  std::string line;
  for (const Name state : machines.current_states(machine)) append_word(line, state.to_string());
  return line;
}

void Rig::note(std::span<const Event> events) {
  for (const Event& event : events.subspan(std::exchange(noted_, events.size()))) {
    append_word(trace_, word_for(event));
    if (event.type == EventType::error) message_ = event.message;
  }
}

std::string Rig::trace() {
  note(world.pending_events());
  return std::exchange(trace_, {});
}

const std::string& Rig::message() {
  note(world.pending_events());
  return message_;
}

void Rig::reload(const char* new_machine, std::string_view sections) {
  EXPECT_TRUE(world.reload(make_library(project_of(new_machine, sections))));
}

void Rig::restore(const std::vector<std::byte>& snapshot) {
  note(world.pending_events());
  const RestoreResult restored = world.restore(snapshot);
  EXPECT_TRUE(restored) << restored.reason;
  noted_ = 0;
}

std::vector<std::byte> Rig::save() {
  advance(0);
  return world.save();
}

}  // namespace kinecue::test
