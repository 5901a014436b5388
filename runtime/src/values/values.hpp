// The properties of all targets: reading them, setting them, and lending them to playbacks.
#pragma once

#include <cstdint>

#include "values/channels.hpp"
#include "values/curve.hpp"
#include "values/mixer.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail {

/// Hears that an effect's instance may have started to move.
class StirListener {
 public:
  virtual void on_stirred(std::uint32_t instance) = 0;

 protected:
  ~StirListener() = default;
};

/// Knows the playbacks that have a channel to themselves.
class SoloListener {
 public:
  /// Another writer has come: the playback must give up `Channel::solo` and claim a mix.
  virtual void share_channel(std::uint32_t playback) = 0;

 protected:
  ~SoloListener() = default;
};

/// Targets are given by index; one that is ending or held still has its values.
class Values {
 public:
  Values(Core& core, TargetSystem& targets, VectorPath path);

  void listen(StirListener& listener) { stir_listener_ = &listener; }
  void listen(SoloListener& listener) { solo_listener_ = &listener; }

  Channels& channels() { return channels_; }
  Mixer& mixer() { return mixer_; }
  HostEases& eases() { return eases_; }
  const Channels& channels() const { return channels_; }
  const Mixer& mixer() const { return mixer_; }
  const PropertyTable& properties() const { return channels_.properties(); }

  /// Takes in a library's properties. Those it no longer has stay.
  void declare_all(const PropertyTable& declared);

  /// What the property shows at the present tick, in the middle of an update too.
  Numbers get(std::uint32_t target, std::uint32_t property) const {
    const Channel* channel = channels_.find(target, property);
    return channel == nullptr ? properties()[property].initial : get(*channel);
  }

  glm::vec3 position(std::uint32_t target) const { return to_vec3(get(target, BuiltIn::position)); }
  glm::vec3 scale(std::uint32_t target) const { return to_vec3(get(target, BuiltIn::scale)); }
  glm::vec4 color(std::uint32_t target) const;
  float opacity(std::uint32_t target) const { return static_cast<float>(get(target, BuiltIn::opacity)[0]); }
  /// Its orientation times its rotation.
  glm::quat facing(std::uint32_t target) const;

  /// The game's `set`.
  void set(std::uint32_t target, std::uint32_t property, const Partial& value);
  /// The game's `shift`. It changes the memory as the game could, and is noticed in the same way.
  void shift(std::uint32_t target, std::uint32_t property, const Numbers& amount);
  /// `set` for the effect system, which needs no telling. A value that does not fit is passed over.
  void place(std::uint32_t target, BuiltIn property, const Value& value);

  /// For a playback that shares the channel with any others. A solo playback on it is told to do the same.
  Mix& claim(std::uint32_t target, std::uint32_t property);
  void release(Mix& mix);
  /// Counts a claim or a binding, and tells the effect system.
  void add_claim(TargetRecord& target) {
    ++target.claims;
    stir(target);
  }
  void stir(std::uint32_t target) const { stir(targets_[target]); }
  void stir(const TargetRecord& target) const {
    if (target.instance != none) stir_listener_->on_stirred(target.instance);
  }

  /// The pass at the end of a frame: writes every moving value.
  void sample();

 private:
  Numbers get(const Channel& channel) const;
  Numbers get(std::uint32_t target, BuiltIn property) const {
    return get(target, static_cast<std::uint32_t>(property));
  }
  void write(std::uint32_t target, std::uint32_t property, const Partial& value);

  TargetSystem& targets_;
  HostEases eases_;
  Channels channels_;
  Mixer mixer_;
  StirListener* stir_listener_ = nullptr;
  SoloListener* solo_listener_ = nullptr;
};

}  // namespace kinecue::detail
