// A project's data, checked and compiled.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "kinecue/effect_row.hpp"
#include "kinecue/export.hpp"
#include "kinecue/name.hpp"

namespace kinecue {

namespace detail {
struct Tables;
}

/// `load` makes one. It never changes, so any number of worlds and threads may share it. What it returns is valid for
/// as long as it lives.
class KINECUE_API Library {
 public:
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  /// The names, in the order defined; from a pack, in its own fixed order.
  std::vector<std::string_view> tweens() const;
  std::vector<std::string_view> machines() const;
  /// The rows of all effect tables, in the same order.
  std::vector<EffectRow> effects() const;
  /// By id or by name.
  std::optional<EffectRow> effect(Name id) const;

 private:
  friend struct detail::Tables;

  explicit Library(std::unique_ptr<const detail::Tables> tables);

  std::unique_ptr<const detail::Tables> tables_;
};

}  // namespace kinecue
