#include "c/worlds.hpp"

#include <algorithm>

#include "c/growth.hpp"
#include "c/libraries.hpp"
#include "world/systems.hpp"

namespace kinecue::detail::c {
namespace {

/// A backend that answers every change with another would never be done. What is left then waits for the next call.
constexpr int most_deliveries = 100;
constexpr std::uint32_t largest_capacity = 1'000'000;

}  // namespace

EventMask mask_without(std::uint32_t muted) {
  EventMask mask = EventMask::all();
  for (std::uint8_t type = 0; type < 32; ++type) {
    if ((muted >> type) % 2 == 1) mask = mask.without(EventType{type});
  }
  return mask;
}

CWorld::Call::~Call() {
  if (world_.calls_ == 1) world_.deliver_changes();
  if (--world_.calls_ == 0) world_.self_.reset();
}

kinecue_world CWorld::create(kinecue_library library, const kinecue_world_options* given) {
  auto made = std::make_unique<CWorld>();
  CWorld& own = *made;
  const std::optional<kinecue_world_options> taken = take_struct(given);
  const kinecue_world_options options = taken.value_or(kinecue_world_options{});
  const std::string_view backend_fault = own.add_backends(options.backends, options.backend_count);

  WorldOptions wanted = {
      .prewarm = !options.skip_prewarm, .seed = options.seed, .events = mask_without(options.muted_events)};
  for (BatchedBackend& backend : own.backends_) wanted.backends.push_back({backend.res_type(), &backend});
  const bool has_room = std::max({options.target_capacity, options.playback_capacity, options.machine_capacity,
                                  options.effect_capacity, options.event_capacity}) <= largest_capacity;
  if (has_room) {
    wanted.capacities = {options.target_capacity, options.playback_capacity, options.machine_capacity,
                         options.effect_capacity, options.event_capacity};
  }
  own.incoming_ = data_of(library);
  own.world_.emplace(own.incoming_, wanted);

  if (std::exchange(own.incoming_, nullptr) == nullptr && !KINECUE_IS_NULL(library)) {
    own.refuse("kinecue_library", "did not load, or has been released");
  }
  if (!taken) own.refuse("kinecue_world_options", struct_fault);
  if (!has_room) own.refuse("kinecue_world_options", "has a capacity above 1,000,000");
  if (!backend_fault.empty()) own.refuse("kinecue_backend", backend_fault);
  return own.handle_ = worlds.add(std::move(made));
}

void CWorld::destroy(kinecue_world handle) {
  std::unique_ptr<CWorld> ended = worlds.remove(handle);
  if (ended == nullptr) return;
  CWorld& own = *ended;
  const Call call(own);
  own.self_ = std::move(ended);
}

CWorld::~CWorld() {
  world_.reset();
  deliver_changes();
}

std::string_view CWorld::add_backends(const kinecue_backend* backends, std::size_t count) {
  if (backends == nullptr && count != 0) return "is NULL";
  // The caller's structs may be of another size than ours.
  const auto* next = reinterpret_cast<const std::byte*>(backends);
  for (std::size_t index = 0; index < count; ++index) {
    const std::optional<kinecue_backend> game = take_struct(reinterpret_cast<const kinecue_backend*>(next));
    if (!game || !is_item_size<kinecue_backend>(game->struct_size)) return struct_fault;
    if (!is_item_size<kinecue_change>(game->change_size)) return "has a wrong `change_size`";
    if (game->create == nullptr || game->apply == nullptr) return "needs both `create` and `apply`";
    if (backend(game->res_type) != nullptr) return "has the `res_type` of an earlier one";
    backends_.emplace_back(*game, [this] { return incoming_ != nullptr ? incoming_ : world_->library(); });
    next += game->struct_size;
  }
  return {};
}

BatchedBackend* CWorld::backend(std::int32_t res_type) {
  const auto found = std::ranges::find(backends_, res_type, &BatchedBackend::res_type);
  return found != backends_.end() ? &*found : nullptr;
}

bool CWorld::reload(const std::shared_ptr<const Library>& library) {
  const std::shared_ptr<const Library> outer = std::exchange(incoming_, library);
  const bool is_reloaded = world_->reload(library);
  incoming_ = outer;
  return is_reloaded;
}

bool CWorld::refuse(const char* subject, std::string_view fault) {
  Systems::of(*world_).core.events.error(Reason::bad_argument, subject, {"{} ", fault});
  return false;
}

void CWorld::deliver_changes() {
  bool had_any = true;
  for (int round = 0; had_any && round < most_deliveries; ++round) {
    had_any = false;
    for (BatchedBackend& backend : backends_) had_any = backend.deliver() || had_any;
  }
}

}  // namespace kinecue::detail::c
