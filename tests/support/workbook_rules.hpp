// What must hold of any reading of a workbook, whatever the bytes.
#pragma once

#include <string_view>

namespace kinecue::test {

/// Reads every sheet, and gives the first rule that is broken, or nothing.
std::string_view broken_workbook_rule(std::string_view bytes);

}  // namespace kinecue::test
