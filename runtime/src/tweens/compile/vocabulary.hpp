// The names that a tween's expressions may use.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "expressions/vocabulary.hpp"
#include "tweens/compile/checker.hpp"
#include "tweens/compile/program.hpp"

namespace kinecue::detail {

/// The part that is the same for every tween.
class TweenSyntax : public expressions::Vocabulary {
 public:
  bool has_parameters() const final { return true; }
  expressions::Term chance() const final { return {static_cast<std::uint8_t>(TweenTerm::chance)}; }
  std::string_view describe_member(std::string_view /*object*/) const final { return "a property's name"; }
  std::span<const expressions::HostFunction> functions() const final { return {}; }
  expressions::Meaning resolve_call(const expressions::HostFunction& /*function*/, expressions::Excerpt name) final {
    return resolve_name(name);
  }
  std::string_view hint_for_symbol(std::string_view symbol) const final;

 protected:
  ~TweenSyntax() = default;
};

/// What the names of a tween stand for at one of its steps, as the actors and variables of a `Program`.
struct StepScope {
  const TweenDef* tween = nullptr;
  /// For each of its `params` and of its `roles`.
  std::span<const std::uint32_t> variables;
  std::span<const std::uint32_t> actors;
  std::uint32_t self = 0;
  /// `none` outside an `each`. A `spawn` with a `count` has an `index` too. `count` is the variable after that.
  std::uint32_t item = none;
  std::uint32_t index = none;

  /// The role of that name, or null.
  const RoleDef* find_role(std::string_view name) const;
  /// A role, or else `self` or `item`; `none` if there is no such thing here.
  std::uint32_t find_actor(std::string_view name) const;
};

/// The type that a parameter has in expressions.
expressions::Typed type_of_parameter(const ValueDef& initial);
expressions::Typed type_of_property(PropertyType type);
/// Why an expression cannot read a property of that name, if it cannot. `names` is the table's `scope`.
std::optional<expressions::UnknownName> fault_of_property(std::string_view name, const PropertyTable& properties,
                                                          const Scope& names, bool incomplete);

class TweenVocabulary final : public TweenSyntax {
 public:
  /// It adds the properties that are read to `readings`.
  TweenVocabulary(const TweenNames& names, const StepScope& scope, std::vector<Program::Reading>& readings)
      : names_(names), scope_(scope), readings_(readings) {}

  expressions::Meaning resolve_name(expressions::Excerpt name) override;
  bool defines(std::string_view name) const override;
  expressions::Meaning resolve_parameter(expressions::Excerpt name) override;
  expressions::Meaning resolve_member(expressions::Excerpt object, expressions::Excerpt member) override;

 private:
  const TweenNames& names_;
  const StepScope& scope_;
  std::vector<Program::Reading>& readings_;
};

}  // namespace kinecue::detail
