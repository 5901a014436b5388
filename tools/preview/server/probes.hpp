// All that the preview reads from a running world and that the public interface does not give.
#pragma once

#include <cstddef>
#include <optional>

#include "kinecue/world.hpp"

namespace kinecue::previewer {

/// The place in the machine's `transitions` of the row that fired last.
std::optional<std::size_t> last_fired_row(const World& world, Machine machine);

/// How long the instance lives; 0 if it does not expire.
Time lifetime_of(const World& world, Effect effect);

struct PoolLoad {
  std::size_t lingering = 0;
  /// Of all the rows in its group.
  std::size_t live_in_group = 0;
};

PoolLoad load_of_pool(const World& world, Name row);

}  // namespace kinecue::previewer
