// From a project's files to its definitions.
#pragma once

#include <deque>

#include "defs/definitions.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/project/project_files.hpp"

namespace kinecue::detail {

/// Decodes the files in order, with their tables, `extends` and patches. A scanned file that holds neither sections nor
/// an effect table is passed over. The decoder must keep its text in the definitions, which then borrow nothing else.
void decode(std::deque<ProjectFile>& files, Decoder& decoder, Definitions& definitions);

}  // namespace kinecue::detail
