// The properties of all targets: reading them, setting them, and letting playbacks claim them.
#pragma once

#include <cstdint>

#include "core/vectors.hpp"
#include "values/channels.hpp"
#include "values/curve.hpp"
#include "values/mixer.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail {

/// Hears that the values of an effect instance's target have been set, bound or claimed by a playback, so that its pose
/// may change.
class InstanceListener {
 public:
  virtual void on_instance_may_move(std::uint32_t instance) = 0;

 protected:
  ~InstanceListener() = default;
};

/// The tween system implements this for playbacks on tape, which have their channels to themselves. Each call is about
/// the playback `channel.sole_writer`.
class SoleWriters : public BindingListener {
 public:
  /// Another playback wants the channel. The sole writer must move to the interpreter, which shares channels through
  /// mixes.
  virtual void share(const Channel& channel) = 0;
  /// What the channel shows now, in the middle of an update; and its base at any time.
  virtual Numbers peek(const Channel& channel) const = 0;
  virtual Numbers peek_base(const Channel& channel) const = 0;
  /// The game is about to change the base: the playback writes what the channel shows now, or else shares it.
  virtual void prepare_change(Channel& channel) = 0;
  /// As `Mixer::rebase`.
  virtual void rebase(Channel& channel) = 0;
  /// Sets the base. It follows a `prepare_change` that has left the playback the sole writer.
  virtual void set_base(Channel& channel, const PartialValue& value) = 0;
  /// This one is about the interpreted playbacks that use a mix: `base`, plus what their finished `by` steps have
  /// added.
  virtual Numbers with_folded_offsets(const Mix& mix, const Numbers& base) = 0;

 protected:
  ~SoleWriters() = default;
};

/// Targets are given by index; one that is ending or held still has its values.
class Values final : private BindingListener, private ChannelReader {
 public:
  Values(Core& core, TargetSystem& targets, VectorPath path);

  void listen(InstanceListener& listener) { instance_listener_ = &listener; }
  void listen(SoleWriters& writers) { sole_writers_ = &writers; }

  Channels& channels() { return channels_; }
  Samplers& samplers() { return samplers_; }
  Mixer& mixer() { return mixer_; }
  HostEases& eases() { return eases_; }
  const Channels& channels() const { return channels_; }
  const Samplers& samplers() const { return samplers_; }
  const Mixer& mixer() const { return mixer_; }
  const PropertyTable& properties() const { return channels_.properties(); }

  /// Declares a library's properties. Those that only an earlier library had are kept.
  void declare_all(const PropertyTable& declared);

  /// What the property shows at the present tick, in the middle of an update too.
  Numbers get(std::uint32_t target, std::uint32_t property) const {
    const Channel* channel = channels_.find(target, property);
    return channel == nullptr ? properties()[property].initial : get(*channel);
  }

  /// The property's base at the present tick: what it shows, less its offsets.
  Numbers base(std::uint32_t target, std::uint32_t property) const;

  Vec3 position(std::uint32_t target) const { return to_vec3(get(target, BuiltIn::position)); }
  Vec3 scale(std::uint32_t target) const { return to_vec3(get(target, BuiltIn::scale)); }
  Vec4 color(std::uint32_t target) const;
  float opacity(std::uint32_t target) const { return static_cast<float>(get(target, BuiltIn::opacity)[0]); }
  /// Its orientation times its rotation.
  Quat facing(std::uint32_t target) const;

  /// Implements `Targets::set`.
  void set(std::uint32_t target, std::uint32_t property, const PartialValue& value);
  /// Implements `Targets::shift`. It only changes the memory, and playbacks notice that as they would a change by the
  /// game.
  void shift(std::uint32_t target, std::uint32_t property, const Numbers& amount);
  /// These implement `Targets::bind`, within a `Core::Call`.
  void bind(std::uint32_t target, Channel& channel, float* memory);
  void bind(std::uint32_t target, Channel& channel, Accessors accessors);
  /// `set` for the effect system itself, so the `InstanceListener` is not told. A value that does not fit is ignored.
  void place(std::uint32_t target, BuiltIn property, const Value& value);

  /// Claims the channel's mix for an interpreted playback. Any sole writer is first moved to the interpreter.
  Mix& claim(std::uint32_t target, std::uint32_t property);
  void release(Mix& mix);
  /// Counts a playback's claims on a target's channels, and tells the effect system.
  KINECUE_INLINE void add_claims(TargetRecord& target, std::uint32_t count) {
    target.claims += count;
    notify_instance(target);
  }
  /// Tells the `InstanceListener`, if the target is an effect's instance.
  void notify_instance(std::uint32_t target) const { notify_instance(targets_[target]); }
  KINECUE_INLINE void notify_instance(const TargetRecord& target) const {
    if (target.instance != none) instance_listener_->on_instance_may_move(target.instance);
  }

  /// Reports that an int has been moved past its limits.
  void report_saturation(std::uint32_t property, const Origin& origin);

  /// Reports that a step of the target cannot follow its leader, because that follows the target.
  void report_circle(std::uint32_t target, std::uint32_t property);

  /// The pass at the end of a frame: writes every moving value.
  void sample();

 private:
  Numbers get(const Channel& channel) const override;
  Numbers get(std::uint32_t target, BuiltIn property) const {
    return get(target, static_cast<std::uint32_t>(property));
  }
  void write(std::uint32_t target, std::uint32_t property, const PartialValue& value);
  /// In the middle of an update, makes the channel's memory hold the value of this tick.
  void write_present_value(Channel& channel);
  /// For a channel that has just been bound: takes what the new memory holds as the value of this tick, offsets
  /// included.
  void adopt_bound_value(Channel& channel);
  void restore_held_offsets();
  void on_memory_moved(Channel& channel, const float* old_memory) override;
  Numbers on_base_written(Channel& channel, const PartialValue& base) override;

  Core& core_;
  TargetSystem& targets_;
  HostEases eases_;
  Channels channels_;
  Samplers samplers_;
  Mixer mixer_;
  InstanceListener* instance_listener_ = nullptr;
  SoleWriters* sole_writers_ = nullptr;
};

}  // namespace kinecue::detail
