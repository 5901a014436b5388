// Reads the elements of an XML part, a few at a time. All names are compared without their namespace prefix.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "loader/workbook/archive.hpp"

namespace kinecue::detail::xlsx {

/// The elements of one name under parents of one name, and what to do with each.
struct Wanted {
  std::string_view parent;
  std::string_view name;
  /// The element and its text are gone after the call.
  std::function<void(pugi::xml_node)> visit;
};

/// Visits the wanted elements in their order, and gives the name of the root. It needs little memory beyond the part's.
std::string read_elements(Part part, std::initializer_list<Wanted> wanted);

/// "row" for `row` and for `x:row`.
std::string_view local_name(const char* name);

/// Empty if the element has none.
std::string_view attribute_of(pugi::xml_node element, std::string_view name);

/// Appends the text that lies directly in the element.
void append_content(pugi::xml_node element, std::string& text);

}  // namespace kinecue::detail::xlsx
