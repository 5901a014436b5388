#include "tweens/run/hooks.hpp"

#include <utility>

namespace kinecue::detail {

void Hooks::add(IndexList& list, EventType type, Name label, Callback callback) {
  if (!callback) return;
  const std::uint32_t index = hooks_.create().index;
  hooks_[index] = {std::move(callback), type, label.hash(), 1, false, {}};
  list.push_back(index, [this](std::uint32_t hook) -> Links& { return hooks_[hook].links; });
}

void Hooks::fire(const IndexList& list, EventType type, Name label) {
  for (std::uint32_t index = list.first; index != none; index = hooks_[index].links.next) {
    Hook& hook = hooks_[index];
    if (hook.type != type || (type == EventType::emitted && hook.label != label.hash())) continue;
    ++hook.users;
    core_.defer(*this, index, 1);
  }
}

void Hooks::cancel(const IndexList& list) {
  for (std::uint32_t index = list.first; index != none; index = hooks_[index].links.next) {
    hooks_[index].is_cancelled = hooks_[index].type != EventType::tween_stopped;
  }
}

void Hooks::drop(IndexList& list) {
  for (std::uint32_t index = list.first; index != none; index = hooks_[index].links.next) core_.defer(*this, index, 0);
  list = {};
}

bool Hooks::let_go() {
  KINECUE_ASSERT(core_.is_ending());
  bool had_any = false;
  for (std::uint32_t index = hooks_.size(); index-- > 0;) {
    had_any = std::exchange(hooks_[index].callback, nullptr) != nullptr || had_any;
  }
  return had_any;
}

void Hooks::run_deferred(std::uint32_t index, std::uint32_t runs, bool cut) {
  Hook& hook = hooks_[index];
  if (runs != 0 && !cut && !hook.is_cancelled) hook.callback();
  if (--hook.users > 0) return;
  const Callback last = std::exchange(hook.callback, nullptr);
  hooks_.destroy(index);
}

}  // namespace kinecue::detail
