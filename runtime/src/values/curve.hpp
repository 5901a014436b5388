// An ease of any kind, ready to evaluate; and a project's named eases.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/holdings.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "defs/definitions.hpp"
#include "defs/scope.hpp"

namespace kinecue::detail {

/// The eases that the game supplies in code.
class HostEases {
 public:
  using Function = std::function<float(float)>;

  explicit HostEases(std::pmr::memory_resource* memory) : functions_(memory), names_(memory) {}

  void define(Name name, Held<Function> function);
  bool contains(std::uint64_t name) const { return names_.find(name) != none; }
  /// Linear where the ease is missing or its result is not finite.
  double evaluate(std::uint64_t name, double u) const;

 private:
  Vector<Held<Function>> functions_;
  NameMap names_;
};

/// An ease with its name resolved.
struct Curve {
  /// One of Penner's 31 eases; a family of eases that takes arguments; or a function of the game's.
  enum class Kind : std::uint8_t { penner, family, host };

  Kind kind = Kind::penner;
  Ease ease = Ease::linear;
  EaseFamily family = EaseFamily::power;
  EaseSide side = EaseSide::in;
  /// A family's arguments, and what can be worked out from them ahead.
  std::array<double, 4> numbers{};
  /// These two are borrowed from the definition.
  std::span<const double> points;
  Name host;

  /// For `u` in 0..1. Ints use doubles, and all else floats.
  float at(float u, const HostEases& host_eases) const;
  double at(double u, const HostEases& host_eases) const;
  bool starts_at_zero() const;
  /// Equal for curves that give the same values.
  std::uint64_t hash() const;
};

Curve make_curve(Ease ease);
/// The arguments must have passed `check_ease_arguments`.
Curve make_curve(const EaseForm& form, std::span<const double> arguments);

class EaseTable {
 public:
  EaseTable(const Definitions& definitions, Report& report);

  /// Reports an unknown name or bad arguments. `host` has further names, for a tween built in code.
  std::optional<Curve> resolve(const EaseDef& written, const HostEases* host, Report& report) const;

 private:
  Scope names_;
  /// Empty for an ease whose definition has an error.
  std::vector<std::optional<Curve>> curves_;
};

}  // namespace kinecue::detail
