// Keeps the text of names that must outlive the library or the snapshot that they came from.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "core/paged.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail::machines {

/// Holds each name once, until the world ends.
class NameStore {
 public:
  explicit NameStore(Memory& memory) : ids_(&memory), texts_(memory) {}

  Name keep(Name name) {
    if (ids_.insert(name.hash(), size_) == none) texts_.make(size_++) = name.text();
    return std::string_view(texts_[ids_.find(name.hash())]);
  }

 private:
  NameMap ids_;
  Paged<String> texts_;
  std::uint32_t size_ = 0;
};

}  // namespace kinecue::detail::machines
