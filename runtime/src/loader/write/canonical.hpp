// Definitions written out again, with one form for each value.
#pragma once

#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "defs/definitions.hpp"

namespace kinecue::detail {

/// The project as one file. Definitions are sorted by name, and fields at their defaults are left out.
nlohmann::ordered_json canonical_project(const Definitions& definitions);

nlohmann::ordered_json canonical_cell(const CellValue& value);

/// An integer if it is whole, since 2 and 2.0 are the same data.
nlohmann::ordered_json canonical_number(double number);

/// The default of each of the table's fields, in order; null where there is none.
template <class Table>
const std::vector<nlohmann::ordered_json>& defaults_of();

}  // namespace kinecue::detail
