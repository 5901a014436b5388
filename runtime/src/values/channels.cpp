#include "values/channels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace kinecue::detail {
namespace {

/// Copies the game's value, and no byte beyond it. A constant size makes each copy a move or two.
KINECUE_INLINE void copy_value(const Channel& channel, const void* from, void* to) {
  if (channel.type == PropertyType::bool_) {
    std::memcpy(to, from, sizeof(bool));
    return;
  }
  const unsigned mask = channel.accessors->mask;
  with_width(static_cast<std::size_t>(std::bit_width(mask >> std::countr_zero(mask))),
             [&](auto width) { std::memcpy(to, from, width * sizeof(float)); });
}

/// Where the game's value lies among the channel's components.
KINECUE_INLINE float* bound_part(const Channel& channel, Floats& floats) {
  return floats.data() + std::countr_zero(channel.accessors->mask);
}

KINECUE_INLINE void read_game(const Channel& channel, Floats& into) {
  if (channel.accessors->memory == nullptr) return channel.accessors->functions->get(bound_part(channel, into));
  copy_value(channel, channel.accessors->memory, bound_part(channel, into));
}

/// The components that the game lacks are 0, and so never seem to change.
KINECUE_INLINE Numbers call_getter(const Channel& channel) {
  Floats answer{};
  read_game(channel, answer);
  return load(channel.type, answer.data());
}

/// Makes a base of the components that the game has written. A quat has one value, so it is written whole.
KINECUE_NOINLINE void take_written_base(Channel& channel, const Numbers& answer) {
  Accessors& accessors = *channel.accessors;
  Mask written = 0;
  for (std::size_t at = 0; at < 4; ++at) written |= answer[at] != accessors.seen[at] ? bit(at) : Mask{0};
  if (written == 0) return;
  if (channel.type == PropertyType::quat) written = accessors.mask;
  accessors.seen = answer;
  Numbers value = load(channel.type, channel.memory);
  assign(value, channel.has_writer() ? accessors.listener->on_base_written(channel, {answer, written}) : answer,
         written);
  store(channel.type, value, channel.memory);
}

// The channel's own value, moved by as much as the getter's answer has changed since it was last asked.
KINECUE_INLINE Numbers with_games_change(const Channel& channel, const Numbers& answer) {
  const Numbers& seen = channel.accessors->seen;
  Numbers value = load(channel.type, channel.memory);
  if (channel.type == PropertyType::quat || channel.type == PropertyType::bool_) return answer == seen ? value : answer;
  if (value == seen) return answer;
  for (std::size_t at = 0; at < 4; ++at) {
    if (answer[at] != seen[at]) value[at] = answer[at] + (std::isfinite(seen[at]) ? value[at] - seen[at] : 0);
  }
  return as_stored(channel.type, value);
}

KINECUE_INLINE void take_games_change(Channel& channel) {
  if (channel.accessors->is_mirror()) return read_game(channel, channel.own);
  const Numbers answer = call_getter(channel);
  if (channel.accessors->sets_base) return take_written_base(channel, answer);
  if (answer == channel.accessors->seen) return;
  store(channel.type, with_games_change(channel, answer), channel.memory);
  channel.accessors->seen = answer;
}

}  // namespace

Numbers load(PropertyType type, const void* memory) {
  if (type == PropertyType::int_) return {static_cast<double>(load_int(memory))};
  if (type == PropertyType::bool_) return {*static_cast<const std::byte*>(memory) != std::byte{} ? 1.0 : 0.0};
  return numbers_from(width_of(type), [memory](std::size_t at) { return static_cast<const float*>(memory)[at]; });
}

void store(PropertyType type, const Numbers& numbers, void* memory) {
  if (type == PropertyType::int_) return store_int(static_cast<std::int32_t>(numbers[0]), memory);
  if (type == PropertyType::bool_) {
    *static_cast<std::byte*>(memory) = numbers[0] != 0 ? std::byte{1} : std::byte{};
    return;
  }
  with_width(width_of(type), [&](auto width) {
    for (std::size_t at = 0; at < width; ++at) static_cast<float*>(memory)[at] = static_cast<float>(numbers[at]);
  });
}

Numbers load(const Channel& channel) {
  if (channel.accessors == nullptr) return load(channel.type, channel.memory);
  if (channel.accessors->sets_base) return pull(*channel.accessors->channel);
  if (!channel.accessors->is_mirror()) return with_games_change(channel, call_getter(channel));
  Floats value = channel.own;
  read_game(channel, value);
  return load(channel.type, value.data());
}

void call_setter(Channel& channel) {
  Accessors& accessors = *channel.accessors;
  if (accessors.memory != nullptr) {
    copy_value(channel, bound_part(channel, channel.own), accessors.memory);
  } else {
    accessors.functions->set(bound_part(channel, channel.own));
  }
  if (!accessors.is_mirror()) accessors.seen = call_getter(channel);
}

bool awaits_offsets(const Channel& channel) {
  if (!channel.accessors->sets_base) return false;
  Numbers bound{};
  assign(bound, load(channel.type, channel.memory), channel.accessors->mask);
  return bound != channel.accessors->seen;
}

void show_on_written_base(Channel& channel) {
  if (channel.accessors == nullptr || !channel.accessors->sets_base) return;
  take_games_change(channel);
  if (awaits_offsets(channel)) call_setter(channel);
}

Numbers pull(Channel& channel) {
  if (channel.accessors != nullptr) take_games_change(channel);
  return load(channel.type, channel.memory);
}

