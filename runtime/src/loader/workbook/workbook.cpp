#include "loader/workbook/workbook.hpp"

#ifdef KINECUE_WITH_XLSX

#include "core/assert.hpp"
#include "loader/workbook/archive.hpp"
#include "loader/workbook/cell_values.hpp"
#include "loader/workbook/contents.hpp"
#include "loader/workbook/fault.hpp"
#include "loader/workbook/signature.hpp"
#include "loader/workbook/strings.hpp"
#include "loader/workbook/worksheet.hpp"

namespace kinecue::detail {
namespace xlsx {
namespace {

class ZippedWorkbook final : public Workbook {
 public:
  explicit ZippedWorkbook(std::string_view bytes) : archive_(bytes), contents_(read_contents(archive_)) {}

  std::span<const Tab> tabs() const override { return contents_.tabs; }

  std::optional<Sheet> read(std::size_t tab, TreeBuilder& builder) override {
    KINECUE_ASSERT(tab < contents_.tabs.size());
    const std::string& name = contents_.tabs[tab].name;
    try {
      const std::string part = contents_.links.part_of(contents_.tab_links[tab]);
      if (part.empty()) refuse_as_damaged("it does not say which of its parts holds the sheet");
      CellValueReader values(shared_strings(), date_styles(), contents_.awaits_calculation);
      Sheet sheet = read_worksheet(archive_.read(part), values, builder);
      sheet.name = name;
      return sheet;
    } catch (const Fault& fault) {
      builder.fail(fault.code, 0, "the sheet " + excerpt(name) + " cannot be read, as " + fault.message, fault.hint);
      return std::nullopt;
    }
  }

 private:
  const SharedStrings& shared_strings() {
    if (!strings_) {
      const std::string part = contents_.links.first_part_of_type("sharedstrings");
      strings_ = !part.empty() && archive_.has(part) ? SharedStrings(archive_.read(part)) : SharedStrings();
    }
    return *strings_;
  }

  const DateStyles& date_styles() {
    if (!styles_) {
      const std::string part = contents_.links.first_part_of_type("styles");
      styles_ = !part.empty() && archive_.has(part) ? DateStyles(archive_.read(part)) : DateStyles();
    }
    return *styles_;
  }

  Archive archive_;
  Contents contents_;
  std::optional<SharedStrings> strings_;
  std::optional<DateStyles> styles_;
};

}  // namespace
}  // namespace xlsx

std::unique_ptr<Workbook> Workbook::open(std::string_view bytes, TreeBuilder& builder) {
  try {
    xlsx::require_zip_signature(bytes);
    return std::make_unique<xlsx::ZippedWorkbook>(bytes);
  } catch (const xlsx::Fault& fault) {
    builder.fail(fault.code, 0, fault.message, fault.hint);
    return nullptr;
  }
}

}  // namespace kinecue::detail

#else

namespace kinecue::detail {

std::unique_ptr<Workbook> Workbook::open(std::string_view /*bytes*/, TreeBuilder& builder) {
  builder.fail(Code::syntax, 0, "this build of Kinecue cannot read workbooks",
               "load the output of 'kinecue pack', or build with KINECUE_WITH_XLSX=ON");
  return nullptr;
}

}  // namespace kinecue::detail

#endif
