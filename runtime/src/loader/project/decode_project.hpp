// From a project's files to its definitions.
#pragma once

#include <array>
#include <deque>
#include <memory>

#include "defs/definitions.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/project/decode_rows.hpp"
#include "loader/project/project_files.hpp"

namespace kinecue::detail {

/// The rows of earlier calls with the same files: one decoded when no names were lost, and one when some were. A file
/// that is being typed goes back and forth between the two.
using KeptRows = std::array<std::unique_ptr<DecodedRows>, 2>;

/// Decodes the files in order, with their tables, `extends` and patches. A scanned file that holds neither sections nor
/// an effect table is passed over. The decoder must keep its text in the definitions, which then borrow nothing else.
/// Without `kept`, the files can be decoded only once.
void decode(std::deque<ProjectFile>& files, Decoder& decoder, Definitions& definitions, KeptRows* kept);

}  // namespace kinecue::detail