void push(Channel& channel, const Numbers& numbers) {
  const bool needs_setter =
      channel.accessors != nullptr && (numbers != load(channel.type, channel.memory) || awaits_offsets(channel));
  store(channel.type, numbers, channel.memory);
  if (needs_setter) call_setter(channel);
}

Channels::Channels(Core& core, TargetSystem& targets, BindingListener& listener)
    : core_(core),
      targets_(targets),
      properties_(&core.memory),
      columns_(&core.memory),
      sorted_(&core.memory),
      listener_(listener),
      with_samplers_(&core.memory),
      with_set_bases_(&core.memory),
      unbound_(&core.memory) {
  targets.connect(*this);
  while (columns_.size() < properties_.size()) add_column();
}

Channels::~Channels() {
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    for_each_of(target,
                [this](std::uint32_t /*property*/, Channel& channel) { core_.memory.destroy(channel.accessors); });
  }
  for (Paged<Channel>* column : columns_) core_.memory.destroy(column);
}

void Channels::add_column() {
  const auto property = static_cast<std::uint32_t>(columns_.size());
  columns_.push_back(core_.memory.make<Paged<Channel>>(core_.memory));
  const auto key_of = [this](std::uint32_t index) { return properties_[index].key; };
  sorted_.insert(std::ranges::upper_bound(sorted_, key_of(property), {}, key_of), property);
}

std::uint32_t Channels::declare(std::string_view name, PropertyType type, const Numbers& initial, bool expose) {
  std::uint32_t property = properties_.find_key(property_key(name, type));
  if (property == none) {
    property = properties_.add(name, type, initial);
    add_column();
  }
  if (!expose) return property;

  const PropertyRef* named = properties_.find(name);
  const std::uint32_t replaced = named != nullptr && named->property != property ? named->property : none;
  const bool new_default = properties_[property].initial != initial;
  for (std::uint32_t target = 0; (new_default || replaced != none) && target < targets_.size(); ++target) {
    if (!targets_.is_live(target)) continue;
    if (new_default) make(target, property);
    // The name no longer leads to the old property, so the game could never unbind it.
    if (Channel* old = replaced != none ? find(target, replaced) : nullptr) unbind(target, *old);
  }
  properties_.set_initial(property, initial);
  properties_.expose(property);
  return property;
}

void Channels::move_memory(Channel& channel, float* memory) {
  bindings_version_ = core_.holdings.next_serial();
  const float* old_memory = std::exchange(channel.memory, memory);
  if (channel.has_writer()) listener_.on_memory_moved(channel, old_memory);
}

void Channels::bind(std::uint32_t target, Channel& channel, float* memory) {
  unbind(target, channel, false);
  move_memory(channel, memory);
  ++targets_[target].claims;
}

void Channels::bind(std::uint32_t target, Channel& channel, Accessors accessors, const Numbers& present) {
  unbind(target, channel, false);
  Accessors& bound = *(channel.accessors = core_.memory.make<Accessors>(std::move(accessors)));
  bound.channel = &channel;
  bound.listener = &listener_;
  bound.serial = core_.holdings.next_serial();
  move_memory(channel, channel.own.data());
  ++targets_[target].claims;

  const Numbers answer = bound.seen = call_getter(channel);
  Numbers value = load(channel.type, channel.memory);
  if (!bound.sets_base) {
    assign(value, answer, bound.mask);
    return store(channel.type, value, channel.memory);
  }
  bound.set_base_place = static_cast<std::uint32_t>(with_set_bases_.size());
  with_set_bases_.push_back(&channel);
  for_each_component(bound.mask, [&](std::size_t at) {
    if (answer[at] != present[at]) bound.seen[at] = value[at];
  });
  take_written_base(channel, answer);
}

void Channels::unbind(std::uint32_t target, Channel& channel, bool keep_value) {
  if (!channel.is_bound()) return;
  if (keep_value) store(channel.type, load(channel), channel.own.data());
  Accessors* const accessors = std::exchange(channel.accessors, nullptr);
  if (accessors != nullptr && accessors->sampler_count > 0)
    count_samplers(*accessors, -static_cast<int>(accessors->sampler_count));
  move_memory(channel, channel.own.data());
  --targets_[target].claims;
  if (accessors == nullptr) return;
  if (accessors->sets_base) {
    Channel* const last = with_set_bases_.back();
    if (last != &channel) last->accessors->set_base_place = accessors->set_base_place;
    with_set_bases_[accessors->set_base_place] = last;
    with_set_bases_.pop_back();
  }
  if (unbound_.empty()) core_.defer(*this, 0, 0);
  unbound_.push_back(accessors);
}

void Channels::run_deferred(std::uint32_t /*index*/, std::uint32_t /*generation*/, bool /*cut*/) {
  Vector<Accessors*> unbound(&core_.memory);
  unbound.swap(unbound_);
  for (Accessors* accessors : unbound) core_.memory.destroy(accessors);
}

void Channels::count_samplers(Accessors& accessors, int change) {
  if (accessors.sampler_count == 0) {
    accessors.place = static_cast<std::uint32_t>(with_samplers_.size());
    with_samplers_.push_back(&accessors);
  }
  accessors.sampler_count += static_cast<std::uint32_t>(change);
  if (accessors.sampler_count > 0) return;
  with_samplers_.back()->place = accessors.place;
  with_samplers_[accessors.place] = with_samplers_.back();
  with_samplers_.pop_back();
}

void Channels::call_getters() {
  for (Accessors* accessors : with_samplers_) take_games_change(*accessors->channel);
}

void Channels::call_setters() {
  for (Accessors* accessors : with_samplers_) call_setter(*accessors->channel);
}

}  // namespace kinecue::detail
