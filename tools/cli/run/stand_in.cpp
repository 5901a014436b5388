#include "cli/run/stand_in.hpp"

#include <set>

#include "library/link.hpp"

namespace kinecue::cli {
namespace {

void define_host_eases(World& world, const Library& library) {
  for (const detail::Word& ease : detail::definitions_of(library).host_eases) {
    world.tweens().set_ease(ease.text, [](float progress) { return progress; });
  }
}

}  // namespace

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
