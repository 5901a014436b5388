// Where the values live: a channel is one property of one target.
#pragma once

#include <cstdint>
#include <functional>

#include "core/core.hpp"
#include "core/paged.hpp"
#include "values/formulas.hpp"
#include "values/property_table.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail {

struct Mix;
struct Channel;
class BindingListener;

/// A binding whose value tweens cannot work on in place: it is behind functions, lacks some components, or has
/// `OnWrite::set`. They work on the channel's `own` memory, which is copied from the getter before and to the setter
/// afterwards.
struct Accessors {
  struct Functions {
    std::function<void(void*)> get;
    std::function<void(const void*)> set;
  };

  Held<Functions> functions{};
  /// For a binding by pointer, which has no functions: its getter and setter are copies from and to here.
  void* memory = nullptr;
  /// The components that the game's value holds. They are contiguous.
  Mask mask = 0;
  /// It has `OnWrite::set`.
  bool sets_base = false;

  Channel* channel = nullptr;
  BindingListener* listener = nullptr;
  /// What the getter last gave. A setter may round its value, and that must not be mistaken for a change by the game.
  /// It is not kept up for a binding that `is_mirror`.
  Numbers seen{};
  /// How many samplers write the channel; and while there are any, its index in `Channels::with_samplers_`.
  std::uint32_t sampler_count = 0;
  std::uint32_t place = none;
  /// If it `sets_base`, its channel's index in `Channels::with_set_bases`.
  std::uint32_t set_base_place = none;
  /// It tells a rollback whether this is still the binding that a checkpoint had.
  std::uint64_t serial = 0;

  /// Whether the game's value and the channel's are simply copied to each other.
  bool is_mirror() const { return memory != nullptr && !sets_base; }
};

struct alignas(cache_line) Channel {
  /// Where the property's value is: in the game's memory, or in `own`. Null until the property is first set, bound or
  /// moved. An int or a bool is stored here as its bytes.
  float* memory = nullptr;
  /// How many steps are following it.
  std::uint32_t followers = 0;
  /// At most one of these two is set: the index of a playback on tape, which has the channel to itself; or the mix of
  /// the interpreted playbacks that move it.
  std::uint32_t sole_writer = none;
  Mix* mix = nullptr;
  Accessors* accessors = nullptr;
  Floats own{};
  PropertyType type = PropertyType::float_;

  bool has_writer() const { return sole_writer != none || mix != nullptr; }
  bool is_bound() const { return memory != nullptr && (memory != own.data() || accessors != nullptr); }
};

Numbers load(PropertyType type, const void* memory);
/// The numbers must be `as_stored`.
void store(PropertyType type, const Numbers& numbers, void* memory);

/// The channel's value, with any change that its getter shows. It writes nothing of the game's. It does take in a base
/// that the game has set, so read the state of the channel's writers after it.
Numbers load(const Channel& channel);
/// The same, and stores a change that the getter shows in the channel's own memory.
Numbers pull(Channel& channel);
/// Writes the value, and calls any setter if it has changed. Call `pull` first. The numbers must be `as_stored`.
void push(Channel& channel, const Numbers& numbers);
/// Gives the setter what the channel's own memory holds.
void call_setter(Channel& channel);
/// Whether the game has set the base, and has not yet been given the value with the offsets on it. The channel must
/// have accessors.
bool awaits_offsets(const Channel& channel);
/// Takes in any base that the game has set, and gives it that value. It does nothing without `OnWrite::set`.
void show_on_written_base(Channel& channel);

/// Hears what a binding does to a channel that has a writer.
class BindingListener {
 public:
  /// It has been bound or unbound.
  virtual void on_memory_moved(Channel& channel, const float* old_memory) = 0;
  /// The game has written this base. Returns what those components show on it, which the caller puts in the channel's
  /// memory. It may come at the start of any work on the channel, so it must leave the samplers and mixes in place.
  virtual Numbers on_base_written(Channel& channel, const PartialValue& base) = 0;

 protected:
  ~BindingListener() = default;
};

class Channels final : private DeferredTask {
 public:
  Channels(Core& core, TargetSystem& targets, BindingListener& listener);
  Channels(const Channels&) = delete;
  Channels& operator=(const Channels&) = delete;
  ~Channels();

  const PropertyTable& properties() const { return properties_; }
  /// Finds or adds the property of this name and type. With `expose`, looking the name up gives this property from now
  /// on, and `initial` becomes its default; live targets keep the values they have.
  std::uint32_t declare(std::string_view name, PropertyType type, const Numbers& initial, bool expose);
  /// The properties in order of their keys, which is the same in every world.
  const Vector<std::uint32_t>& sorted_properties() const { return sorted_; }

