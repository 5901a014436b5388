// The characters of an XML part, which pugixml does not check.
#pragma once

#include "loader/workbook/archive.hpp"

namespace kinecue::detail::xlsx {

/// Turns UTF-16 into UTF-8. Throws a `Fault` unless all the text that can be parsed from it is UTF-8 with no NUL.
void normalise_xml_text(Part& part);

}  // namespace kinecue::detail::xlsx
