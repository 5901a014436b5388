// A random project, in a few versions to reload between.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "kinecue/kinecue.hpp"
#include "twins/tween_text.hpp"

namespace kinecue::test {

inline constexpr int version_count = 3;
inline constexpr int tween_count = 24;
/// The first tweens are finite and need no role, so that anything may inline them.
inline constexpr int inlinable_count = 3;
inline constexpr int machine_count = 2;

class Version {
 public:
  /// Each version but 0 has some definitions of its own, and shares the rest.
  Version(std::uint64_t seed, int number);

  std::string text() const { return text_of_all(definitions_); }
  /// The YAML of what `calls` names, directly or not.
  std::string text_for(const std::string& calls) const;

  std::vector<std::string> tween_names;
  std::vector<TweenRules> tween_rules;
  std::shared_ptr<const Library> library;
  /// Another load of the same text.
  std::shared_ptr<const Library> copy;

 private:
  struct Definition {
    const char* section;
    std::string name;
    std::string text;
  };

  std::string text_of_all(const std::vector<Definition>& definitions) const;

  std::string head_;
  std::vector<Definition> definitions_;
};

using Project = std::vector<Version>;

Project random_project(std::uint64_t seed);

}  // namespace kinecue::test
