// Single values, between their C and their C++ types.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "kinecue/effect_backend.hpp"
#include "kinecue/kinecue.h"
#include "kinecue/machines.hpp"

namespace kinecue::detail::c {

inline Target from_c(kinecue_target handle) { return {handle.index, handle.generation}; }
inline Playback from_c(kinecue_playback handle) { return {handle.index, handle.generation}; }
inline Machine from_c(kinecue_machine handle) { return {handle.index, handle.generation}; }
inline Effect from_c(kinecue_effect handle) { return {handle.index, handle.generation}; }
inline kinecue_target to_c(Target handle) { return {handle.index, handle.generation}; }
inline kinecue_playback to_c(Playback handle) { return {handle.index, handle.generation}; }
inline kinecue_machine to_c(Machine handle) { return {handle.index, handle.generation}; }
inline kinecue_effect to_c(Effect handle) { return {handle.index, handle.generation}; }

inline Time time_of(double seconds) {
  return seconds == std::numeric_limits<double>::infinity() ? Time::forever() : Time(seconds);
}

/// A wrong count gives NaN, which every call refuses with a message that says what it takes.
inline Value from_c(const kinecue_value& given) {
  if (given.count < 1 || given.count > 4) return std::numeric_limits<double>::quiet_NaN();
  Value value;
  std::copy_n(given.numbers, given.count, value.numbers.begin());
  value.size = static_cast<std::uint8_t>(given.count);
  return value;
}

inline kinecue_value to_c(const Value& value) {
  kinecue_value given{.count = value.size};
  std::copy_n(value.numbers.begin(), value.size, given.numbers);
  return given;
}

inline Name from_c(const char* name) { return name; }
inline Parameter from_c(const kinecue_parameter& given) { return {given.name, from_c(given.value)}; }
inline Role from_c(const kinecue_role& given) { return {given.name, from_c(given.target)}; }
inline Number from_c(const kinecue_number& given) { return {given.name, given.value}; }
inline Variable from_c(const kinecue_variable& given) {
  return given.is_boolean ? Variable(given.name, given.value != 0) : Variable(given.name, given.value);
}

inline kinecue_pose to_c(const Pose& pose) {
  const auto& [position, turn, scale, color, opacity] = pose;
  return {{position.x, position.y, position.z},
          {turn.x, turn.y, turn.z, turn.w},
          {scale.x, scale.y, scale.z},
          {color.x, color.y, color.z, color.w},
          opacity};
}

/// Copies of texts that end in a zero, as those of C++ need not. Each is kept once, and for as long as this lives.
class KeptTexts {
 public:
  const char* keep(std::string_view text) {
    const auto found = texts_.find(text);
    return (found != texts_.end() ? found : texts_.emplace(text).first)->c_str();
  }

 private:
  std::set<std::string, std::less<>> texts_;
};

}  // namespace kinecue::detail::c
