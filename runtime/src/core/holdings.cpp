#include "core/holdings.hpp"

#include "core/assert.hpp"

namespace kinecue::detail {

Holdings::~Holdings() { KINECUE_ASSERT(held_.empty()); }

void Holdings::hold(Node& node, std::uint32_t holders) {
  node.holders += holders;
  if (node.holders > holders) return;
  Vector<Node*>& held = node.holdings->held_;
  node.place = static_cast<std::uint32_t>(held.size());
  held.push_back(&node);
}

void Holdings::let_go(Node& node, std::uint32_t holders) {
  KINECUE_ASSERT(node.holders >= holders);
  node.holders -= holders;
  if (node.holders > 0) return;
  Vector<Node*>& held = node.holdings->held_;
  held.back()->place = node.place;
  held[node.place] = held.back();
  held.pop_back();
  if (node.pins == 0) node.destroy(node);
}

void Holdings::pin_all(Vector<Pin>& pins) {
  for (Node* node : held_) {
    ++node->pins;
    pins.push_back({node, node->holders});
  }
}

void Holdings::unpin(std::span<const Pin> pins) {
  for (const Pin& pin : pins) {
    if (--pin.node->pins == 0 && pin.node->holders == 0) pin.node->destroy(*pin.node);
  }
}

void Holdings::recount(std::span<const Pin> before, std::span<const Pin> after) {
  for (const Pin& pin : after) hold(*pin.node, pin.holders);
  for (const Pin& pin : before) let_go(*pin.node, pin.holders);
}

}  // namespace kinecue::detail
