// The checks of a tween's values and expressions: their types, and what they ask of its parameters.
#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/vectors.hpp"
#include "tweens/compile/checker.hpp"
#include "tweens/compile/vocabulary.hpp"

namespace kinecue::detail {

/// It adds what it checks to the hash, and fills in the summary's `uses` and `is_worked_out`.
class ValueChecker {
 public:
  using Uses = std::span<const TweenSummary::Use>;

  ValueChecker(const TweenDef& tween, const TweenNames& names, TweenSummary& summary, ContentHash& hash,
               Report& report);

  /// The caller sets its `item` and `index` as it enters and leaves steps. Only whether they are `none` counts.
  StepScope scope;

  void check(const ValueDef& value, Uses uses);
  /// `field` is null if the property is unknown.
  void check(const ValueDef& value, const PropertyRef* field, std::string_view property);
  /// For a value that is no property's, such as an `offset`.
  void check(const ValueDef& value, PropertyType type, std::string_view key);
  /// Returns the type of its result. An empty expression is one that was left out.
  expressions::Typed check(const Word& expression, expressions::Type wanted);

  /// Returns whether it is worked out.
  template <class Constant>
  bool check_option(const Computed<Constant>& option, std::string_view key) {
    if (!option.formula) return false;
    hash_.add(key);
    if constexpr (std::is_same_v<Constant, Vec3>) {
      check(*option.formula, PropertyType::vec3, key);
    } else {
      check(option.formula->expressions[0], expressions::Type::number);
    }
    return true;
  }

  /// Once all the steps have been checked.
  void check_defaults();
  /// How many instructions the expressions so far have.
  std::size_t code_size() const { return code_.size(); }

 private:
  void add_to_hash(const ValueDef& value);
  void add_use(std::uint32_t parameter, const TweenSummary::Use& use);

  const TweenDef& tween_;
  const TweenNames& names_;
  TweenSummary& summary_;
  ContentHash& hash_;
  Report& report_;
  Scope parameters_;
  /// 0, 1, 2 and so on: here each parameter is its own variable, and each role its own actor.
  std::vector<std::uint32_t> numbers_;
  expressions::ExpressionCode code_;
};

}  // namespace kinecue::detail
