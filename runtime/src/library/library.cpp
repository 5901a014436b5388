#include "kinecue/library.hpp"

#include <utility>

#include "library/link.hpp"
#include "library/stage_checks.hpp"
#include "library/suspicious_values.hpp"
#include "library/tables.hpp"

namespace kinecue {
namespace detail {

Tables::Tables(std::shared_ptr<const Definitions> linked, Report& report)
    : definitions(std::move(linked)),
      catalog(*definitions, report),
      properties(*definitions, report),
      eases(*definitions, report),
      tweens(*definitions, catalog, properties, eases, report),
      effects(*definitions, catalog, tweens, report),
      charts(*definitions, catalog, properties, tweens, report) {
  warn_of_suspicious_values(*definitions, catalog, properties, report);
  check_stages(*this, report);
}

std::shared_ptr<const Library> link(std::shared_ptr<const Definitions> definitions, Report& report) {
  std::shared_ptr<const Library> library = link_despite_errors(std::move(definitions), report);
  return report.errors() == 0 ? library : nullptr;
}

std::shared_ptr<const Library> link_despite_errors(std::shared_ptr<const Definitions> definitions, Report& report) {
  return Tables::publish(std::make_unique<const Tables>(std::move(definitions), report));
}

const Definitions& definitions_of(const Library& library) { return *Tables::of(library).definitions; }

}  // namespace detail

Library::Library(std::unique_ptr<const detail::Tables> tables) : tables_(std::move(tables)) {}

Library::~Library() = default;

std::vector<std::string_view> Library::tweens() const {
  std::vector<std::string_view> names;
  for (const detail::TweenDef& tween : tables_->definitions->tweens) names.emplace_back(tween.name.text);
  return names;
}

std::vector<std::string_view> Library::machines() const {
  std::vector<std::string_view> names;
  for (const detail::MachineDef& machine : tables_->definitions->machines) names.emplace_back(machine.root.name.text);
  return names;
}

std::vector<EffectRow> Library::effects() const {
  std::vector<EffectRow> rows;
  for (std::uint32_t row = 0; row < tables_->effects.size(); ++row) rows.push_back(tables_->effects.row_at(row));
  return rows;
}

std::optional<EffectRow> Library::effect(Name id) const { return tables_->effects.row(id); }

}  // namespace kinecue
