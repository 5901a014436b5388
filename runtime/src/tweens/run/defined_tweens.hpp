// The tweens that a world can play: its library's, and those that the game has built in code.
#pragma once

#include <cstdint>
#include <memory>

#include "core/core.hpp"
#include "tweens/compile/tween_table.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

class DefinedTweens {
 public:
  /// A tween that was built in code.
  struct Built {
    std::shared_ptr<const TweenDef> definition;
    /// Broken while it names something that the library no longer has.
    std::shared_ptr<const Plan> plan;
    /// The definition as a snapshot stores it.
    Vector<std::byte> bytes;
  };

  DefinedTweens(Core& core, Values& values, std::shared_ptr<const TweenTable> table);

  const Plan* find(std::uint64_t name_hash) const {
    const Plan* plan = table_->find(name_hash);
    return plan != nullptr ? plan : find_built(name_hash);
  }
  bool has_built(std::uint64_t name_hash) const { return built_names_.find(name_hash) != none; }
  const Vector<Built>& built() const { return built_; }

  // The plans that `define` and `reload` replace are kept alive as long as the events so far, which may point into
  // them.

  /// If the tween has an error, it reports that, changes nothing and returns false.
  bool define(std::shared_ptr<const TweenDef> tween);
  void reload(std::shared_ptr<const TweenTable> table);
  /// Defines a tween that was read from a snapshot. It is kept even if it is broken.
  void adopt(std::shared_ptr<const TweenDef> tween);

 private:
  const Plan* find_built(std::uint64_t name_hash) const;
  std::shared_ptr<const Plan> compile(const TweenDef& tween, Report& report) const;
  void report_first_error(Name name, const Report& report);
  void keep(std::shared_ptr<const TweenDef> tween, std::shared_ptr<const Plan> plan);

  Core& core_;
  Values& values_;
  std::shared_ptr<const TweenTable> table_;
  Vector<Built> built_;
  NameMap built_names_;
};

}  // namespace kinecue::detail
