// The game's host actions, or its host guards, by name.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "core/core.hpp"
#include "core/name_map.hpp"
#include "kinecue/machines.hpp"

namespace kinecue::detail {

template <class Result>
class HostFunctions {
 public:
  using Function = std::function<Result(const HostCall&)>;

  explicit HostFunctions(Core& core) : core_(core), ids_(&core.memory), functions_(&core.memory) {}

  void set(Name name, Function function) {
    if (ids_.insert(name.hash(), static_cast<std::uint32_t>(functions_.size())) == none) functions_.emplace_back();
    functions_[ids_.find(name.hash())] = core_.holdings.make<Function>(std::move(function));
  }

  /// A function that is not set, or that a cut chain skips, gives `Result()`.
  Result call(Name name, const HostCall& arguments) const {
    const std::uint32_t id = ids_.find(name.hash());
    if (id == none) return Result();
    // The copy keeps the function alive if it replaces itself as it runs.
    const Held<Function> function = functions_[id];
    const Core::Link link(core_);
    return *function && !link.is_cut() ? (*function)(arguments) : Result();
  }

  /// Returns whether there were any.
  bool destroy_all() {
    ids_.clear();
    return !std::exchange(functions_, Vector<Held<Function>>(&core_.memory)).empty();
  }

 private:
  Core& core_;
  NameMap ids_;
  Vector<Held<Function>> functions_;
};

}  // namespace kinecue::detail
