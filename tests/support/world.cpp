#include "support/world.hpp"

#include <gtest/gtest.h>

#include <new>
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

// Always the aligned `new`, which the tests of memory leave uncounted. libc++'s `new_delete_resource` may use the
// other.
void* CountingResource::do_allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  live_bytes += bytes;
  return operator new(bytes, std::align_val_t(alignment));
}

void CountingResource::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  live_bytes -= bytes;
  operator delete(block, std::align_val_t(alignment));
}

}  // namespace kinecue::test
