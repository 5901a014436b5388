#include "loader/workbook/contents.hpp"

#include <algorithm>
#include <utility>

#include "loader/read/text.hpp"
#include "loader/workbook/fault.hpp"
#include "loader/workbook/strings.hpp"
#include "loader/workbook/xml.hpp"

namespace kinecue::detail::xlsx {
namespace {

[[noreturn]] void refuse_other_archive() {
  refuse("this is a zip archive, but not a workbook", "name a file that a spreadsheet program saved as .xlsx");
}

std::string find_main_part(Archive& archive) {
  std::string name = Links(archive, "").first_part_of_type("officedocument");
  if (name.empty() && archive.has("xl/workbook.xml")) name = "xl/workbook.xml";
  if (name.empty() && archive.has("mimetype") && archive.has("content.xml")) {
    refuse("this is an OpenDocument file such as .ods, not an .xlsx workbook", "save it as .xlsx");
  }
  if (name.empty()) refuse_other_archive();
  if (lower_case(name).ends_with(".bin")) refuse("this is a workbook in the binary .xlsb format", "save it as .xlsx");
  return name;
}

void add_tab(pugi::xml_node sheet, Contents& contents) {
  // Charts, dialogs and macros have tabs too. A tab whose link is broken is kept, and fails only if it is read.
  std::string link(attribute_of(sheet, "id"));
  const std::string_view type = contents.links.type_of(link);
  if (link.empty() || (!type.empty() && type != "worksheet")) return;

  const std::string_view state = attribute_of(sheet, "state");
  Workbook::Tab tab{std::string(attribute_of(sheet, "name")), state == "hidden" || state == "veryHidden"};
  resolve_escapes(tab.name);
  contents.tabs.push_back(std::move(tab));
  contents.tab_links.push_back(std::move(link));
}

}  // namespace

Links::Links(Archive& archive, std::string_view part) : folder_(part.substr(0, part.rfind('/') + 1)) {
  const std::string name = folder_ + "_rels/" + std::string(part.substr(folder_.size())) + ".rels";
  if (!archive.has(name)) return;
  const auto add = [&](pugi::xml_node link) {
    const std::string_view url = attribute_of(link, "Type");
    const std::string id(attribute_of(link, "Id"));
    if (!indices_.try_emplace(id, links_.size()).second) {
      refuse_as_damaged(excerpt(name) + " has the id " + excerpt(id) + " twice");
    }
    links_.push_back({lower_case(url.substr(url.rfind('/') + 1)), std::string(attribute_of(link, "Target"))});
  };
  read_elements(archive.read(name), {{"Relationships", "Relationship", add}});
}

std::string_view Links::type_of(const std::string& id) const {
  const auto found = indices_.find(id);
  return found == indices_.end() ? std::string_view() : links_[found->second].type;
}

std::string Links::part_of(const std::string& id) const {
  const auto found = indices_.find(id);
  return found == indices_.end() ? std::string() : resolve(links_[found->second]);
}

std::string Links::first_part_of_type(std::string_view type) const {
  const auto found = std::ranges::find(links_, type, &Link::type);
  return found == links_.end() ? std::string() : resolve(*found);
}

std::string Links::resolve(const Link& link) const {
  const std::string path = is_one_of(char_at(link.target, 0), "/\\") ? link.target : folder_ + link.target;
  std::string name;
  for (const std::string_view step : split(path, "/\\")) {
    if (step == "..") {
      const std::size_t slash = name.rfind('/');
      name.resize(slash == name.npos ? 0 : slash);
    } else if (step != ".") {
      if (!name.empty()) name += '/';
      name += step;
    }
  }
  return name;
}

Contents read_contents(Archive& archive) {
  const std::string name = find_main_part(archive);
  Contents contents{.links = Links(archive, name)};
  const auto read_tab = [&](pugi::xml_node sheet) { add_tab(sheet, contents); };
  const auto read_calculation = [&](pugi::xml_node settings) {
    const std::string_view asks = attribute_of(settings, "fullCalcOnLoad");
    contents.awaits_calculation = asks == "1" || asks == "true";
  };
  const std::string root =
      read_elements(archive.read(name), {{"sheets", "sheet", read_tab}, {"workbook", "calcPr", read_calculation}});
  if (root != "workbook") refuse_other_archive();
  if (contents.tabs.empty()) refuse("this workbook has no sheet of cells", "put the table on a worksheet");
  return contents;
}

}  // namespace kinecue::detail::xlsx
