// Follows each constant of a project to the properties that it reaches, and warns of those that look misread.
#pragma once

#include "core/report.hpp"
#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {

/// It is a pass of its own over the data, so that tweens built in code and playbacks never pay for it.
void warn_of_suspicious_values(const Definitions& definitions, const Catalog& catalog, const PropertyTable& properties,
                               Report& report);

}  // namespace kinecue::detail
