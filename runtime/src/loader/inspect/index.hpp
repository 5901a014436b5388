// The names of a project, as symbols with lines and columns.
#pragma once

#include "kinecue/inspect.hpp"
#include "loader/loading.hpp"

namespace kinecue::detail {

/// Of what was last linked. It leaves `loaded` empty.
inspect::Index index_of(const Loading& loading);

}  // namespace kinecue::detail
