// A machine's definition, as the page shows it.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinecue/inspect.hpp"
#include "preview/server/origins.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// It borrows from the library.
class Chart {
 public:
  /// Refuses a name that the library lacks.
  Chart(const Library& library, std::string_view name);

  std::string_view name() const { return data_.key; }
  const inspect::MachineInfo& info() const { return info_; }
  /// With those that `use` copies.
  const std::vector<inspect::Node>& rows() const { return data_["transitions"].children; }
  /// In table order, and in whatever state.
  std::vector<std::size_t> rows_waiting_for(std::string_view event) const;
  /// Of a map of names to numbers, those that go with the event.
  Json numbers_with(Name event, const Json& numbers) const;
  /// Whether one of the row's events may bring the number.
  bool may_reach(const inspect::Node& row, Name number) const;

  /// Its states, and the events, numbers and host guards that it listens to: the first few hundred of each.
  Json describe() const;
  /// A stretch of its table. Takes `offset` and `limit`.
  Json list_rows(const Request& request, const Origins& origins) const;

 private:
  /// Whether the machine reads the number, and takes it with this event: it may have declared it only for others.
  bool goes_with(Name event, Name number) const;
  /// Null unless the machine declares it.
  const inspect::MachineInfo::DeclaredEvent* declaration_of(Name event) const;

  inspect::MachineInfo info_;
  inspect::Node data_;
  /// By what a row's `event` names, less any `.*`; `*` is the empty text.
  std::map<std::string, std::vector<std::size_t>, std::less<>> waiting_;
  /// For each row: the machine that it is written in, and its index there.
  std::vector<std::pair<std::string, std::size_t>> sources_;
};

/// A row's `from`, and its `event` or its `after`.
std::string words_for_sources(const inspect::Node& row);
std::string words_for_trigger(const inspect::Node& row);
/// "calm → enraged", or for a row with no `to` only its `from`.
std::string words_for_move(const inspect::Node& row);
/// A row as the page's table has it.
Json describe_row(const inspect::Node& row);

}  // namespace kinecue::previewer
