// Which states and rows of a project's machines the scripts have reached.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinecue/inspect.hpp"

namespace kinecue::cli {

/// It counts what is written: a state or a row of a machine that others `use` is reached once it is in any copy.
class Coverage {
 public:
  /// The index must have loaded, and must outlive it.
  explicit Coverage(const inspect::Index& index) : index_(index) {}

  /// The library may be one that a script has reloaded. What is reached there counts where the project has a state of
  /// the same name, or the same row.
  void add_state(const std::shared_ptr<const Library>& library, Name machine, std::string_view state);
  void add_row(const std::shared_ptr<const Library>& library, Name machine, std::size_t row);

  /// A line for each state and row that was not reached, in the order of the files, and then the totals.
  std::string report();

 private:
  /// A machine, and the name of one of its states or the key of one of its rows.
  using Part = std::pair<std::string, std::string>;

  struct Written {
    inspect::Node data;
    /// The machine that each state with a `use` names.
    std::map<std::string, std::string, std::less<>> uses;
    /// For each row, a text that only the same row of another version of the machine has too.
    std::vector<std::string> row_keys;
    /// Where each row of the expanded machine is written. It is filled when one first fires.
    std::vector<Part> expanded_rows;
  };

  Written& written(const std::shared_ptr<const Library>& library, const std::string& machine);
  /// The machine in which a state such as `heavy/wind` is written, and its name there.
  Part origin_of(const std::shared_ptr<const Library>& library, std::string machine, std::string_view state);

  const inspect::Index& index_;
  std::map<std::pair<std::shared_ptr<const Library>, std::string>, Written> machines_;
  std::set<Part> entered_;
  std::set<Part> fired_;
};

}  // namespace kinecue::cli
