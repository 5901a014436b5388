#include "machines/compile/route_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <vector>

#include "machines/compile/route_writer.hpp"

namespace kinecue::detail::machines {
namespace {

/// A larger table would not stay in the cache, and would gain nothing.
constexpr std::size_t largest_table = 1 << 15;

/// An event that the machine does not accept has no route, so taking one needs no check.
std::vector<Name> routed_events(const Chart& chart) {
  if (!chart.declared.is_open()) return {chart.declared.names().begin(), chart.declared.names().end()};
  std::vector<Name> events;
  for (EventClass event = any_event + 1; event < chart.events.size(); ++event) {
    events.emplace_back(chart.events.text(event));
  }
  return events;
}

// The smallest key that tells the events apart. If none does, of the events that share an index only the first gets a
// route.
RouteKey choose_key(const std::vector<Name>& events) {
  for (std::size_t count = std::max<std::size_t>(2, std::bit_ceil(events.size())); count <= 256; count *= 2) {
    for (std::uint8_t shift = 0; shift <= 56; ++shift) {
      const RouteKey key{shift, static_cast<std::uint8_t>(count - 1)};
      std::bitset<256> taken;
      for (const Name event : events) taken.set(key.of(event.hash()));
      if (taken.count() == events.size()) return key;
    }
  }
  return {32, 255};
}

bool is_report(const RouteOp& op) {
  return op.kind == RouteOp::Kind::report_exit || op.kind == RouteOp::Kind::report_entry;
}

}  // namespace

void build_routes(Chart& chart) {
  if (chart.has_parallel || chart.first_rows.empty() || !fits_cells(chart)) return;
  const std::size_t size_limit = 256 * (chart.states.size() + chart.rows.size());
  const std::vector<Name> events = routed_events(chart);
  const RouteKey key = choose_key(events);
  const std::size_t size = chart.states.size() * key.count();
  if (events.empty() || size > largest_table) return;
  Routes& routes = chart.routes;
  routes.key = key;
  for (std::size_t place = 0; place < size; ++place) {
    routes.table.push_back({.event_hash = std::uint64_t{(place & key.mask) ^ 1U} << key.shift});
  }

  // The operations move as they grow, so each route first gets their indices.
  std::vector<std::array<std::size_t, 2>> starts(size);
  RouteWriter writer(chart);
  for (StateId leaf = root + 1; leaf < chart.state_count(); ++leaf) {
    if (!chart.states[leaf].is_leaf() || chart.finishes_machine(leaf)) continue;
    for (const Name event : events) {
      const std::size_t place = leaf * key.count() + key.of(event.hash());
      if (writer.work() > size_limit || key.of(routes.table[place].event_hash) == key.of(event.hash())) continue;
      routes.table[place].event_hash = event.hash();
      const std::size_t first = routes.ops.size();
      starts[place] = {first, first};
      writer.write(leaf, chart.events.classify(event), true);
      if (std::ranges::none_of(std::span(routes.ops).subspan(first), is_report)) continue;
      starts[place][0] = routes.ops.size();
      writer.write(leaf, chart.events.classify(event), false);
    }
  }
  routes.ops.shrink_to_fit();
  for (std::size_t place = 0; place < size; ++place) {
    routes.table[place].ops = {routes.ops.data() + starts[place][0], routes.ops.data() + starts[place][1]};
  }
}

}  // namespace kinecue::detail::machines
