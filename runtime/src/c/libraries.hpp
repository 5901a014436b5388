// What a `kinecue_library` stands for.
#pragma once

#include <mutex>
#include <string_view>
#include <utility>

#include "c/conversions.hpp"
#include "c/registry.hpp"
#include "kinecue/load.hpp"

namespace kinecue::detail::c {

class CLibrary {
 public:
  explicit CLibrary(LoadResult result) : loaded(std::move(result)) {}

  const LoadResult loaded;

  const char* keep(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    return texts_.keep(text);
  }

 private:
  std::mutex mutex_;
  KeptTexts texts_;
};

inline constinit Registry<CLibrary, kinecue_library> libraries;

inline kinecue_library add_library(LoadResult loaded) {
  return libraries.add(std::make_unique<CLibrary>(std::move(loaded)));
}

/// Null if the handle is null or stale, or its data has an error.
inline std::shared_ptr<const Library> data_of(kinecue_library handle) {
  const CLibrary* library = libraries.find(handle);
  return library != nullptr ? library->loaded.library : nullptr;
}

}  // namespace kinecue::detail::c
