// From a table's bytes to its sheet and its header.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "loader/sources.hpp"
#include "loader/tables/table.hpp"

namespace kinecue::detail {

/// Reads the source's bytes in the format of the table's tree, and finds the header. If the table has a workbook
/// already, the bytes are not looked at. What is wrong with the file goes to `reading`, and what does not fit the
/// mapping to the decoder.
void open_table(Table& table, Sources::Source& source, Report& reading, Decoder& decoder);

}  // namespace kinecue::detail
