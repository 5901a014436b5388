#include "kinecue/targets.hpp"

#include "defs/names.hpp"
#include "values/arguments.hpp"
#include "values/values.hpp"

namespace kinecue {
namespace {

using detail::PropertyRef;
using Functions = detail::Accessors::Functions;

// A color is a vec4 in C++.
bool is_held_in(PropertyType property, PropertyType cpp_type) {
  return cpp_type == (property == PropertyType::color ? PropertyType::vec4 : property);
}

const PropertyRef* typed_field(detail::Core& core, const detail::Values& values, Name property, PropertyType type,
                               Target target) {
  const PropertyRef* field = find_field(core, values.properties(), property, target);
  if (field == nullptr || is_held_in(field->value_type(), type)) return field;
  core.events.error(Reason::bad_argument, property,
                    {"{} is a ", detail::name_of(field->value_type()), ", not a ", detail::name_of(type)}, target);
  return nullptr;
}

/// A channel, and the components of it that the game's value holds.
struct Bindable {
  detail::Channel* channel;
  detail::Mask mask;
};

/// The components that a 2D game's value stands for, or none.
detail::Mask mask_in_2d(const PropertyRef& field, PropertyType type) {
  using detail::BuiltIn;
  const auto is = [&](BuiltIn property) { return field.property == static_cast<std::uint32_t>(property); };
  if (type == PropertyType::float_ && is(BuiltIn::rotation) && field.component == 2) return detail::bit(2);
  const bool has_plane = (is(BuiltIn::position) || is(BuiltIn::scale)) && field.component == PropertyRef::all;
  return type == PropertyType::vec2 && has_plane ? detail::all_components(type) : detail::Mask{0};
}

std::optional<Bindable> find_bindable(detail::Core& core, detail::Values& values, Target target, Name property,
                                      PropertyType type, OnWrite on_write) {
  const auto refuse = [&](std::string_view message) {
    core.events.error(Reason::bad_argument, property, {message}, target);
    return std::nullopt;
  };
  const PropertyRef* field = find_field(core, values.properties(), property, target);
  if (field == nullptr) return std::nullopt;
  if (on_write > OnWrite::set) return refuse("the `OnWrite` given for {} is not one");
  detail::Mask mask = mask_in_2d(*field, type);
  if (mask == 0) {
    if (typed_field(core, values, property, type, target) == nullptr) return std::nullopt;
    if (field->component != PropertyRef::all)
      return refuse("{} is one component; bind the whole property, by getter and setter if the game has no such value");
    mask = detail::all_components(type);
  }
  values.notify_instance(target.index);
  return Bindable{&values.channels().make(target.index, field->property), mask};
}

}  // namespace

Target Targets::create(std::uint64_t user_value) {
  const Target target = system_.create();
  core_.events.user_values.set(target, user_value);
  return target;
}

bool Targets::destroy(Target target) {
  const detail::Core::Call call(core_);
  return system_.destroy(target);
}

bool Targets::is_alive(Target target) const { return system_.find(target) != nullptr; }

std::size_t Targets::count() const { return system_.live(); }

std::uint64_t Targets::user_value(Target target) const {
  return is_alive(target) ? core_.events.user_values.of(target) : 0;
}

bool Targets::set_user_value(Target target, std::uint64_t value) {
  if (!is_alive(target)) return false;
  core_.events.user_values.set(target, value);
  return true;
}

bool Targets::declare(Name property, PropertyType type, std::optional<Value> initial) {
  const auto refuse = [&](std::string_view message) {
    core_.events.error(Reason::bad_argument, property, {message});
    return false;
  };
  if (const PropertyRef* known = values_.properties().find(property)) {
    return known->value_type() == type || refuse("the property {} already has another type");
  }
  if (type > PropertyType::bool_) return refuse("the type given for {} is not one");
  if (const auto fault = detail::check_new_name(property.text(), detail::NameKind::property)) {
    core_.events.error(Reason::bad_argument, property, {"cannot declare {}: ", fault->message});
    return false;
  }
  detail::Numbers numbers = detail::default_of(type);
  if (initial) {
    const std::optional<detail::PartialValue> given = fit_argument(core_, {0, type}, property, *initial, {});
    if (!given) return false;
    detail::assign(numbers, given->numbers, given->mask);
  }
  values_.channels().declare(property.text(), type, detail::as_stored(type, numbers), true);
  return true;
}

bool Targets::bind_memory(Target target, Name property, PropertyType type, void* memory, OnWrite on_write) {
  if (!is_alive(target)) return false;
  if (memory == nullptr) {
    core_.events.error(Reason::bad_argument, property, {"{} cannot be bound to a null pointer"}, target);
    return false;
  }
  const std::optional<Bindable> found = find_bindable(core_, values_, target, property, type, on_write);
  if (!found) return false;
  const detail::Core::Call call(core_);
  if (on_write == OnWrite::shift && found->mask == detail::all_components(found->channel->type)) {
    values_.bind(target.index, *found->channel, static_cast<float*>(memory));
  } else {
    values_.bind(target.index, *found->channel,
                 {.memory = memory, .mask = found->mask, .sets_base = on_write == OnWrite::set});
  }
  return true;
}

bool Targets::bind_accessors(Target target, Name property, PropertyType type, std::function<void(void*)> getter,
                             std::function<void(const void*)> setter, OnWrite on_write) {
  if (!is_alive(target)) return false;
  const std::optional<Bindable> found = find_bindable(core_, values_, target, property, type, on_write);
  if (!found) return false;
  const detail::Core::Call call(core_);
  values_.bind(target.index, *found->channel,
               {.functions = core_.holdings.make<Functions>(Functions{std::move(getter), std::move(setter)}),
                .mask = found->mask,
                .sets_base = on_write == OnWrite::set});
  return true;
}

bool Targets::unbind(Target target, Name property) {
  const PropertyRef* field = is_alive(target) ? find_field(core_, values_.properties(), property, target) : nullptr;
  detail::Channel* channel = field != nullptr ? values_.channels().find(target.index, field->property) : nullptr;
  if (channel == nullptr || !channel->is_bound()) return false;
  const detail::Core::Call call(core_);
  values_.channels().unbind(target.index, *channel);
  return true;
}

bool Targets::read_values(Name property, PropertyType type, std::span<const Target> targets, void* values,
                          std::size_t size, std::size_t stride) const {
  const PropertyRef* field = typed_field(core_, values_, property, type, targets.size() == 1 ? targets[0] : Target{});
  if (field == nullptr) return false;
  if (size != targets.size()) {
    core_.events.error(Reason::bad_argument, property, {"reading {} needs as many values as targets"});
    return false;
  }
  auto* next = static_cast<std::byte*>(values);
  for (const Target target : targets) {
    if (is_alive(target)) {
      const detail::Numbers numbers = values_.get(target.index, field->property);
      detail::store(type, field->component == PropertyRef::all ? numbers : detail::Numbers{numbers[field->component]},
                    next);
    }
    next += stride;
  }
  return true;
}

bool Targets::set(Target target, Name property, const Value& value) {
  const PropertyRef* field = is_alive(target) ? find_field(core_, values_.properties(), property, target) : nullptr;
  const auto given = field != nullptr ? fit_argument(core_, *field, property, value, target) : std::nullopt;
  if (given) values_.set(target.index, field->property, *given);
  return given.has_value();
}

bool Targets::shift(Target target, Name property, const Value& amount) {
  const PropertyRef* field = is_alive(target) ? find_field(core_, values_.properties(), property, target) : nullptr;
  if (field == nullptr || !check_movable(core_, *field, property, target)) return false;
  const auto given = fit_argument(core_, *field, property, amount, target);
  if (given) values_.shift(target.index, field->property, given->numbers);
  return given.has_value();
}

bool Targets::set_time_scale(Target target, double scale) {
  if (!is_alive(target) || !check_time_scale(core_, scale, target)) return false;
  const detail::Core::Call call(core_);
  system_.set_time_scale(target.index, scale + 0.0);
  return true;
}

double Targets::time_scale(Target target) const { return is_alive(target) ? system_[target.index].time_scale : 0; }

}  // namespace kinecue
