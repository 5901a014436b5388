// Work that defers itself once the stack is deep.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/core.hpp"

namespace kinecue::detail {
namespace {

/// Runs itself without end, as a tween's `call` that plays that tween does.
class Recursion final : public DeferredTask {
 public:
  using Defer = void (Core::*)(DeferredTask&, std::uint32_t, std::uint32_t);

  Recursion(Core& core, Defer defer) : core_(core), defer_(defer) {}

  void run() {
    if (core_.is_deep()) return (core_.*defer_)(*this, 0, 0);
    const Core::Link link(core_);
    if (link.is_cut()) return;
    ++runs;
    deepest = std::max(deepest, ++depth_);
    run();
    --depth_;
  }
  void run_deferred(std::uint32_t /*index*/, std::uint32_t /*generation*/, bool /*cut*/) override { run(); }

  std::uint32_t runs = 0;
  std::uint32_t deepest = 0;

 private:
  Core& core_;
  Defer defer_;
  std::uint32_t depth_ = 0;
};

TEST(DeepWork, KeepsItsPlaceInTheChainHoweverItIsPutOff) {
  for (const Recursion::Defer defer : {&Core::defer, &Core::defer_nested}) {
    Core core(std::pmr::new_delete_resource(), 0, EventMask::all());
    Recursion recursion(core, defer);
    {
      const Core::Call call(core);
      recursion.run();
    }
    EXPECT_EQ(recursion.runs, longest_chain);
    EXPECT_LE(recursion.deepest, deepest_nesting);
    EXPECT_EQ(core.events.waiting().size(), 1U);
  }
}

}  // namespace
}  // namespace kinecue::detail
