// Targets: the things that tweens move, machines run on and effects attach to.
//
// Every target has every property: `position`, `rotation` (Euler degrees), `orientation`, `scale`, `color`, `opacity`,
// and those that the data or `declare` adds. `position.x`, `color.a` and `angle` name one component.
//
// A call with a stale handle does nothing and returns false or zero. So does a call with an unknown name or a bad
// argument, which also reports an `error` event.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "kinecue/export.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "kinecue/value.hpp"

namespace kinecue {

namespace detail {
class TargetSystem;
class Values;
class Core;
struct Systems;
}  // namespace detail

/// The C++ types of properties.
template <class T>
concept PropertyValue = std::same_as<T, float> || std::same_as<T, std::int32_t> || std::same_as<T, glm::vec2> ||
    std::same_as<T, glm::vec3> || std::same_as<T, glm::vec4> || std::same_as<T, glm::quat> || std::same_as<T, bool>;

/// What it means when the game changes a bound value. Either way, a step that is moving the base wins at its next
/// sample.
enum class OnWrite : std::uint8_t {
  /// The difference is added to the base, as by `Targets::shift`. For code that moves on from the value it finds.
  shift,
  /// The new value is the base. For code that copies a value in, such as a physics body's position. Offsets stay on
  /// top of it, and so does a finished `by` until its playback ends. A component that still holds what the world last
  /// wrote counts as not written.
  set,
};

class KINECUE_API Targets {
 public:
  Targets(const Targets&) = delete;
  Targets& operator=(const Targets&) = delete;

  /// `user_value` is the game's to use, such as for an entity's id. It is saved, but is no part of the state hash.
  Target create(std::uint64_t user_value = 0);
  /// Unbinds it, stops its machines, then its playbacks, then orphans its effects.
  bool destroy(Target target);
  bool is_alive(Target target) const;
  /// The live targets, the instances of effects among them.
  std::size_t count() const;

  std::uint64_t user_value(Target target) const;
  bool set_user_value(Target target, std::uint64_t value);

  /// Adds a property, as `properties:` does in data. Declaring it again with the same type changes nothing.
  bool declare(Name property, PropertyType type, std::optional<Value> initial = std::nullopt);

  /// From now on the property lives at `memory`, and starts from the value that is there. The memory must stay put
  /// until `unbind`, the target's end or the world's. The game may change it between calls: that moves the base, as
  /// `on_write` says. For 2D, `position` and `scale` also take a `glm::vec2`, and `angle` takes a float; the world
  /// keeps the other components. A property has one binding, and a new one replaces it.
  template <PropertyValue T>
  bool bind(Target target, Name property, T* memory, OnWrite on_write = OnWrite::shift) {
    return bind_memory(target, property, type_of<T>(), memory, on_write);
  }

  /// The same through `T getter()` and `setter(T)`, which must not change the world.
  template <std::invocable Getter, class Setter, PropertyValue T = std::remove_cvref_t<std::invoke_result_t<Getter>>>
  bool bind(Target target, Name property, Getter getter, Setter setter, OnWrite on_write = OnWrite::shift) {
    return bind_accessors(
        target, property, type_of<T>(),
        [get = std::move(getter)](void* value) mutable { *static_cast<T*>(value) = get(); },
        [set = std::move(setter)](const void* value) mutable { set(*static_cast<const T*>(value)); }, on_write);
  }

  /// The world keeps the property again, from its present value. False if it was not bound.
  bool unbind(Target target, Name property);

  /// What the property shows now, bound or not; in a callback, at that callback's tick.
  template <PropertyValue T>
  T get(Target target, Name property) const {
    T value{};
    read_values(property, type_of<T>(), {&target, 1}, &value, 1, sizeof(T));
    return value;
  }

  /// `get` for many targets at once, for components that move in memory. `values` must be as long as `targets`; the
  /// value for a stale handle is left as it is. Name the type: `read<glm::vec3>("position", targets, positions)`.
  template <PropertyValue T>
  bool read(Name property, std::span<const Target> targets, std::span<T> values) const {
    return read_values(property, type_of<T>(), targets, values.data(), values.size(), sizeof(T));
  }

  /// Replaces the base. Offsets stay on top of it, and a step that is moving the base wins at its next sample.
  bool set(Target target, Name property, const Value& value);

  /// Adds to the base: a shake or a `by` rides on it. A quat turns about its own axes.
  bool shift(Target target, Name property, const Value& amount);

  /// From 0 to 1,000. It scales the target's playbacks, machines and attached effects, but for `unscaled` ones.
  bool set_time_scale(Target target, double scale);
  double time_scale(Target target) const;

 private:
  friend struct detail::Systems;

  Targets(detail::Core& core, detail::TargetSystem& system, detail::Values& values)
      : core_(core), system_(system), values_(values) {}

  template <class T>
  static constexpr PropertyType type_of() {
    if (std::is_same_v<T, float>) return PropertyType::float_;
    if (std::is_same_v<T, std::int32_t>) return PropertyType::int_;
    if (std::is_same_v<T, bool>) return PropertyType::bool_;
    if (std::is_same_v<T, glm::vec2>) return PropertyType::vec2;
    if (std::is_same_v<T, glm::vec3>) return PropertyType::vec3;
    return std::is_same_v<T, glm::quat> ? PropertyType::quat : PropertyType::vec4;
  }

  bool bind_memory(Target target, Name property, PropertyType type, void* memory, OnWrite on_write);
  bool bind_accessors(Target target, Name property, PropertyType type, std::function<void(void*)> getter,
                      std::function<void(const void*)> setter, OnWrite on_write);
  bool read_values(Name property, PropertyType type, std::span<const Target> targets, void* values, std::size_t size,
                   std::size_t stride) const;

  detail::Core& core_;
  detail::TargetSystem& system_;
  detail::Values& values_;
};

}  // namespace kinecue
