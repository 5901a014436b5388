#include "loader/workbook/signature.hpp"

#include <algorithm>

#include "loader/read/text.hpp"
#include "loader/workbook/fault.hpp"

namespace kinecue::detail::xlsx {
namespace {

using namespace std::string_view_literals;

/// An OLE file holds either the old binary format, or an .xlsx file in encrypted form.
[[noreturn]] void refuse_ole_file(std::string_view bytes) {
  constexpr std::string_view stream_name = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"sv;
  if (bytes.find(stream_name) != bytes.npos) refuse_as_encrypted();
  refuse("this is a workbook in the old .xls format", "save it as .xlsx");
}

bool looks_like_text(std::string_view start) {
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return true;
  return std::ranges::none_of(start, [](unsigned char byte) { return byte < '\t'; });
}

}  // namespace

void require_zip_signature(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06") || bytes.starts_with("PK\x07\x08")) return;
  if (bytes.empty()) refuse("this file is empty, so it is no workbook", "restore it, or save it again");
  if (bytes.starts_with("\xd0\xcf\x11\xe0")) refuse_ole_file(bytes);
  if (bytes.starts_with("version https://git-lfs")) {
    refuse("this is a Git LFS pointer, not the workbook itself", "fetch the workbook with 'git lfs pull'");
  }

  const std::string_view start = bytes.substr(0, 512);
  if (!looks_like_text(start)) {
    refuse("this is not an .xlsx workbook: it is no zip archive",
           "open it in a spreadsheet program and save it as .xlsx");
  }
  if (char_at(start, skip(start, 0, "\xef\xbb\xbf \t\r\n")) == '<') {
    refuse("this is HTML or XML, not an .xlsx workbook", "open it in a spreadsheet program and save it as .xlsx");
  }
  refuse("this is plain text such as CSV, not an .xlsx workbook",
         "name it .csv or .tsv, or give its mapping that 'format'");
}

}  // namespace kinecue::detail::xlsx
