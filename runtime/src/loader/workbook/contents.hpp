// What a workbook says of itself: its sheets, and the parts that hold them.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "loader/workbook/archive.hpp"
#include "loader/workbook/workbook.hpp"

namespace kinecue::detail::xlsx {

/// The links from one part to others, which the format calls relationships. A link's type is the last word of its URL,
/// which is the same in the format's strict and transitional forms.
class Links {
 public:
  /// The links of this part; with no name, those of the archive itself.
  Links(Archive& archive, std::string_view part);

  // Each of these is empty if there is no such link.

  std::string_view type_of(const std::string& id) const;
  std::string part_of(const std::string& id) const;
  std::string first_part_of_type(std::string_view type) const;

 private:
  struct Link {
    std::string type;
    std::string target;
  };

  std::string resolve(const Link& link) const;

  std::string folder_;
  std::vector<Link> links_;
  std::unordered_map<std::string, std::size_t> indices_;
};

struct Contents {
  Links links;
  /// At least one.
  std::vector<Workbook::Tab> tabs;
  /// The id of the link to each tab's part.
  std::vector<std::string> tab_links;
  /// It asks to be calculated when it is opened, as a workbook does whose writer cannot calculate.
  bool awaits_calculation = false;
};

Contents read_contents(Archive& archive);

}  // namespace kinecue::detail::xlsx
