#include "values/value_snapshot.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail {

void write_numbers(Writer& writer, const Numbers& numbers, Mask mask) {
  for_each_component(mask, [&](std::size_t at) { writer.f64(numbers[at]); });
}

Numbers read_numbers(Reader& reader, Mask mask) {
  Numbers numbers{};
  for_each_component(mask, [&](std::size_t at) { numbers[at] = reader.f64(); });
  return numbers;
}

ValueSnapshot::ValueSnapshot(Core& core, TargetSystem& targets, Values& values)
    : targets_(targets), values_(values), properties_(&core.memory), keys_(&core.memory), channels_(&core.memory) {}

void ValueSnapshot::save(Writer& writer) const {
  const Channels& channels = values_.channels();
  const PropertyTable& properties = values_.properties();
  if (!writer.for_hash()) {
    writer.count(properties.size());
    for (const std::uint32_t index : channels.sorted_properties()) {
      writer.text(properties[index].name);
      writer.choice(properties[index].type);
      write_numbers(writer, properties[index].initial, all_components(properties[index].type));
    }
  }
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    if (!targets_.is_live(target)) continue;
    for (const std::uint32_t index : channels.sorted_properties()) {
      Channel* channel = channels.find(target, index);
      if (channel == nullptr) continue;
      // A channel that nothing moves and that is at its default is left out, so that binding it does not change the
      // bytes.
      const Numbers value = pull(*channel);
      if (channel->mix == nullptr && channel->sole_writer == none && value == properties[index].initial) continue;
      writer.boolean(true);
      save_channel(writer, properties[index], *channel, value);
    }
    writer.boolean(false);
  }
}

void ValueSnapshot::save_channel(Writer& writer, const Property& property, const Channel& channel,
                                 const Numbers& value) const {
  const Mask mask = all_components(property.type);
  writer.u64(property.key);
  write_numbers(writer, value, mask);
  writer.boolean(channel.mix != nullptr);
  if (channel.mix == nullptr) return;
  const BaseAndShown state = values_.mixer().state_of(*channel.mix);
  write_numbers(writer, state.base, mask);
  write_numbers(writer, state.shown, mask);
  for_each_component(mask, [&](std::size_t at) { writer.u64(channel.mix->last_taker[at]); });
}

void ValueSnapshot::read(Reader& reader) {
  properties_.clear();
  keys_.clear();
  channels_.clear();
  for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) {
    const std::string_view name = reader.text();
    const PropertyType type = reader.choice(PropertyType::bool_);
    const auto number = static_cast<std::uint32_t>(properties_.size());
    reader.require(keys_.insert(property_key(name, type), number) == none, "a property is listed twice");
    reader.require(!name.empty() && name.find('.') == std::string_view::npos, "a property has a bad name");
    properties_.push_back({name, type, as_stored(type, read_numbers(reader, all_components(type))), none});
  }
  for (std::uint32_t target = 0; target < targets_.image().size(); ++target) {
    if (targets_.image().is_live(target)) read_channels(reader, target);
  }
}

void ValueSnapshot::read_channels(Reader& reader, std::uint32_t target) {
  while (reader.boolean()) {
    SavedChannel channel{};
    channel.target = target;
    channel.key = reader.u64();
    channel.property = keys_.find(channel.key);
    const bool in_order = channels_.empty() || channels_.back().target != target || channels_.back().key < channel.key;
    if (!reader.require(channel.property != none && in_order, "a value belongs to no property")) return;

    const PropertyType type = properties_[channel.property].type;
    channel.value = as_stored(type, read_numbers(reader, all_components(type)));
    channel.has_mix = reader.boolean();
    if (channel.has_mix) {
      channel.state = {read_numbers(reader, all_components(type)),
                       as_stored(type, read_numbers(reader, all_components(type)))};
      for_each_component(all_components(type), [&](std::size_t at) { channel.last_taker[at] = reader.u64(); });
    }
    channels_.push_back(channel);
  }
}

std::optional<PropertyType> ValueSnapshot::type_of(std::uint64_t key) const {
  const std::uint32_t number = keys_.find(key);
  return number == none ? std::nullopt : std::optional(properties_[number].type);
}

std::uint32_t ValueSnapshot::find_channel(std::uint32_t target, std::uint64_t key) const {
  const auto place_of = [](const SavedChannel& channel) { return std::pair(channel.target, channel.key); };
  const auto found = std::ranges::lower_bound(channels_, std::pair(target, key), {}, place_of);
  const bool is_there = found != channels_.end() && place_of(*found) == std::pair(target, key);
  return is_there ? static_cast<std::uint32_t>(found - channels_.begin()) : none;
}

void ValueSnapshot::clear() {
  Channels& channels = values_.channels();
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    if (!targets_.is_live(target)) continue;
    const bool survives = targets_.image().contains(targets_.handle(target));
    if (!survives) {
      channels.for_each_of(
          target, [&](std::uint32_t /*property*/, Channel& channel) { channels.unbind(target, channel, false); });
    }
    if (targets_[target].claims == 0) channels.clear(target);
  }
}

void ValueSnapshot::restore() {
  Channels& channels = values_.channels();
  const PropertyTable& properties = values_.properties();
  const auto write = [](Channel& channel, const Numbers& value) {
    pull(channel);
    push(channel, value);
  };

  bool defaults_differ = false;
  for (SavedProperty& saved : properties_) {
    saved.index = channels.declare(saved.name, saved.type, saved.initial, properties.find(saved.name) == nullptr);
    defaults_differ = defaults_differ || properties[saved.index].initial != saved.initial;
  }

  auto next = channels_.begin();
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    if (!targets_.is_live(target)) continue;
    // A property that the snapshot does not list for this target had the snapshot's default. Each channel is written
    // once, so a setter sees only the final value.
    for (const SavedProperty& saved : properties_) {
      if (defaults_differ && properties[saved.index].initial != saved.initial) channels.make(target, saved.index);
    }
    channels.for_each_of(target, [&](std::uint32_t property, Channel& channel) {
      const std::uint64_t key = properties[property].key;
      if (find_channel(target, key) != none) return;
      write(channel, keys_.find(key) != none ? properties_[keys_.find(key)].initial : properties[property].initial);
    });
    for (; next != channels_.end() && next->target == target; ++next) {
      write(channels.make(target, properties_[next->property].index), next->value);
    }
  }
  channels.mark_sampled();
}

void ValueSnapshot::restore_mix(Mix& mix) const {
  const SavedChannel& saved = channels_[find_channel(mix.target, values_.properties()[mix.property].key)];
  mix.state = saved.state;
  mix.last_taker = saved.last_taker;
}

}  // namespace kinecue::detail
