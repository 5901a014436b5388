// The properties' part of a snapshot.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// Only the components in `mask` are stored; the others read as 0.
void write_numbers(Writer& writer, const Numbers& numbers, Mask mask);
Numbers read_numbers(Reader& reader, Mask mask);

class ValueSnapshot {
 public:
  ValueSnapshot(Core& core, TargetSystem& targets, Values& values);

  void save(Writer& writer) const;
  /// After the targets' `read`. The snapshot's bytes must last until `restore`.
  void read(Reader& reader);

  /// For checking what refers to the values read: the type of the property with this key, if it is listed.
  std::optional<PropertyType> type_of(std::uint64_t key) const;
  /// The number of the channel read for this target and property, or `none`; and whether it has a mix.
  std::uint32_t find_channel(std::uint32_t target, std::uint64_t key) const;
  bool has_mix(std::uint32_t channel) const { return channels_[channel].has_mix; }
  std::size_t channel_count() const { return channels_.size(); }

  /// Before the targets are restored, and after all playbacks are gone: drops all but the bindings that will survive.
  void clear();
  /// After the targets are restored: writes the values.
  void restore();
  /// Gives a mix that a restored playback has just claimed its saved state.
  void restore_mix(Mix& mix) const;

 private:
  struct SavedProperty {
    std::string_view name;
    PropertyType type;
    Numbers initial;
    /// Its index in this world's table, once it has been restored.
    std::uint32_t index;
  };

  struct SavedChannel {
    std::uint32_t target;
    std::uint32_t property;
    std::uint64_t key;
    Numbers value;
    bool has_mix;
    BaseAndShown state;
    std::array<std::uint64_t, 4> last_taker;
  };

  void save_channel(Writer& writer, const Property& property, const Channel& channel, const Numbers& value) const;
  void read_channels(Reader& reader, std::uint32_t target);

  TargetSystem& targets_;
  Values& values_;
  Vector<SavedProperty> properties_;
  NameMap keys_;
  /// In order of target, then of key.
  Vector<SavedChannel> channels_;
};

}  // namespace kinecue::detail
