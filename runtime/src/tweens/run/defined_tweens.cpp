#include "tweens/run/defined_tweens.hpp"

#include <utility>

#include "defs/built_tween.hpp"

namespace kinecue::detail {

DefinedTweens::DefinedTweens(Core& core, Values& values, std::shared_ptr<const TweenTable> table)
    : core_(core), values_(values), table_(std::move(table)), built_(&core.memory), built_names_(&core.memory) {}

const Plan* DefinedTweens::find_built(std::uint64_t name_hash) const {
  const std::uint32_t index = built_names_.find(name_hash);
  return index == none || built_[index].plan->broken ? nullptr : built_[index].plan.get();
}

std::shared_ptr<const Plan> DefinedTweens::compile(const TweenDef& tween, Report& report) const {
  auto plan = std::allocate_shared<Plan>(std::pmr::polymorphic_allocator<>(&core_.memory), &core_.memory);
  table_->compile(tween, values_.properties(), values_.eases(), *plan, report);
  return plan;
}

void DefinedTweens::report_first_error(Name name, const Report& report) {
  const auto& problems = report.problems();
  const auto first = std::ranges::find_if(problems, is_error, &Problem::code);
  if (first == problems.end()) return;
  core_.events.error(first->code == Code::unknown_name ? Reason::unknown : Reason::bad_argument, name,
                     {"in the tween {}: ", first->message, first->hint.empty() ? "" : "; ", first->hint});
}

void DefinedTweens::keep(std::shared_ptr<const TweenDef> tween, std::shared_ptr<const Plan> plan) {
  Built built{std::move(tween), std::move(plan), Vector<std::byte>(&core_.memory)};
  Writer writer(built.bytes, false);
  write_tween(writer, *built.definition);
  built.bytes.resize(writer.written().size());

  const std::uint32_t known = built_names_.insert(built.plan->name.hash(), static_cast<std::uint32_t>(built_.size()));
  if (known == none) return built_.push_back(std::move(built));
  core_.events.retain(std::move(built_[known].definition));
  core_.events.retain(std::move(built_[known].plan));
  built_[known] = std::move(built);
}

bool DefinedTweens::define(std::shared_ptr<const TweenDef> tween) {
  const Name name = tween->name.text;
  Report report;
  if (table_->find(name) != nullptr) report.add(Code::duplicate_name, {}, "the library has a tween of that name");
  check_built_tween(*tween, report);
  std::shared_ptr<const Plan> plan = report.errors() == 0 ? compile(*tween, report) : nullptr;
  report_first_error(name, report);
  if (report.errors() > 0) return false;
  keep(std::move(tween), std::move(plan));
  return true;
}

void DefinedTweens::adopt(std::shared_ptr<const TweenDef> tween) {
  Report ignored;
  std::shared_ptr<const Plan> plan = compile(*tween, ignored);
  keep(std::move(tween), std::move(plan));
}

void DefinedTweens::reload(std::shared_ptr<const TweenTable> table) {
  table_ = std::move(table);
  for (Built& built : built_) {
    Report report;
    core_.events.retain(std::exchange(built.plan, compile(*built.definition, report)));
    report_first_error(built.plan->name, report);
  }
}

}  // namespace kinecue::detail
