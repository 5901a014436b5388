// Checks of Kinecue's own contracts and invariants. Bad input never fails one: it gets an `error` event.
#pragma once

#include <cassert>

/// Stops a debug build if the condition is false. It is not evaluated where NDEBUG is defined.
#define KINECUE_ASSERT(condition) assert(condition)

namespace kinecue::detail {

/// Collects the result of a `validate`, which checks a system's live state between two calls, in any build.
class Validation {
 public:
  /// `invariant` says what should be true. Returns `holds`, so that a check can guard those that depend on it.
  bool require(bool holds, const char* invariant) {
    if (!holds && broken_ == nullptr) broken_ = invariant;
    return holds;
  }

  /// The first invariant that did not hold, or null.
  const char* broken() const { return broken_; }

 private:
  const char* broken_ = nullptr;
};

}  // namespace kinecue::detail
