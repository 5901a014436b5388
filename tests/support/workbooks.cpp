#include "support/workbooks.hpp"

#include <cstdlib>
#include <iostream>
#include <memory>

#include <zip.h>

#include "loader/read/scalars.hpp"
#include "loader/read/sheet.hpp"

namespace kinecue::test {
namespace {

constexpr const char* link_types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr const char* sheet_namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

void require_of_libzip(bool holds) {
  if (holds) return;
  std::cerr << "libzip could not write an archive\n";
  std::abort();
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const char* const entity = letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '"' ? "&quot;" : nullptr;
    escaped += entity != nullptr ? std::string_view(entity) : std::string_view(&letter, 1);
  }
  return escaped;
}

std::string xml_part(const std::string& root, const std::string& space, std::string_view inside) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n<" + root + " xmlns=\"" + space +
         "\" xmlns:r=\"" + link_types + "\">" + std::string(inside) + "</" + root + ">";
}

std::string links_part(std::string_view links) {
  return xml_part("Relationships", "http://schemas.openxmlformats.org/package/2006/relationships", links);
}

std::string link_xml(const std::string& id, const std::string& type, const std::string& target) {
  return "<Relationship Id=\"" + id + "\" Type=\"" + link_types + "/" + type + "\" Target=\"" + target + "\"/>";
}

std::string content_type_xml(const std::string& part, const std::string& type) {
  return "<Override PartName=\"/xl/" + part +
         "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + type + "+xml\"/>";
}

/// Writes sheets, and collects the strings that they share.
class SheetWriter {
 public:
  std::string sheet_xml(const TypedSheet& sheet) {
    std::string xml = "<sheetData>";
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
      const std::string number = std::to_string(row + 1);
      xml += "<row r=\"" + number + "\">";
      for (std::uint32_t column = 0; column < sheet.rows[row].size(); ++column) {
        const std::string& typed = sheet.rows[row][column];
        if (!typed.empty())
          xml += "<c r=\"" + detail::column_letters(column) + number + '"' + cell_rest(typed) + "</c>";
      }
      xml += "</row>";
    }
    xml += "</sheetData>";
    if (sheet.merges.empty()) return xml;
    xml += "<mergeCells>";
    for (const std::string& range : sheet.merges) xml += "<mergeCell ref=\"" + range + "\"/>";
    return xml + "</mergeCells>";
  }

  const std::string& strings_xml() const { return strings_; }

 private:
  std::string cell_rest(std::string_view typed) {
    if (typed == "TRUE" || typed == "FALSE") return typed == "TRUE" ? " t=\"b\"><v>1</v>" : " t=\"b\"><v>0</v>";
    if (typed.starts_with('=')) return "><f>" + xml_escaped(typed.substr(1)) + "</f>";
    if (detail::read_number(typed)) return "><v>" + std::string(typed) + "</v>";
    if (typed == "#N/A" || (typed.starts_with('#') && (typed.ends_with('!') || typed.ends_with('?')))) {
      return " t=\"e\"><v>" + xml_escaped(typed) + "</v>";
    }
    if (typed.starts_with('\'')) typed.remove_prefix(1);
    const auto [entry, is_new] = indices_.emplace(typed, indices_.size());
    if (is_new) strings_ += "<si><t xml:space=\"preserve\">" + xml_escaped(typed) + "</t></si>";
    return " t=\"s\"><v>" + std::to_string(entry->second) + "</v>";
  }

  std::map<std::string, std::size_t> indices_;
  std::string strings_;
};

}  // namespace

std::string zip_bytes(const ZipParts& parts, Packing packing) {
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> output(zip_source_buffer_create(nullptr, 0, 0, nullptr),
                                                                      zip_source_free);
  zip_t* const archive = zip_open_from_source(output.get(), ZIP_TRUNCATE, nullptr);
  require_of_libzip(archive != nullptr);
  zip_source_keep(output.get());
  for (const auto& [name, bytes] : parts) {
    const zip_int64_t added =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    require_of_libzip(added >= 0);
    const auto index = static_cast<zip_uint64_t>(added);
    zip_set_file_compression(archive, index, packing == Packing::stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 1);
    // The same parts give the same bytes at any time.
    zip_file_set_mtime(archive, index, 1'000'000'000, 0);
  }

  zip_stat_t written;
  require_of_libzip(zip_close(archive) == 0 && zip_source_stat(output.get(), &written) == 0);
  std::string bytes(static_cast<std::size_t>(written.size), '\0');
  require_of_libzip(zip_source_open(output.get()) == 0 &&
                    zip_source_read(output.get(), bytes.data(), bytes.size()) >= 0);
  zip_source_close(output.get());
  return bytes;
}

ZipParts workbook_parts(const std::vector<TypedSheet>& sheets) {
  ZipParts parts;
  SheetWriter writer;
  std::string tabs;
  std::string links = link_xml("strings", "sharedStrings", "sharedStrings.xml");
  std::string types =
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)" +
      content_type_xml("workbook.xml", "sheet.main") + content_type_xml("sharedStrings.xml", "sharedStrings");
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    const std::string number = std::to_string(index + 1);
    const std::string part = "worksheets/sheet" + number + ".xml";
    parts["xl/" + part] = xml_part("worksheet", sheet_namespace, writer.sheet_xml(sheets[index]));
    tabs += "<sheet name=\"" + xml_escaped(sheets[index].name) + "\" sheetId=\"" + number + "\" r:id=\"rId" + number +
            (sheets[index].is_hidden ? "\" state=\"hidden\"/>" : "\"/>");
    links += link_xml("rId" + number, "worksheet", part);
    types += content_type_xml(part, "worksheet");
  }
  parts["[Content_Types].xml"] =
      xml_part("Types", "http://schemas.openxmlformats.org/package/2006/content-types", types);
  parts["_rels/.rels"] = links_part(link_xml("rId1", "officeDocument", "xl/workbook.xml"));
  parts["xl/workbook.xml"] = xml_part("workbook", sheet_namespace, "<sheets>" + tabs + "</sheets>");
  parts["xl/_rels/workbook.xml.rels"] = links_part(links);
  parts["xl/sharedStrings.xml"] = xml_part("sst", sheet_namespace, writer.strings_xml());
  return parts;
}

ZipParts workbook_parts_from_xml(std::string_view sheet, std::string_view strings) {
  ZipParts parts = workbook_parts({{.name = "Sheet1"}});
  parts["xl/worksheets/sheet1.xml"] = xml_part("worksheet", sheet_namespace, sheet);
  parts["xl/sharedStrings.xml"] = xml_part("sst", sheet_namespace, strings);
  return parts;
}

}  // namespace kinecue::test
