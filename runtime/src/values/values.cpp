#include "values/values.hpp"

#include <utility>

namespace kinecue::detail {

Values::Values(Core& core, TargetSystem& targets, VectorPath path)
    : core_(core),
      targets_(targets),
      eases_(&core.memory),
      channels_(core, targets, *this),
      samplers_(core.memory, eases_, path),
      mixer_(core, channels_, samplers_, eases_, *this) {}

void Values::declare_all(const PropertyTable& declared) {
  for (std::uint32_t index = built_in_count; index < declared.size(); ++index) {
    channels_.declare(declared[index].name, declared[index].type, declared[index].initial, true);
  }
}

Numbers Values::get(const Channel& channel) const {
  if (channel.mix != nullptr) return mixer_.peek(*channel.mix);
  return channel.sole_writer != none && !channels_.is_sampled() ? sole_writers_->peek(channel) : load(channel);
}

// It is rounded, so that it is the same whichever path is moving the property.
Numbers Values::base(std::uint32_t target, std::uint32_t property) const {
  const Channel* channel = channels_.find(target, property);
  if (channel == nullptr) return properties()[property].initial;
  if (channel->mix != nullptr) return as_stored(channel->type, mixer_.peek_base(*channel->mix));
  return channel->sole_writer != none ? as_stored(channel->type, sole_writers_->peek_base(*channel)) : load(*channel);
}

Vec4 Values::color(std::uint32_t target) const {
  const Numbers color = get(target, BuiltIn::color);
  return {color[0], color[1], color[2], color[3]};
}

Quat Values::facing(std::uint32_t target) const {
  const Numbers orientation = get(target, BuiltIn::orientation);
  const Numbers degrees = get(target, BuiltIn::rotation);
  if (degrees == Numbers{}) return to_quat(orientation);
  return to_quat(multiply(orientation, quat_from_euler(degrees[0], degrees[1], degrees[2])));
}

void Values::write(std::uint32_t target, std::uint32_t property, const PartialValue& value) {
  Channel& channel = channels_.make(target, property);
  if (channel.sole_writer != none) sole_writers_->prepare_change(channel);
  if (channel.sole_writer != none) return sole_writers_->set_base(channel, value);
  if (channel.mix != nullptr) {
    mixer_.open(*channel.mix);
    assign(channel.mix->state.base, as_stored(channel.type, value.numbers), value.mask);
    mixer_.commit();
    return;
  }
  Numbers numbers = pull(channel);
  assign(numbers, value.numbers, value.mask);
  push(channel, as_stored(channel.type, numbers));
}

void Values::set(std::uint32_t target, std::uint32_t property, const PartialValue& value) {
  write(target, property, value);
  if (properties()[property].type == PropertyType::int_ && saturates_int(value.numbers[0])) {
    report_saturation(property, targets_.handle(target));
  }
  notify_instance(target);
}

void Values::write_present_value(Channel& channel) {
  if (channels_.is_sampled()) return;
  if (channel.sole_writer != none) sole_writers_->prepare_change(channel);
  if (channel.mix != nullptr) mixer_.write_now(*channel.mix);
}

void Values::shift(std::uint32_t target, std::uint32_t property, const Numbers& amount) {
  Channel& channel = channels_.make(target, property);
  // The sum is rounded, so it must be made with the value of this tick, and not with that of the last frame.
  write_present_value(channel);
  const Numbers sum = add_offset(channel.type, pull(channel), amount);
  push(channel, as_stored(channel.type, sum));
  if (channel.type == PropertyType::int_ && saturates_int(sum[0])) report_saturation(property, targets_.handle(target));
  notify_instance(target);
}

void Values::bind(std::uint32_t target, Channel& channel, float* memory) {
  channels_.bind(target, channel, memory);
  adopt_bound_value(channel);
}

void Values::bind(std::uint32_t target, Channel& channel, Accessors accessors) {
  // A game often binds again because its memory has moved, so the old binding is read only if it holds something that
  // the new one cannot give.
  const Mask all = all_components(channel.type);
  const bool is_part = accessors.mask != all;
  const bool sets_base = accessors.sets_base;
  const bool needs_old_value =
      channel.accessors != nullptr ? without(channel.accessors->mask, accessors.mask) != 0 : is_part || sets_base;
  channels_.unbind(target, channel, needs_old_value);
  // `adopt_bound_value` takes the components that the game lacks as being of this tick too.
  if (is_part && !sets_base) write_present_value(channel);
  channels_.bind(target, channel, std::move(accessors), sets_base ? get(channel) : Numbers{});
  if (!sets_base) adopt_bound_value(channel);
}

// Between two updates there is nothing to do: the new memory is noticed like any other change by the game.
void Values::adopt_bound_value(Channel& channel) {
  if (channels_.is_sampled()) return;
  if (channel.sole_writer != none) sole_writers_->rebase(channel);
  if (channel.mix != nullptr) mixer_.rebase(*channel.mix);
}

void Values::place(std::uint32_t target, BuiltIn property, const Value& value) {
  const auto index = static_cast<std::uint32_t>(property);
  if (const std::optional<PartialValue> fitted = fit({index, properties()[index].type}, value)) {
    write(target, index, *fitted);
  }
}

Mix& Values::claim(std::uint32_t target, std::uint32_t property) {
  Channel& channel = channels_.make(target, property);
  if (channel.sole_writer != none) sole_writers_->share(channel);
  add_claims(targets_[target], 1);
  return mixer_.claim(channel, target, property);
}

void Values::release(Mix& mix) {
  --targets_[mix.target].claims;
  mixer_.release(mix);
}

void Values::on_memory_moved(Channel& channel, const float* old_memory) {
  if (channel.sole_writer != none) return sole_writers_->on_memory_moved(channel, old_memory);
  if (channel.mix->sampler == none) return;
  samplers_.redirect(channel.mix->sampler, old_memory, channel.memory);
  channels_.count_samplers(channel, 1);
}

// What a playback's finished `by` steps have added stays on top of the game's value for as long as the playback lives.
// Otherwise the way back of a yoyo, or of a sequence, would start from the game's value again.
Numbers Values::on_base_written(Channel& channel, const PartialValue& base) {
  if (channel.mix == nullptr) return sole_writers_->on_base_written(channel, base);
  return mixer_.take_base(*channel.mix, {sole_writers_->with_folded_offsets(*channel.mix, base.numbers), base.mask});
}

void Values::report_saturation(std::uint32_t property, const Origin& origin) {
  core_.events.error(Reason::bad_argument, std::string_view(properties()[property].name),
                     {"{} went past the range of a 32-bit int, and stays at its limit"}, origin);
}

void Values::report_circle(std::uint32_t target, std::uint32_t property) {
  core_.events.error(Reason::bad_argument, std::string_view(properties()[property].name),
                     {"a step would follow {} round in a circle, so it goes to a fixed end"}, targets_.handle(target));
}

// Nothing samples an offset whose playback is paused, yet the game's copy of the base has wiped it out.
void Values::restore_held_offsets() {
  for (Channel* channel : channels_.with_set_bases()) {
    if (!channel->has_writer() || channel->accessors->sampler_count > 0) continue;
    if (channel->mix != nullptr && channel->mix->moving_index != none) continue;
    show_on_written_base(*channel);
  }
}

void Values::sample() {
  mixer_.sample();
  channels_.call_getters();
  samplers_.sample(core_.now);
  channels_.mark_sampled();
  channels_.call_setters();
  restore_held_offsets();
  mixer_.sample_followers();
}

}  // namespace kinecue::detail
