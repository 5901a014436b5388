#include "tweens/compile/tween_table.hpp"

#include <algorithm>
#include <string>

#include "tweens/compile/idle_options.hpp"
#include "tweens/compile/program_writer.hpp"

namespace kinecue::detail {
namespace {

// Inlining can multiply a small project; this keeps its memory within a few hundred megabytes.
constexpr std::uint64_t most_inlined_items = 2'000'000;

/// A `play`, or a `spawn` of an effect that has a tween.
struct Reference {
  std::uint32_t tween;
  const StepDef* step;
  /// For a message.
  const char* verb;
};

/// Walks the references between tweens depth first, without recursion, since a chain of them may be very long.
class ReferenceWalk {
 public:
  ReferenceWalk(const Definitions& definitions, const Catalog& catalog, Report& report)
      : definitions_(definitions), catalog_(catalog), report_(report), states_(definitions.tweens.size()) {}

  /// The tweens, each after those it leads to. Reports the cycles.
  std::vector<std::uint32_t> order() {
    for (std::uint32_t root = 0; root < states_.size(); ++root) {
      if (states_[root] == State::unseen) enter(root);
      while (!path_.empty()) follow_next();
    }
    return std::move(order_);
  }

 private:
  enum class State : std::uint8_t { unseen, on_path, in_cycle, done };

  struct Visit {
    std::uint32_t tween;
    std::vector<Reference> references;
    std::size_t next = 0;
  };

  void collect(const StepDef& step, std::vector<Reference>& references) const {
    for (const StepDef& child : step.children) collect(child, references);
    const Reference reference = reference_of(step);
    if (reference.tween != none) references.push_back(reference);
  }

  /// Its `tween` is `none` if the step starts no tween.
  Reference reference_of(const StepDef& step) const {
    switch (step.kind) {
      case StepKind::play:
        return {catalog_.tweens.find(step.name.text), &step, " plays "};
      case StepKind::spawn: {
        const std::uint32_t row = catalog_.effects.find(step.name.text);
        return {row != none ? catalog_.tweens.find(definitions_.effects[row].tween.text) : none, &step, " spawns "};
      }
      case StepKind::to:
      case StepKind::by:
      case StepKind::set:
      case StepKind::punch:
      case StepKind::shake:
      case StepKind::wait:
      case StepKind::emit:
      case StepKind::sequence:
      case StepKind::parallel:
      case StepKind::call:
      case StepKind::frames:
      case StepKind::each:
        break;
    }
    return {none, &step, ""};
  }

  void enter(std::uint32_t tween) {
    states_[tween] = State::on_path;
    path_.push_back({tween, {}});
    collect(definitions_.tweens[tween].step, path_.back().references);
  }

  void follow_next() {
    Visit& visit = path_.back();
    if (visit.next == visit.references.size()) {
      states_[visit.tween] = State::done;
      order_.push_back(visit.tween);
      path_.pop_back();
      return;
    }
    const Reference reference = visit.references[visit.next++];
    if (states_[reference.tween] == State::unseen) return enter(reference.tween);
    if (states_[reference.tween] == State::on_path) report_cycle(reference);
  }

  void report_cycle(const Reference& closing) {
    constexpr std::size_t most_shown = 8;
    std::size_t first = path_.size();
    do {
      states_[path_[--first].tween] = State::in_cycle;
    } while (path_[first].tween != closing.tween);

    const std::string name = quote(definitions_.tweens[closing.tween].name.text);
    Problem& problem = report_.add(Code::cycle, closing.step->name.place, "the tween " + name + " leads back to itself",
                                   "to play something again, use 'repeat'");
    for (std::size_t at = first; at + 1 < path_.size() && at < first + most_shown; ++at) {
      const Reference& reference = path_[at].references[path_[at].next - 1];
      const Word& named = reference.step->name;
      problem.related.push_back(
          {named.place, quote(definitions_.tweens[path_[at].tween].name.text) + reference.verb + quote(named.text)});
    }
  }

