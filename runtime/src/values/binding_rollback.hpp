// Carries the bindings across a rollback, and gives the game's memory the values of the checkpoint.
#pragma once

#include <cstdint>

#include "values/values.hpp"

namespace kinecue::detail {

/// A bound value lies in the game's memory, so a checkpoint keeps it beside its copy of the world's.
struct BoundChannel {
  Channel* channel;
  std::uint32_t target;
  std::uint32_t property;
  Numbers value;
};

struct SavedBindings {
  explicit SavedBindings(Memory& memory) : channels(&memory) {}

  /// As `Channels::bindings_version`. While that stays the same, the channels need not be searched for.
  std::uint64_t version = 0;
  /// In order of target.
  Vector<BoundChannel> channels;
};

void save_bindings(const TargetSystem& targets, const Values& values, SavedBindings& saved);

/// It lasts for one rollback. The saved bindings must last until `fit`.
class BindingRollback {
 public:
  /// Before the checkpoint is copied back.
  BindingRollback(Core& core, TargetSystem& targets, Values& values, const SavedBindings& saved, bool rebind);

  /// After the copy: ends the checkpoint's bindings that the game has ended since, unless `rebind` is set. It touches
  /// nothing of the game's.
  void fit();
  /// Writes the bound values, and makes again the bindings that the game has made since the checkpoint.
  void write_values();

 private:
  /// A binding from before the rollback.
  struct Present {
    Target target;
    /// The property's, since its index may now mean another.
    std::uint64_t key;
    float* memory;
    /// Its index in `accessors_`, or `none`.
    std::uint32_t accessors;
    bool is_in_checkpoint = false;
  };

  bool is_same(const Present& present, const BoundChannel& saved) const;
  void bind_again(const Present& present);

  TargetSystem& targets_;
  Values& values_;
  const SavedBindings& saved_;
  bool keeps_all_;
  /// In order of target.
  Vector<Present> present_;
  Vector<Accessors> accessors_;
  Vector<BoundChannel> kept_;
};

}  // namespace kinecue::detail
