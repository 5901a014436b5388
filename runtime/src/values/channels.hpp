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

/// A binding by getter and setter. The channel's own memory stands in for the game's.
struct Accessors {
  std::function<void(void*)> get;
  std::function<void(const void*)> set;
  Channel* channel = nullptr;
  /// What the getter last gave. A setter may round, and that must not pass for a change made by the game.
  Numbers seen{};
  /// How many samplers write its stand-in, and then its place among the bindings that a pass reads and tells.
  std::uint32_t sampler_count = 0;
  std::uint32_t place = none;
};

struct alignas(cache_line) Channel {
  /// What the property shows: the game's memory, or `own`. Null while it is at its default and has never been asked
  /// for. An int is kept as its bytes.
  float* memory = nullptr;
  /// At most one of these two is set: a playback that has the channel to itself, or the mix of all that move it.
  std::uint32_t sole_writer = none;
  Mix* mix = nullptr;
  Accessors* accessors = nullptr;
  Floats own{};
  PropertyType type = PropertyType::float_;

  bool is_bound() const { return memory != nullptr && (memory != own.data() || accessors != nullptr); }
};

Numbers load(PropertyType type, const void* memory);
/// The numbers must be `as_stored`.
void store(PropertyType type, const Numbers& numbers, void* memory);

/// What the channel's memory or getter says.
Numbers load(const Channel& channel);
/// The same, and brings a stand-in up to date.
Numbers pull(Channel& channel);
/// After `pull`. The numbers must be `as_stored`.
void push(Channel& channel, const Numbers& numbers);
/// Gives the setter what the stand-in holds.
void call_setter(Channel& channel);

/// Hears that a channel with a writer has been bound or unbound.
class BindingListener {
 public:
  virtual void on_memory_moved(Channel& channel, const float* old_memory) = 0;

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
  /// Finds or adds the property of this name and type. With `expose`, the name leads to it, and it has this default
  /// from now on; live targets keep the values they have.
  std::uint32_t declare(std::string_view name, PropertyType type, const Numbers& initial, bool expose);
  /// By key, which is an order that any two worlds agree on.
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
  /// A property's channels, by target. It stays where it is.
  const Paged<Channel>& column(std::uint32_t property) const { return *columns_[property]; }
  /// For a property that is at its default, and whose `own` value the caller sets next.
  Channel& start_unset(std::uint32_t target, std::uint32_t property) {
    Channel& channel = columns_[property]->make(target);
    if (property < tracked_properties) targets_[target].touched |= std::uint64_t{1} << property;
    channel.memory = channel.own.data();
    channel.type = properties_[property].type;
    return channel;
  }
  /// Where it is or would be, for prefetching; or null.
  const Channel* place_of(std::uint32_t target, std::uint32_t property) const {
    return columns_[property]->find(target);
  }
  /// One that has been made.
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
  void bind(std::uint32_t target, Channel& channel, Accessors accessors);
  /// With `keep_value` false, neither the game's memory nor its getter is touched.
  void unbind(std::uint32_t target, Channel& channel, bool keep_value = true);
  /// Puts the target's properties back at their defaults. None is bound or claimed.
  void clear(std::uint32_t target) {
    for_each_of(target, [](std::uint32_t /*property*/, Channel& channel) { channel.memory = nullptr; });
    targets_[target].touched = 0;
  }

  /// Counts samplers that start or cease to write the channel, which matters only if it has a getter and a setter.
  void count_samplers(Channel& channel, int change) {
    if (channel.accessors != nullptr && change != 0) count_samplers(*channel.accessors, change);
  }
  /// Before and after the samplers are sampled: asks the getters of the channels that have samplers, and tells their
  /// setters.
  void call_getters();
  void call_setters();

  /// Whether the memory of the channels with samplers is up to date: always, but in the middle of an update.
  bool is_sampled() const { return sampled_at_ == core_.now; }
  void mark_sampled() { sampled_at_ = core_.now; }

 private:
  /// The bits of `TargetRecord::touched`.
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
  /// What their functions hold may call the world as it is destroyed, so that is deferred.
  Vector<Accessors*> unbound_;
  Ticks sampled_at_ = 0;
};

}  // namespace kinecue::detail
