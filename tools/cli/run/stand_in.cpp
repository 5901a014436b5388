#include "cli/run/stand_in.hpp"

#include <set>

#include "kinecue/inspect.hpp"

namespace kinecue::cli {

void StandIn::define_host_eases(World& world, const Library& library) {
  for (const inspect::Definition& ease : inspect::definitions(library, inspect::Kind::host_ease)) {
    world.tweens().set_ease(ease.name, [](float progress) { return progress; });
  }
}

void StandIn::serve(const Library& library) {
  std::set<std::int32_t> served;
  for (const BackendSlot& slot : slots_) served.insert(slot.res_type);
  for (const EffectRow& row : library.effects()) {
    if (served.insert(row.res_type()).second) slots_.push_back({row.res_type(), this});
  }
}

World StandIn::make_world(const std::shared_ptr<const Library>& library, std::uint64_t seed) {
  serve(*library);
  World world(library, {.backends = slots_, .seed = seed});
  define_host_eases(world, *library);
  return world;
}

void StandIn::reload(World& world, const std::shared_ptr<const Library>& library) {
  define_host_eases(world, *library);
  world.reload(library);
}

}  // namespace kinecue::cli
