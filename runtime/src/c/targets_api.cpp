// The C calls of targets and their properties.
#include <span>

#include "c/worlds.hpp"
#include "values/arguments.hpp"
#include "world/systems.hpp"

namespace kinecue::detail::c {
namespace {

// A `kinecue_type` is one more than its `PropertyType`, to leave 0 for none.
static_assert(PropertyType{KINECUE_TYPE_QUAT - 1} == PropertyType::quat &&
              PropertyType{KINECUE_TYPE_BOOL - 1} == PropertyType::bool_);
static_assert(std::is_same_v<glm::vec3, PackedVec3>,
              "C's arrays are packed: build kinecue_c without aligned glm types");

bool refuse_type(CWorld& own) { return own.refuse("kinecue_type", "has no such constant"); }

/// Calls `work` with the caller's memory, as a pointer to the C++ type that `type` stands for.
template <class Work>
bool with_memory(CWorld& own, kinecue_type type, void* memory, const Work& work) {
  switch (type) {
    case KINECUE_TYPE_FLOAT:
      return work(static_cast<float*>(memory));
    case KINECUE_TYPE_INT:
      return work(static_cast<std::int32_t*>(memory));
    case KINECUE_TYPE_VEC2:
      return work(static_cast<glm::vec2*>(memory));
    case KINECUE_TYPE_VEC3:
      return work(static_cast<glm::vec3*>(memory));
    case KINECUE_TYPE_VEC4:
    case KINECUE_TYPE_COLOR:
      return work(static_cast<glm::vec4*>(memory));
    case KINECUE_TYPE_QUAT:
      return work(static_cast<glm::quat*>(memory));
    case KINECUE_TYPE_BOOL:
      return work(static_cast<bool*>(memory));
    default:
      return refuse_type(own);
  }
}

/// Calls `work` with the world's targets and the caller's two arrays.
template <class Work>
bool with_arrays(kinecue_world world, kinecue_type type, const kinecue_target* targets, std::size_t count, void* values,
                 const Work& work) {
  static_assert(sizeof(Target) == sizeof(kinecue_target));
  return with_world(world, [&](CWorld& own) {
    if (count != 0 && (targets == nullptr || values == nullptr))
      return own.refuse("kinecue_targets", "has a NULL array");
    return with_memory(own, type, values, [&](auto* first) {
      return work(own.world().targets(), std::span(reinterpret_cast<const Target*>(targets), count),
                  std::span(first, count));
    });
  });
}

}  // namespace
}  // namespace kinecue::detail::c

using namespace kinecue;
using namespace kinecue::detail::c;

bool kinecue_property_declare(kinecue_world world, const char* property, kinecue_type type, kinecue_value initial) {
  return with_world(world, [&](CWorld& own) {
    if (type == KINECUE_TYPE_NONE || type > KINECUE_TYPE_BOOL) return refuse_type(own);
    return own.world().targets().declare(property, static_cast<PropertyType>(type - 1),
                                         initial.count != 0 ? std::optional(from_c(initial)) : std::nullopt);
  });
}

kinecue_type kinecue_property_type(kinecue_world world, const char* property) {
  return with_world(world, [&](CWorld& own) {
    const detail::PropertyRef* field = detail::Systems::of(own.world()).values.properties().find(property);
    return field != nullptr ? static_cast<kinecue_type>(field->value_type()) + 1 : kinecue_type{KINECUE_TYPE_NONE};
  });
}

kinecue_target kinecue_target_create(kinecue_world world, uint64_t user_value) {
  return with_targets(world, [&](Targets& all) { return to_c(all.create(user_value)); });
}

bool kinecue_target_destroy(kinecue_world world, kinecue_target target) {
  return with_targets(world, [&](Targets& all) { return all.destroy(from_c(target)); });
}

bool kinecue_target_is_alive(kinecue_world world, kinecue_target target) {
  return with_targets(world, [&](Targets& all) { return all.is_alive(from_c(target)); });
}