  const Definitions& definitions_;
  const Catalog& catalog_;
  Report& report_;
  std::vector<State> states_;
  std::vector<Visit> path_;
  std::vector<std::uint32_t> order_;
};

std::uint64_t written_items(const StepDef& step) {
  std::uint64_t stored_items = 1 + step.tracks.size() + step.from.size() + step.bezier.size() + step.through.size();
  for (const StepDef& child : step.children) stored_items += written_items(child);
  return stored_items;
}

}  // namespace

TweenTable::TweenTable(const Definitions& definitions, const Catalog& catalog, const PropertyTable& properties,
                       const EaseTable& eases, Report& report)
    : definitions_(definitions), catalog_(catalog), eases_(eases), summaries_(definitions.tweens.size()) {
  const Scope property_names = properties.scope(definitions.incomplete);
  const TweenNames names{definitions, catalog, properties, property_names, eases, nullptr, summaries_};

  std::uint64_t inlined = 0;
  for (const std::uint32_t index : ReferenceWalk(definitions, catalog, report).order()) {
    const TweenDef& tween = definitions.tweens[index];
    summaries_[index] = check_tween(tween, names, report);
    if (summaries_[index].broken || inlined > most_inlined_items) continue;
    warn_of_idle_options(tween, report);
    inlined += summaries_[index].extent.stored_items - written_items(tween.step);
    if (inlined > most_inlined_items) {
      report.add(Code::limit, tween.name.place,
                 "the steps and values that 'play' copies into this project's tweens pass the limit of 2,000,000 here");
    }
  }

  names_.reserve(summaries_.size());
  for (std::uint32_t index = 0; index < summaries_.size(); ++index) {
    summaries_[index].broken = summaries_[index].broken || inlined > most_inlined_items;
    make_plan(definitions.tweens[index], summaries_[index], names, plans_.emplace_back(&memory_), report);
    names_.insert(plans_.back().name.hash(), index);
  }
  for (const EffectDef& row : definitions.effects) {
    const std::uint32_t tween = row.tween.empty() ? none : names_.find(Name(row.tween.text).hash());
    if (tween != none) plans_[tween].is_of_a_row = true;
  }
}

std::unique_ptr<const Program> TweenTable::program_of(const TweenDef& tween, const Plan& plan,
                                                      const PropertyTable& properties) const {
  const Scope property_names = properties.scope(false);
  Plan copy(std::pmr::get_default_resource());
  copy.roles.assign(plan.roles.begin(), plan.roles.end());
  copy.is_worked_out = plan.is_worked_out;
  return write_program(tween, {definitions_, catalog_, properties, property_names, eases_, nullptr, summaries_}, copy);
}

const EaseDef* TweenTable::find_ease(Name name) const {
  const auto found =
      std::ranges::find_if(definitions_.eases, [&](const NamedEaseDef& ease) { return Name(ease.name.text) == name; });
  return found != definitions_.eases.end() ? &found->ease : nullptr;
}

bool TweenTable::lists_host_ease(Name name) const {
  return std::ranges::any_of(definitions_.host_eases, [&](const Word& listed) { return Name(listed.text) == name; });
}

void TweenTable::check_parameter(std::uint32_t index, WordView name, const ValueDef& value, Report& report) const {
  const std::uint32_t parameter = resolve_parameter(definitions_.tweens[index], name, report);
  if (parameter != none) check_uses(summaries_[index].uses[parameter], value, report);
}

void TweenTable::compile(const TweenDef& tween, const PropertyTable& properties, const HostEases& host_eases,
                         Plan& plan, Report& report) const {
  const Scope property_names = properties.scope(false);
  const TweenNames names{definitions_, catalog_, properties, property_names, eases_, &host_eases, summaries_};
  make_plan(tween, check_tween(tween, names, report), names, plan, report);
}

}  // namespace kinecue::detail
