#include "support/world.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "world/systems.hpp"

namespace kinecue::test {

std::shared_ptr<const Library> make_library(std::string_view yaml) {
  const LoadResult loaded = load({Buffer{"test.yaml", yaml}});
  EXPECT_TRUE(loaded) << format(loaded.diagnostics);
  return loaded.library;
}

World make_world(std::string_view yaml, const WorldOptions& options) { return World(make_library(yaml), options); }

std::string describe(const Event& event) {
  std::ostringstream text;
  text << event.time.seconds() << ' ' << to_string(event.type) << ' ' << event.name.text();
  if (event.reason != Reason::none) text << ' ' << to_string(event.reason);
  return text.str();
}

Lines advance(World& world, Time dt, EventMask types) {
  world.update(dt);
  Lines lines;
  for (const Event& event : world.events()) {
    if (types.has(event.type)) lines.push_back(describe(event));
  }
  return lines;
}

std::string_view broken_invariant(const World& world) {
  const char* broken = detail::Systems::of(world).validate();
  return broken != nullptr ? broken : "";
}

bool is_on_tape(const World& world, Playback playback) {
  const detail::PlaybackRecord* record = detail::Systems::of(world).tweens.store().records.find(playback);
  return record != nullptr && record->tape != nullptr;
}

void* CountingResource::do_allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  live_bytes += bytes;
  return std::pmr::new_delete_resource()->allocate(bytes, alignment);
}

void CountingResource::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  live_bytes -= bytes;
  std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
}

}  // namespace kinecue::test