uint64_t kinecue_target_user_value(kinecue_world world, kinecue_target target) {
  return with_targets(world, [&](Targets& all) { return all.user_value(from_c(target)); });
}

bool kinecue_target_set_user_value(kinecue_world world, kinecue_target target, uint64_t value) {
  return with_targets(world, [&](Targets& all) { return all.set_user_value(from_c(target), value); });
}

bool kinecue_target_set_time_scale(kinecue_world world, kinecue_target target, double scale) {
  return with_targets(world, [&](Targets& all) { return all.set_time_scale(from_c(target), scale); });
}

double kinecue_target_time_scale(kinecue_world world, kinecue_target target) {
  return with_targets(world, [&](Targets& all) { return all.time_scale(from_c(target)); });
}

kinecue_value kinecue_target_get(kinecue_world world, kinecue_target target, const char* property) {
  return with_world(world, [&](CWorld& own) {
    detail::Systems& systems = detail::Systems::of(own.world());
    kinecue_value value{};
    if (!own.world().targets().is_alive(from_c(target))) return value;
    const detail::PropertyRef* field = find_field(systems.core, systems.values.properties(), property, from_c(target));
    if (field == nullptr) return value;
    const detail::Numbers shown = detail::as_stored(field->type, systems.values.get(target.index, field->property));
    value.count = static_cast<std::uint32_t>(detail::width_of(field->value_type()));
    std::copy_n(shown.begin() + (field->component == detail::PropertyRef::all ? 0 : field->component), value.count,
                value.numbers);
    return value;
  });
}

bool kinecue_target_set(kinecue_world world, kinecue_target target, const char* property, kinecue_value value) {
  return with_targets(world, [&](Targets& all) { return all.set(from_c(target), property, from_c(value)); });
}

bool kinecue_target_shift(kinecue_world world, kinecue_target target, const char* property, kinecue_value amount) {
  return with_targets(world, [&](Targets& all) { return all.shift(from_c(target), property, from_c(amount)); });
}

bool kinecue_target_bind(kinecue_world world, kinecue_target target, const char* property, kinecue_type type,
                         void* memory, kinecue_on_write on_write) {
  return with_world(world, [&](CWorld& own) {
    if (on_write > KINECUE_ON_WRITE_SET) return own.refuse("kinecue_on_write", "has no such constant");
    return with_memory(own, type, memory, [&](auto* typed) {
      return own.world().targets().bind(from_c(target), property, typed,
                                        on_write == KINECUE_ON_WRITE_SET ? OnWrite::set : OnWrite::shift);
    });
  });
}

bool kinecue_target_unbind(kinecue_world world, kinecue_target target, const char* property) {
  return with_targets(world, [&](Targets& all) { return all.unbind(from_c(target), property); });
}

size_t kinecue_targets_count(kinecue_world world) {
  return with_targets(world, [](Targets& all) { return all.count(); });
}

bool kinecue_targets_read(kinecue_world world, const char* property, kinecue_type type, const kinecue_target* targets,
                          size_t count, void* values) {
  return with_arrays(world, type, targets, count, values,
                     [&](Targets& all, auto handles, auto into) { return all.read(property, handles, into); });
}

bool kinecue_targets_write(kinecue_world world, const char* property, kinecue_type type, const kinecue_target* targets,
                           size_t count, const void* values) {
  const Name name = property;
  return with_arrays(world, type, targets, count, const_cast<void*>(values),
                     [&](Targets& all, auto handles, auto from) {
                       // Reading no targets checks the name and the type.
                       if (!all.read(name, handles.first(0), from.first(0))) return false;
                       bool are_all_set = true;
                       for (std::size_t at = 0; at < count; ++at) {
                         if (all.is_alive(handles[at]))
                           are_all_set = all.set(handles[at], name, from[at]) && are_all_set;
                       }
                       return are_all_set;
                     });
}
