#include "tweens/run/defined_tweens.hpp"

#include <utility>

#include "defs/built_tween.hpp"
#include "defs/stored_tween.hpp"

namespace kinecue::detail {

DefinedTweens::DefinedTweens(Core& core, Values& values, std::shared_ptr<const TweenTable> table)
    : core_(core),
      values_(values),
      table_(std::move(table)),
      named_(&core.memory),
      unnamed_(&core.memory),
      eases_(core.memory),
      ease_numbers_(&core.memory) {}

const Plan* DefinedTweens::find_built(std::uint64_t name_hash) const {
  const Built* built = is_unnamed(name_hash) ? unnamed_.find(name_hash) : named_.find(name_hash);
  return built == nullptr || built->plan->broken ? nullptr : built->plan.get();
}

const NamedEase* DefinedTweens::find_ease(Name name) {
  if (const std::uint32_t known = ease_numbers_.find(name.hash()); known != none) return &eases_[known];
  const EaseDef* written = table_->find_ease(name);
  const bool is_plain =
      find_built_in_ease(name.text()) || values_.eases().contains(name.hash()) || table_->lists_host_ease(name);
  if (written == nullptr && !is_plain) return nullptr;
  const NamedEase* ease =
      written != nullptr ? eases_.keep(written->name.text, written->arguments) : eases_.keep(name.to_string(), {});
  ease_numbers_.insert(name.hash(), ease->number);
  return ease;
}

Held<const Plan> DefinedTweens::compile(const TweenDef& tween, Report& report) const {
  const Held<Plan> plan = core_.holdings.make<Plan>(&core_.holdings.memory);
  table_->compile(tween, values_.properties(), values_.eases(), *plan, report);
  // A tape would cost more to record than its one playback would save.
  plan->is_always_interpreted |= tween.name.empty();
  return plan;
}

void DefinedTweens::report_first_error(Name name, const Report& report) {
  const auto& problems = report.problems();
  const auto first = std::ranges::find_if(problems, is_error, &Problem::code);
  if (first == problems.end()) return;
  core_.events.error(first->code == Code::unknown_name ? Reason::unknown : Reason::bad_argument, name,
                     {name.empty() ? "in a tween without a name: " : "in the tween {}: ", first->message,
                      first->hint.empty() ? "" : "; ", first->hint});
}

void DefinedTweens::retire(Built& built) {
  core_.events.retain(std::exchange(built.definition, {}));
  core_.events.retain(std::exchange(built.plan, {}));
}

void DefinedTweens::keep(std::uint64_t key, std::shared_ptr<const TweenDef> tween, Held<const Plan> plan) {
  Shelf& shelf = tween->name.empty() ? unnamed_ : named_;
  Built built{key, core_.holdings.share(std::move(tween)), std::move(plan), Vector<std::byte>(&core_.memory)};
  Writer writer(built.bytes, false);
  write_tween(writer, *built.definition);
  built.bytes.resize(writer.written().size());

  const std::uint32_t known = shelf.numbers.insert(key, size_of(shelf.all));
  if (known == none) return shelf.all.push_back(std::move(built));
  retire(shelf.all[known]);
  shelf.all[known] = std::move(built);
}

bool DefinedTweens::define(std::uint64_t key, std::shared_ptr<const TweenDef> tween) {
  const Name name = tween->name.text;
  Report report;
  if (table_->find(name) != nullptr) report.add(Code::duplicate_name, {}, "the library has a tween of that name");
  check_built_tween(*tween, key == name.hash(), report);
  Held<const Plan> plan = report.errors() == 0 ? compile(*tween, report) : Held<const Plan>();
  report_first_error(name, report);
  if (report.errors() > 0) return false;
  keep(key, std::move(tween), std::move(plan));
  return true;
}

void DefinedTweens::remove(std::uint64_t key) {
  Shelf& shelf = is_unnamed(key) ? unnamed_ : named_;
  const std::uint32_t index = shelf.numbers.find(key);
  retire(shelf.all[index]);
  shelf.numbers.erase(key);
  if (index + 1 < shelf.all.size()) {
    shelf.all[index] = std::move(shelf.all.back());
    shelf.numbers.erase(shelf.all[index].key);
    shelf.numbers.insert(shelf.all[index].key, index);
  }
  shelf.all.pop_back();
}

void DefinedTweens::adopt(std::uint64_t key, std::shared_ptr<const TweenDef> tween) {
  Report ignored;
  Held<const Plan> plan = compile(*tween, ignored);
  keep(key, std::move(tween), std::move(plan));
}

void DefinedTweens::reload(std::shared_ptr<const TweenTable> table) {
  table_ = std::move(table);
  ease_numbers_.clear();
  for (Shelf* shelf : {&named_, &unnamed_}) {
    for (Built& built : shelf->all) {
      Report report;
      core_.events.retain(std::exchange(built.plan, compile(*built.definition, report)));
      report_first_error(built.plan->name, report);
    }
  }
}

}  // namespace kinecue::detail
