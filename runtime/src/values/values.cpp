#include "values/values.hpp"

namespace kinecue::detail {

Values::Values(Core& core, TargetSystem& targets, VectorPath path)
    : targets_(targets), eases_(&core.memory), channels_(core, targets, path), mixer_(core, channels_, eases_) {}

void Values::declare_all(const PropertyTable& declared) {
  for (std::uint32_t index = built_in_count; index < declared.size(); ++index) {
    channels_.declare(declared[index].name, declared[index].type, declared[index].initial, true);
  }
}

Numbers Values::get(const Channel& channel) const {
  if (channel.mix != nullptr) return mixer_.peek(*channel.mix);
  return channel.row != none && !channels_.is_sampled() ? channels_.peek_row(channel) : load(channel);
}

glm::vec4 Values::color(std::uint32_t target) const {
  const Numbers color = get(target, BuiltIn::color);
  return {to_vec3(color), static_cast<float>(color[3])};
}

glm::quat Values::facing(std::uint32_t target) const {
  const Numbers orientation = get(target, BuiltIn::orientation);
  const Numbers degrees = get(target, BuiltIn::rotation);
  if (degrees == Numbers{}) return to_quat(orientation);
  return to_quat(multiply(orientation, quat_from_euler(degrees[0], degrees[1], degrees[2])));
}

void Values::write(std::uint32_t target, std::uint32_t property, const Partial& value) {
  Channel& channel = channels_.make(target, property);
  if (channel.solo != none) solo_listener_->share_channel(channel.solo);
  if (channel.mix != nullptr) {
    mixer_.open(*channel.mix);
    assign(channel.mix->base, as_stored(channel.type, value.numbers), value.mask);
    mixer_.commit();
    return;
  }
  Numbers numbers = pull(channel);
  assign(numbers, value.numbers, value.mask);
  push(channel, as_stored(channel.type, numbers));
}

void Values::set(std::uint32_t target, std::uint32_t property, const Partial& value) {
  write(target, property, value);
  stir(target);
}

void Values::shift(std::uint32_t target, std::uint32_t property, const Numbers& amount) {
  Channel& channel = channels_.make(target, property);
  push(channel, as_stored(channel.type, add_offset(channel.type, pull(channel), amount)));
  stir(target);
}

void Values::place(std::uint32_t target, BuiltIn property, const Value& value) {
  const auto index = static_cast<std::uint32_t>(property);
  if (const std::optional<Partial> fitted = fit({index, properties()[index].type}, value)) {
    write(target, index, *fitted);
  }
}

Mix& Values::claim(std::uint32_t target, std::uint32_t property) {
  Channel& channel = channels_.make(target, property);
  if (channel.solo != none) solo_listener_->share_channel(channel.solo);
  add_claim(targets_[target]);
  return mixer_.claim(channel, target, property);
}

void Values::release(Mix& mix) {
  --targets_[mix.target].claims;
  mixer_.release(mix);
}

void Values::sample() {
  mixer_.sample();
  channels_.sample();
}

}  // namespace kinecue::detail