  /// Null while the property is at its default.
  Channel* find(std::uint32_t target, std::uint32_t property) const {
    if (property < tracked_properties && (targets_[target].touched >> property) % 2 == 0) return nullptr;
    Channel* channel = columns_[property]->find(target);
    return channel != nullptr && channel->memory != nullptr ? channel : nullptr;
  }
  Channel& make(std::uint32_t target, std::uint32_t property) { return make(target, property, column(property)); }
  KINECUE_INLINE Channel& make(std::uint32_t target, std::uint32_t property, const Paged<Channel>& its_column) {
    Channel* channel = its_column.find(target);
    return channel != nullptr && channel->memory != nullptr ? *channel : start(target, property);
  }
  /// A property's channels, by target. The reference is good for the life of the world.
  const Paged<Channel>& column(std::uint32_t property) const { return *columns_[property]; }
  /// Makes the channel of a property that has none yet. The caller must then set its `own` value.
  Channel& start_unset(std::uint32_t target, std::uint32_t property) {
    Channel& channel = columns_[property]->make(target);
    if (property < tracked_properties) targets_[target].touched |= std::uint64_t{1} << property;
    channel.memory = channel.own.data();
    channel.type = properties_[property].type;
    return channel;
  }
  /// Whether `TargetRecord::touched` has a bit for each property.
  bool tracks_every_property() const { return columns_.size() <= tracked_properties; }
  /// The channel must have been made.
  Channel& at(std::uint32_t target, std::uint32_t property) const { return (*columns_[property])[target]; }

  template <class Visit>
  void for_each_of(std::uint32_t target, const Visit& visit) const {
    for (std::uint64_t left = targets_[target].touched; left != 0; left &= left - 1) {
      const auto property = static_cast<std::uint32_t>(std::countr_zero(left));
      visit(property, at(target, property));
    }
    for (std::uint32_t property = tracked_properties; property < columns_.size(); ++property) {
      if (Channel* channel = find(target, property)) visit(property, *channel);
    }
  }

  // Within a `Core::Call`.

  void bind(std::uint32_t target, Channel& channel, float* memory);
  /// The channel takes the game's value. With `sets_base` it takes it as the base, unless it is only a copy of what the
  /// channel holds or of `present`, which in the middle of an update is newer.
  void bind(std::uint32_t target, Channel& channel, Accessors accessors, const Numbers& present);
  /// With `keep_value` false, neither the game's memory nor its getter is touched.
  void unbind(std::uint32_t target, Channel& channel, bool keep_value = true);
  /// It changes with every binding that is made or ended, and never comes again. So two moments of a world that have
  /// one version have the same bindings, whatever was rolled back in between.
  std::uint64_t bindings_version() const { return bindings_version_; }
  /// Puts the target's properties back at their defaults. None is bound or claimed.
  void clear(std::uint32_t target) {
    for_each_of(target, [](std::uint32_t /*property*/, Channel& channel) { channel.memory = nullptr; });
    targets_[target].touched = 0;
  }

  /// Adds `change` to the number of samplers that write the channel. Only a channel with `Accessors` keeps count.
  void count_samplers(Channel& channel, int change) {
    if (channel.accessors != nullptr && change != 0) count_samplers(*channel.accessors, change);
  }
  /// For the channels that have samplers and `Accessors`: before and after the sampling pass.
  void call_getters();
  void call_setters();
  /// The channels that are bound with `OnWrite::set`.
  const Vector<Channel*>& with_set_bases() const { return with_set_bases_; }

  /// Whether the moving values have been written for the present tick. That is false only in the middle of an update.
  bool is_sampled() const { return sampled_at_ == core_.now; }
  void mark_sampled() { sampled_at_ = core_.now; }

 private:
  /// How many properties have a bit in `TargetRecord::touched`.
  static constexpr std::uint32_t tracked_properties = 64;

  KINECUE_NOINLINE Channel& start(std::uint32_t target, std::uint32_t property) {
    Channel& channel = start_unset(target, property);
    store(channel.type, properties_[property].initial, channel.memory);
    return channel;
  }
  void add_column();
  void move_memory(Channel& channel, float* memory);
  void count_samplers(Accessors& accessors, int change);
  void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;

  Core& core_;
  TargetSystem& targets_;
  PropertyTable properties_;
  Vector<Paged<Channel>*> columns_;
  Vector<std::uint32_t> sorted_;
  BindingListener& listener_;
  Vector<Accessors*> with_samplers_;
  Vector<Channel*> with_set_bases_;
  /// Bindings that wait to be destroyed. That is deferred, because the destructors of what their functions hold may
  /// call the world.
  Vector<Accessors*> unbound_;
  Ticks sampled_at_ = 0;
  std::uint64_t bindings_version_ = 0;
};

}  // namespace kinecue::detail
