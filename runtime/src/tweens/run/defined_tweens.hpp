// The tweens that a world can play: its library's, and those that the game has built in code.
#pragma once

#include <cstdint>
#include <memory>

#include "core/core.hpp"
#include "tweens/compile/tween_table.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// A tween that is played without a name goes by this in place of a name's hash. `order` is that of its playback.
inline std::uint64_t unnamed_key(std::uint64_t order) { return scramble(order + golden_ratio); }

class DefinedTweens {
 public:
  /// A tween that was built in code.
  struct Built {
    /// The hash of its name, or its `unnamed_key`.
    std::uint64_t key;
    Held<const TweenDef> definition;
    /// Broken while it names something that the library no longer has.
    Held<const Plan> plan;
    /// The definition as a snapshot stores it.
    Vector<std::byte> bytes;
  };

  DefinedTweens(Core& core, Values& values, std::shared_ptr<const TweenTable> table);

  const Plan* find(std::uint64_t name_hash) const {
    const Plan* plan = table_->find(name_hash);
    return plan != nullptr ? plan : find_built(name_hash);
  }
  bool has_built(std::uint64_t name_hash) const { return named_.find(name_hash) != nullptr; }
  bool is_unnamed(std::uint64_t key) const { return unnamed_.find(key) != nullptr; }
  const Vector<Built>& named() const { return named_.all; }
  const Vector<Built>& unnamed() const { return unnamed_.all; }
  const Built& unnamed(std::uint64_t key) const { return *unnamed_.find(key); }

  /// For a one-call tween: one of the data's eases, a built-in one or the game's. Null if there is none.
  const NamedEase* find_ease(Name name);
  NamedEases& eases() { return eases_; }

  // The plans that are replaced or removed are kept alive as long as the events so far, which may point into them.

  /// If the tween has an error, it reports that, changes nothing and returns false.
  bool define(std::uint64_t key, std::shared_ptr<const TweenDef> tween);
  void remove(std::uint64_t key);
  void reload(std::shared_ptr<const TweenTable> table);
  /// Defines a tween that was read from a snapshot. It is kept even if it is broken.
  void adopt(std::uint64_t key, std::shared_ptr<const TweenDef> tween);

 private:
  struct Shelf {
    explicit Shelf(Memory* memory) : all(memory), numbers(memory) {}

    const Built* find(std::uint64_t key) const {
      const std::uint32_t index = numbers.find(key);
      return index != none ? &all[index] : nullptr;
    }

    Vector<Built> all;
    NameMap numbers;
  };

  const Plan* find_built(std::uint64_t name_hash) const;
  Held<const Plan> compile(const TweenDef& tween, Report& report) const;
  void report_first_error(Name name, const Report& report);
  void keep(std::uint64_t key, std::shared_ptr<const TweenDef> tween, Held<const Plan> plan);
  void retire(Built& built);

  Core& core_;
  Values& values_;
  std::shared_ptr<const TweenTable> table_;
  Shelf named_;
  Shelf unnamed_;
  NamedEases eases_;
  /// What `find_ease` has found since the last reload, by name.
  NameMap ease_numbers_;
};

}  // namespace kinecue::detail
