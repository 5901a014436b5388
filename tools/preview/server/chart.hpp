// A machine's definition, as the page shows it.
#pragma once

#include "kinecue/library.hpp"
#include "machines/compile/chart.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

const detail::machines::Chart& find_chart(const Library& library, std::string_view name);

/// Its states, and the events, numbers and host guards that it listens to: the first few hundred of each.
Json describe_chart(const detail::machines::Chart& chart);

/// A stretch of its table. Takes `offset` and `limit`.
Json list_rows(const detail::machines::Chart& chart, const Request& request);

}  // namespace kinecue::previewer
