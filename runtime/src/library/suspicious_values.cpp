#include "library/suspicious_values.hpp"

#include <cstdint>
#include <list>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "core/number_text.hpp"
#include "library/misread_values.hpp"

namespace kinecue::detail {
namespace {

class ValueTracer {
 public:
  ValueTracer(const Definitions& definitions, const Catalog& catalog, const PropertyTable& properties, Report& report)
      : definitions_(definitions), catalog_(catalog), properties_(properties), report_(report) {}

  void run() {
    for (const PropertyDef& property : definitions_.properties) {
      if (property.type != PropertyType::color || !property.default_value) continue;
      warn_if_misread(*property.default_value, usage_of({0, property.type}, StepKind::set), report_);
    }
    for (std::uint32_t tween = 0; tween < definitions_.tweens.size(); ++tween) {
      for (const ParameterDef& parameter : definitions_.tweens[tween].params) {
        parameters_[{tween, parameter.name.text}].constants.push_back(&parameter.value);
      }
      trace(tween, definitions_.tweens[tween].step);
    }
    for (const MachineDef& machine : definitions_.machines) {
      trace(machine.root);
      for (const TransitionDef& row : machine.transitions) trace(row.actions);
    }
    pass_usage_outwards();
    for (const auto& [key, parameter] : parameters_) {
      for (const ValueDef* constant : parameter.constants) warn_if_misread(*constant, parameter.usage, report_);
    }
  }

 private:
  struct TracedParameter {
    Usage usage = 0;
    /// Its default, and the constants that a `with` gives it.
    std::vector<const ValueDef*> constants;
    /// The parameters of other tweens that a `with` gives it.
    std::vector<TracedParameter*> sources;
  };

  void trace(std::uint32_t tween, const StepDef& step) {
    for (const StepDef& child : step.children) trace(tween, child);
    for (const std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
      for (const TrackDef& track : *tracks) trace(tween, step, track);
    }
    const std::uint32_t started = step.with.empty() ? none : tween_started_by(step);
    if (started == none) return;
    for (const ParameterDef& given : step.with) {
      TracedParameter& parameter = parameters_[{started, given.name.text}];
      if (given.value.form == ValueDef::Form::parameter) {
        parameter.sources.push_back(&parameters_[{tween, given.value.parameter}]);
      } else {
        parameter.constants.push_back(&given.value);
      }
    }
  }

  void trace(std::uint32_t tween, const StepDef& step, const TrackDef& track) {
    const PropertyRef* field = properties_.find(track.property.text);
    // The value of a track that follows is an offset, as a punch's is.
    const Usage usage = field != nullptr ? usage_of(*field, track.follow.empty() ? step.kind : StepKind::punch) : 0;
    if (usage == 0) return;
    use(tween, track.value, usage);
    for (const std::vector<ValueDef>* points : {&step.bezier, &step.through}) {
      for (const ValueDef& point : *points) use(tween, point, usage);
    }
  }

  void use(std::uint32_t tween, const ValueDef& value, Usage usage) {
    if (value.form != ValueDef::Form::parameter) return warn_if_misread(value, usage, report_);
    parameters_[{tween, value.parameter}].usage |= usage;
  }

  /// Of a step or an action.
  template <class Def>
  std::uint32_t tween_started_by(const Def& def) const {
    using Kind = decltype(def.kind);
    if (def.kind == Kind::play) return catalog_.tweens.find(def.name.text);
    const std::uint32_t row = def.kind == Kind::spawn ? catalog_.effects.find(def.name.text) : none;
    return row != none ? catalog_.tweens.find(definitions_.effects[row].tween.text) : none;
  }

  void trace(const StateDef& state) {
    for (const StateDef& child : state.states) trace(child);
    for (const std::vector<ActionDef>* actions : {&state.enter, &state.exit, &state.play, &state.spawn})
      trace(*actions);
  }

  void trace(const std::vector<ActionDef>& actions) {
    for (const ActionDef& action : actions) {
      trace(action.then);
      trace(action.otherwise);
      const std::uint32_t tween = tween_started_by(action);
      if (tween == none) continue;
      for (const AssignmentDef& given : action.values) {
        const ValueDef* constant = given.value ? &*given.value : number_in(given.expression);
        if (constant != nullptr) parameters_[{tween, given.name.text}].constants.push_back(constant);
      }
    }
  }

  /// A machine keeps a bare number as an expression. Null for any other expression.
  const ValueDef* number_in(const Word& expression) {
    const LeadingNumber number = read_leading_number(expression.text);
    if (!number.fits || number.length != expression.text.size()) return nullptr;
    return &numbers_.emplace_back(ValueDef{ValueDef::Form::number, number.value, {}, expression.place});
  }

  /// Gives each parameter the uses of those that it is passed on to. A chain of them may be long, or a circle.
  void pass_usage_outwards() {
    std::vector<const TracedParameter*> changed;
    for (const auto& [key, parameter] : parameters_) changed.push_back(&parameter);
    while (!changed.empty()) {
      const TracedParameter& inner = *changed.back();
      changed.pop_back();
      for (TracedParameter* outer : inner.sources) {
        if ((inner.usage & ~outer->usage) == 0) continue;
        outer->usage |= inner.usage;
        changed.push_back(outer);
      }
    }
  }

  const Definitions& definitions_;
  const Catalog& catalog_;
  const PropertyTable& properties_;
  Report& report_;
  /// By tween and name.
  std::map<std::pair<std::uint32_t, std::string_view>, TracedParameter> parameters_;
  std::list<ValueDef> numbers_;
};

}  // namespace

void warn_of_suspicious_values(const Definitions& definitions, const Catalog& catalog, const PropertyTable& properties,
                               Report& report) {
  ValueTracer(definitions, catalog, properties, report).run();
}

}  // namespace kinecue::detail
