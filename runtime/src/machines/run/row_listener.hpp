// The function that a tool has given `inspect::listen_to_rows`.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "kinecue/inspect.hpp"

namespace kinecue::detail::machines {

/// It lies outside the bytes that a checkpoint copies. Only the interpreter tells it of rows, so no machine takes a
/// route while it is set.
class RowListener {
 public:
  using Function = std::function<void(const inspect::Firing&)>;

  bool is_set() const { return function_ != nullptr; }

  /// Returns whether it had a function.
  bool set(Function function) {
    return std::exchange(function_, function ? std::make_shared<Function>(std::move(function)) : nullptr) != nullptr;
  }

  /// It is no link in a chain of consequences, as other callbacks are: that would move the point where one is cut.
  void tell(const inspect::Firing& firing) const {
    // The copy keeps the function alive if it replaces itself as it runs.
    const std::shared_ptr<Function> running = function_;
    (*running)(firing);
  }

 private:
  std::shared_ptr<Function> function_;
};

}  // namespace kinecue::detail::machines
