#include "values/binding_rollback.hpp"

#include <utility>

#include "core/index_range.hpp"

namespace kinecue::detail {
namespace {

template <class Visit>
void for_each_bound(const TargetSystem& targets, const Values& values, const Visit& visit) {
  for (std::uint32_t target = 0; target < targets.size(); ++target) {
    if (!targets.is_live(target) || targets[target].claims == 0) continue;
    values.channels().for_each_of(target, [&](std::uint32_t property, Channel& channel) {
      if (channel.is_bound()) visit(target, property, channel);
    });
  }
}

// What the game's side holds now is of the frames that were taken back, so it is not read as a change.
void overwrite(Channel& channel, const Numbers& value) {
  store(channel.type, value, channel.memory);
  if (channel.accessors != nullptr) call_setter(channel);
}

}  // namespace

void save_bindings(const TargetSystem& targets, const Values& values, SavedBindings& saved) {
  const std::uint64_t version = values.channels().bindings_version();
  if (std::exchange(saved.version, version) == version) {
    for (BoundChannel& bound : saved.channels) bound.value = load(*bound.channel);
    return;
  }
  saved.channels.clear();
  for_each_bound(targets, values, [&](std::uint32_t target, std::uint32_t property, Channel& channel) {
    saved.channels.push_back({&channel, target, property, load(channel)});
  });
}

BindingRollback::BindingRollback(Core& core, TargetSystem& targets, Values& values, const SavedBindings& saved,
                                 bool rebind)
    : targets_(targets),
      values_(values),
      saved_(saved),
      keeps_all_(rebind || saved.version == values.channels().bindings_version()),
      present_(&core.holdings.memory),
      accessors_(&core.holdings.memory),
      kept_(&core.holdings.memory) {
  if (keeps_all_) return;
  for_each_bound(targets_, values_, [this](std::uint32_t target, std::uint32_t property, const Channel& channel) {
    present_.push_back({targets_.handle(target), values_.properties()[property].key, channel.memory,
                        channel.accessors != nullptr ? size_of(accessors_) : none});
    if (channel.accessors != nullptr) accessors_.push_back(*channel.accessors);
  });
}

bool BindingRollback::is_same(const Present& present, const BoundChannel& saved) const {
  if (present.key != values_.properties()[saved.property].key || present.target != targets_.handle(saved.target)) {
    return false;
  }
  const Accessors* accessors = saved.channel->accessors;
  if (present.accessors == none) return accessors == nullptr && saved.channel->memory == present.memory;
  return accessors != nullptr && accessors->serial == accessors_[present.accessors].serial;
}

void BindingRollback::fit() {
  if (keeps_all_) return kept_.assign(saved_.channels.begin(), saved_.channels.end());
  auto first = present_.begin();
  for (const BoundChannel& bound : saved_.channels) {
    while (first != present_.end() && first->target.index < bound.target) ++first;
    bool is_kept = false;
    for (auto present = first; !is_kept && present != present_.end() && present->target.index == bound.target;
         ++present) {
      is_kept = is_same(*present, bound);
      present->is_in_checkpoint = present->is_in_checkpoint || is_kept;
    }
    if (is_kept) {
      kept_.push_back(bound);
    } else {
      values_.channels().unbind(bound.target, *bound.channel, false);
      store(bound.channel->type, bound.value, bound.channel->memory);
    }
  }
}

void BindingRollback::write_values() {
  for (const BoundChannel& bound : kept_) overwrite(*bound.channel, bound.value);
  for (const Present& present : present_) {
    if (!present.is_in_checkpoint) bind_again(present);
  }
}

void BindingRollback::bind_again(const Present& present) {
  const PropertyTable& properties = values_.properties();
  const std::uint32_t property = properties.find_key(present.key);
  if (property == none || targets_.find(present.target) == nullptr) return;
  // If its name leads to another property, the game could never unbind it.
  const PropertyRef* named = properties.find(std::string_view(properties[property].name));
  if (named == nullptr || named->property != property) return;

  const std::uint32_t target = present.target.index;
  Channel& channel = values_.channels().make(target, property);
  const Numbers value = load(channel);
  if (present.accessors == none) {
    values_.channels().bind(target, channel, present.memory);
  } else {
    // A binding starts from the game's value, so that is written first.
    Accessors& accessors = accessors_[present.accessors];
    Channel stand_in{.accessors = &accessors, .type = channel.type};
    stand_in.memory = stand_in.own.data();
    overwrite(stand_in, value);
    accessors.sampler_count = 0;
    values_.channels().bind(target, channel, std::move(accessors), value);
  }
  store(channel.type, value, channel.memory);
  values_.notify_instance(target);
}

}  // namespace kinecue::detail
