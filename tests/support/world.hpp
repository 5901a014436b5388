// Worlds from text, and their events as text.
#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/kinecue.hpp"

namespace kinecue::test {

/// Fails the test, and gives null, if the YAML has an error.
std::shared_ptr<const Library> make_library(std::string_view yaml);
World make_world(std::string_view yaml, const WorldOptions& options = {});

/// "0.25 emitted peak", with the reason after it if there is one.
std::string describe(const Event& event);
using Lines = std::vector<std::string>;
/// Updates the world, and describes the events of these types.
Lines advance(World& world, Time dt, EventMask types = EventMask::all());

/// The first invariant of the world's live state that does not hold, or nothing.
std::string_view broken_invariant(const World& world);

/// Whether the playback is on the fast path, and not interpreted.
bool is_on_tape(const World& world, Playback playback);

/// Counts what a world takes from its memory resource.
class CountingResource final : public std::pmr::memory_resource {
 public:
  std::size_t allocations = 0;
  std::size_t live_bytes = 0;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace kinecue::test
