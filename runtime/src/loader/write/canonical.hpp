// Definitions written out again, with one form for each value.
#pragma once

#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "defs/definitions.hpp"

namespace kinecue::detail {

/// The project as one file. Definitions are sorted by name, and fields at their defaults are left out.
nlohmann::ordered_json canonical_project(const Definitions& definitions);

/// One definition, as it stands in that file.
nlohmann::ordered_json canonical_definition(const TweenDef& tween);
nlohmann::ordered_json canonical_definition(const EffectDef& row);
nlohmann::ordered_json canonical_definition(const MachineDef& machine);
nlohmann::ordered_json canonical_definition(const PropertyDef& property);
nlohmann::ordered_json canonical_definition(const NamedEaseDef& ease);
nlohmann::ordered_json canonical_definition(const GroupDef& group);
nlohmann::ordered_json canonical_definition(const ResTypeDef& res_type);
nlohmann::ordered_json canonical_definition(const ColumnDef& column);

/// One step, with an empty list in place of the steps within it.
nlohmann::ordered_json canonical_step(const StepDef& step);

nlohmann::ordered_json canonical_cell(const CellValue& value);

/// An integer if it is whole, since 2 and 2.0 are the same data.
nlohmann::ordered_json canonical_number(double number);

/// The default of each of the table's fields, in order; null where there is none.
template <class Table>
const std::vector<nlohmann::ordered_json>& defaults_of();

}  // namespace kinecue::detail
