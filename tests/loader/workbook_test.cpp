// Workbooks as far as their cells, before anything is made of the rows.
#include "loader/workbook/workbook.hpp"

#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch.hpp"
#include "support/workbook_rules.hpp"
#include "support/workbooks.hpp"

namespace kinecue::detail::workbook_test {
namespace {

using namespace std::string_literals;
using test::workbook_bytes;
using test::workbook_parts;
using test::workbook_parts_from_xml;
using test::zip_bytes;
using test::ZipParts;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* sheet_part = "xl/worksheets/sheet1.xml";
constexpr const char* strings_part = "xl/sharedStrings.xml";
constexpr const char* links_part = "xl/_rels/workbook.xml.rels";
constexpr std::size_t mebibyte = std::size_t{1} << 20U;

struct Opened {
  explicit Opened(std::string file) : bytes(std::move(file)), workbook(Workbook::open(bytes, builder)) {}

  std::optional<Sheet> read(std::size_t tab = 0) { return workbook ? workbook->read(tab, builder) : std::nullopt; }

  std::string bytes;
  Tree tree;
  Report report;
  TreeBuilder builder{tree, report};
  std::unique_ptr<Workbook> workbook;
};

/// Text is in single quotes and a number is bare. `*2` is a width; `!` is an error, and `?` a missing result.
std::string outline(const Sheet& sheet) {
  std::string text;
  for (const Sheet::Row& row : sheet.rows) {
    for (const SheetCell& cell : sheet.cells_of(row)) {
      text += (text.empty() ? "" : " ") + column_letters(cell.column) + std::to_string(row.number) + ':';
      text += cell.value.commas() == Commas::none ? std::string(cell.value.text()) : quote(cell.value.text());
      if (cell.width != 1) text += '*' + std::to_string(cell.width);
      if (cell.flaw != SheetCell::Flaw::none) text += cell.flaw == SheetCell::Flaw::error ? '!' : '?';
    }
  }
  return text;
}

/// The outline of the first sheet, or else the one problem with its hint.
std::string shown(std::string bytes) {
  Opened opened(std::move(bytes));
  if (const std::optional<Sheet> sheet = opened.read()) return outline(*sheet);
  EXPECT_EQ(opened.report.problems().size(), 1U);
  EXPECT_TRUE(opened.tree.incomplete);
  const Problem& problem = opened.report.problems().at(0);
  EXPECT_NE(problem.hint, "");
  return (problem.code == Code::limit ? "limit: " : "syntax: ") + problem.message + "; " + problem.hint;
}

std::string shown(const ZipParts& parts) { return shown(zip_bytes(parts)); }

std::string shown_rows(const std::string& rows, const std::string& strings = {}) {
  return shown(workbook_parts_from_xml("<sheetData>" + rows + "</sheetData>", strings));
}

std::string shown_cells(const std::string& cells) { return shown_rows("<row>" + cells + "</row>"); }

std::string shown_string(const std::string& item) {
  return shown_rows("<row><c t='s'><v>0</v></c></row>", "<si>" + item + "</si>");
}

std::string shown_merged(std::vector<std::vector<std::string>> rows, std::vector<std::string> merges) {
  return shown(workbook_bytes({{"Sheet1", std::move(rows), std::move(merges)}}));
}

auto refusal(const char* cause) { return AllOf(StartsWith("syntax: "), HasSubstr(cause)); }
auto over_limit(const char* cause) { return AllOf(StartsWith("limit: "), HasSubstr(cause)); }

void change(std::string& text, std::string_view before, std::string_view after) {
  text.replace(text.find(before), before.size(), after);
}

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  for (; count != 0; --count) text += piece;
  return text;
}

std::string fixture(const std::string& name) {
  return test::read_file(KINECUE_SOURCE_DIR "/tests/loader/fixtures/workbooks/" + name);
}

ZipParts small_parts() { return workbook_parts({{"Sheet1", {{"id", "7"}}}}); }
constexpr const char* small_outline = "A1:'id' B1:7";

/// The offsets of fields in an entry of a zip archive's directory.
enum class Claim : std::uint8_t { flags = 8, method = 10, crc = 16, packed_size = 20, size = 24 };

std::string with_claim(std::string bytes, std::string_view part, Claim field, std::uint32_t value) {
  constexpr std::size_t name_offset = 46;
  const std::size_t at = bytes.rfind(part) - name_offset + static_cast<std::size_t>(field);
  for (unsigned index = 0; index < (field < Claim::crc ? 2U : 4U); ++index) {
    bytes[at + index] = static_cast<char>(value >> (8 * index));
  }
  return bytes;
}

TEST(Workbook, ReadsWhatLibreOfficeSaves) {
  EXPECT_EQ(shown(fixture("libreoffice.xlsx")),
            "A1:'id' B1:'offset'*2 D1:'duration' E1:'loop' F1:'note' "
            "A2:'spark' B2:1.1 C2:-2 D2:0.5 E2:'TRUE' F2:'火花 & <smoke>' "
            "A3:60010010 B3:0 C3:0.5 D3:3 E3:'FALSE' F3:'two\nlines' A5:'dust' D5:'#DIV/0!'! F5:'sparks'");
}

TEST(Workbook, ReadsWhatOpenpyxlSavesWhichHasNoResults) {
  EXPECT_EQ(shown(fixture("openpyxl.xlsx")),
            "A1:'id' B1:'offset'*2 D1:'duration' E1:'loop' F1:'note' "
            "A2:'spark' B2:1.1 C2:-2 D2:'=0.25*2'? E2:'TRUE' F2:'火花 & <smoke>' "
            "A3:60010010 B3:0 C3:0.5 D3:3 E3:'FALSE' F3:'two\nlines' A5:'dust' D5:'=1/0'? F5:'=A2&\"s\"'?");
}

TEST(Workbook, ListsItsWorksheetsButNotItsCharts) {
  ZipParts parts = workbook_parts({{"Chart", {}}, {"A & B_x0021_", {{"1"}}}, {"Old", {}, {}, true}});
  change(parts[links_part], "/worksheet\"", "/chartsheet\"");
  Opened opened(zip_bytes(parts));
  ASSERT_EQ(opened.workbook->tabs().size(), 2U);
  EXPECT_FALSE(opened.workbook->tabs()[0].is_hidden);
  EXPECT_TRUE(opened.workbook->tabs()[1].is_hidden);
  EXPECT_EQ(opened.read(0)->name, "A & B!");
  EXPECT_TRUE(opened.read(1)->rows.empty());

  parts = small_parts();
  change(parts[links_part], "/worksheet\"", "/chartsheet\"");
  EXPECT_THAT(shown(parts), refusal("no sheet of cells"));
}

TEST(Workbook, GivesEachBuilderItsOwnPlacesAndSharesItsStrings) {
  Opened opened(workbook_bytes({{"One", {{"spark", "1"}}}, {"Two", {{"2"}, {}, {"", "spark", "3"}}}}));
  const Sheet one = *opened.read(0);
  Tree tree{.file = 5};
  TreeBuilder builder(tree, opened.report);
  const Sheet two = *opened.workbook->read(1, builder);
  EXPECT_EQ(outline(one), "A1:'spark' B1:1");
  EXPECT_EQ(outline(two), "A1:2 B3:'spark' C3:3");
  EXPECT_EQ(one.cells[0].value.text().data(), two.cells[1].value.text().data());
  EXPECT_EQ(two.cells[2].value.place(), (Place{5, 2}));
  EXPECT_TRUE(two.cells[2].value.is_cell());
  EXPECT_EQ(two.rows[1].offset, 1U);
}

TEST(Workbook, ReadsOneSheetThoughAnotherIsDamaged) {
  ZipParts parts = workbook_parts({{"Bad", {}}, {"Good", {{"1"}}}});
  parts.erase(sheet_part);
  Opened opened(zip_bytes(parts));
  EXPECT_FALSE(opened.read(0));
  EXPECT_THAT(opened.report.problems().at(0).message, AllOf(HasSubstr("'Bad'"), HasSubstr("is missing")));
  EXPECT_EQ(outline(*opened.read(1)), "A1:1");
}

TEST(Workbook, FollowsLinksHoweverTheyAreSpelled) {
  for (const char* target :
       {"/xl/worksheets/sheet1.xml", "Worksheets\\SHEET1.xml", "./../xl/worksheets/sheet%31.xml"}) {
    ZipParts parts = small_parts();
    change(parts[links_part], "worksheets/sheet1.xml", target);
    EXPECT_EQ(shown(parts), small_outline) << target;
  }
  ZipParts parts = small_parts();
  change(parts["_rels/.rels"], "xl/workbook.xml", "/book/main.xml");
  EXPECT_EQ(shown(ZipParts{{"_rels\\.rels", parts["_rels/.rels"]},
                           {"Book\\Main.xml", parts["xl/workbook.xml"]},
                           {"book/_rels/main.xml.rels", parts[links_part]},
                           {"/book/SharedStrings.xml", parts[strings_part]},
                           {"book/worksheets/sheet1.xml", parts[sheet_part]}}),
            small_outline);
}

TEST(Workbook, ReadsPrefixesAndTheStrictFormat) {
  const std::string link = "<Relationship Type='http://purl.oclc.org/ooxml/officeDocument/relationships/";
  EXPECT_EQ(shown(ZipParts{
                {"_rels/.rels", "<Relationships>" + link + "officeDocument' Id='a' Target='w.xml'/></Relationships>"},
                {"_rels/w.xml.rels", "<Relationships>" + link + "worksheet' Id='a' Target='s.xml'/>" + link +
                                         "sharedStrings' Id='b' Target='t.xml'/></Relationships>"},
                {"w.xml", "<x:workbook><x:sheets><x:sheet name='S' xmlns:id='u' d:id='a'/></x:sheets></x:workbook>"},
                {"t.xml", "\xef\xbb\xbf<x:sst><x:si><x:r><x:t>id</x:t></x:r></x:si></x:sst>"},
                {"s.xml",
                 "<x:worksheet><x:sheetData><x:row xmlns:r='u'><x:c t='s'><x:v>0</x:v></x:c></x:row></x:sheetData>"
                 "<x:mergeCells><x:mergeCell ref='A1:B1'/></x:mergeCells></x:worksheet>"}}),
            "A1:'id'*2");
}

TEST(Workbook, ReadsPartsInUtf16) {
  ZipParts parts = small_parts();
  std::string wide = "\xff\xfe";
  for (const char letter : parts[sheet_part]) wide += {letter, '\0'};
  parts[sheet_part] = wide;
  EXPECT_EQ(shown(parts), small_outline);
}

TEST(Workbook, IsNotMisledByWhatOnlyLooksLikeARow) {
  EXPECT_EQ(
      shown(workbook_parts_from_xml(
          "<sheetData>\n <!-- <row><c><v>9</v></c></row> -->\n <row note='a/>b' other=\"'>\">\n  <c>\n   <v> 1 </v>\n"
          "  </c><!-- </row> --><c t='str'><v><![CDATA[</row>]]>!</v></c>\n </row >\n<?pi <row>?></sheetData>"
          "<controls><from><xdr:row r='1'><c><v>9</v></c></xdr:row></from></controls>")),
      "A1:1 B1:'</row>!'");
}

TEST(Workbook, JoinsRunsWithoutThePhoneticOnes) {
  const std::string runs =
      "<r><rPr><b/></rPr><t>火花</t></r><r><t xml:space='preserve'> </t></r><r><t>b </t></r>"
      "<rPh sb='0' eb='2'><t>ヒバナ</t></rPh><phoneticPr fontId='1'/>";
  EXPECT_EQ(shown_string(runs), "A1:'火花 b'");
  EXPECT_EQ(shown_cells("<c t='inlineStr'><is>" + runs + "</is></c><c t='inlineStr'><is><t>007</t></is></c>"),
            "A1:'火花 b' B1:'007'");
}

TEST(Workbook, ResolvesEscapesAndLineEnds) {
  EXPECT_EQ(shown_string("<t>a_x000D_\r\nb&#13;&#10;c\r\nd_x000d_e</t>"), "A1:'a\nb\nc\nd\ne'");
  EXPECT_EQ(shown_string("<t>_x005F_x000D_ fx_x1 _xZZZZ_ __x0041__x0042_</t>"), "A1:'_x000D_ fx_x1 _xZZZZ_ _AB'");
  EXPECT_EQ(shown_string("<t>_xD83D__xDD25_&lt;&#x706B;</t>"), "A1:'🔥<火'");
}

TEST(Workbook, RefusesTextThatIsNotUtf8OrHasNul) {
  EXPECT_THAT(shown_string("<t>caf\xe9</t>"), refusal("not UTF-8"));
  EXPECT_THAT(shown_string("<t>_xD83D_</t>"), refusal("surrogate"));
  for (const std::string& text : {"a\0b"s, "a&#0;b"s, "a&#x100000000;b"s, "&#xD800;"s, "a_x0000_"s}) {
    EXPECT_THAT(shown_string("<t>" + text + "</t>"), refusal("NUL"));
  }
}

TEST(Workbook, GivesNumbersInTheirShortestFormAndIntegersWhole) {
  EXPECT_EQ(shown_cells("<c><v>1.1000000000000001</v></c><c t='n'><v>6.001001E7</v></c><c><v>5.0</v></c>"
                        "<c><v>-123456789012345678901</v></c><c><v>7.0000000000000007E-2</v></c><c><v>1,5</v></c>"),
            "A1:1.1 B1:60010010 C1:5 D1:-123456789012345678901 E1:0.07 F1:'1,5'");
}

TEST(Workbook, ReadsEachTypeOfCell) {
  EXPECT_EQ(shown_cells("<c t='b'><v>1</v></c><c t='b'><v>false</v></c><c t='str'><f>A1</f><v>1.50</v></c>"
                        "<c t='d'><v>2020-01-02</v></c><c t='e'><f>X</f><v>#REF!</v></c>"),
            "A1:'TRUE' B1:'FALSE' C1:'1.50' D1:'2020-01-02' E1:'#REF!'!");
  EXPECT_THAT(shown_cells("<c t='b'><v>2</v></c>"), refusal("cell A1 has '2' for a boolean"));
  EXPECT_THAT(shown_cells("<c t='z'><v>2</v></c>"), refusal("unknown type 'z'"));
}

TEST(Workbook, MarksAFormulaThatHasNoResult) {
  EXPECT_EQ(shown_cells("<c><f>1+1</f></c><c><f>2</f><v/></c><c t='str'><f>3</f></c><c t='str'><f>\"\"</f><v/></c>"
                        "<c><f>0*1</f><v>0</v></c>"),
            "A1:'=1+1'? B1:'=2'? C1:'=3'? E1:0");

  ZipParts parts = workbook_parts_from_xml(
      "<sheetData><row><c><f>1+1</f><v>0</v></c><c><f>1+1</f><v>2</v></c><c><v>0</v></c>"
      "<c t='b'><f>1=2</f><v>0</v></c></row></sheetData>");
  change(parts["xl/workbook.xml"], "</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>");
  EXPECT_EQ(shown(parts), "A1:'=1+1'? B1:2 C1:0 D1:'FALSE'");
}

TEST(Workbook, LeavesOutEmptyCellsAndRows) {
  Opened opened(zip_bytes(workbook_parts_from_xml(
      "<sheetData><row r='1'><c r='A1' s='3'/><c t='s'><v>0</v></c><c t='s'><v/></c></row><row r='2'/>"
      "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row></sheetData>",
      "<si><t xml:space='preserve'> </t></si>")));
  const Sheet sheet = *opened.read();
  EXPECT_EQ(outline(sheet), "XFD1048576:1");
  EXPECT_EQ(sheet.rows.size(), 1U);
}

TEST(Workbook, CountsRowsAndCellsThatHaveNoAddress) {
  EXPECT_EQ(shown_rows("<row/><row><c/><c><v>1</v></c><c r='E2'/><c><v>2</v></c></row>"
                       "<row><c r='B7'><v>3</v></c></row><row><c><v>4</v></c></row>"),
            "B2:1 F2:2 B7:3 A8:4");
}

TEST(Workbook, SortsCellsThatAreOutOfOrder) {
  const ZipParts parts = workbook_parts_from_xml(
      "<sheetData><row r='3'><c r='C3'><v>4</v></c><c r='A3'><v>2</v></c></row><row r='1'><c><v>1</v></c></row>"
      "<row r='3'><c r='B3'><v>3</v></c></row></sheetData>");
  EXPECT_EQ(shown(parts), "A1:1 A3:2 B3:3 C3:4");
  EXPECT_EQ(test::broken_workbook_rule(zip_bytes(parts)), "");
}

TEST(Workbook, RefusesACellWhosePlaceIsInDoubt) {
  EXPECT_THAT(shown_cells("<c r='A1'><v>1</v></c><c r='A1'><v>2</v></c>"), refusal("A1 is written twice"));
  EXPECT_THAT(shown_rows("<row r='2'><c r='A3'/></row>"), refusal("A3 is written in row 2"));
  for (const std::string address : {"XFE1", "A0", "A1048577", "A4294967297", "1", "A", "AAAAAAAAAAAAAAA1"}) {
    EXPECT_THAT(shown_cells("<c r='" + address + "'/>"), refusal("is not a cell")) << address;
  }
  EXPECT_THAT(shown_rows("<row r='-1'/>"), refusal("is not a row"));
  EXPECT_THAT(shown_rows("<row r='1048576'/><row/>"), refusal("more rows"));
  EXPECT_THAT(shown_cells("<c r='XFD1'/><c/>"), refusal("more cells"));
}

TEST(Workbook, RepeatsAMergedCellInTheRowsThatHaveCells) {
  Opened opened(workbook_bytes({{"S", {{"1", "fire", "", "2"}, {"3"}, {}, {"", "", "", "4"}, {"5"}}, {"C4:B1"}}}));
  const Sheet sheet = *opened.read();
  EXPECT_EQ(outline(sheet), "A1:1 B1:'fire'*2 D1:2 A2:3 B2:'fire'*2 B4:'fire'*2 D4:4 A5:5");
  EXPECT_EQ(sheet.cells[5].value.offset(), 1U);
  EXPECT_EQ(sheet.cells[6].value.offset(), 6U);
  EXPECT_EQ(shown_merged({{"1", "2"}, {"", "3"}, {"4"}, {"", "5"}}, {"A3:A4", "A1:A2", "A1:A2", "B1"}),
            "A1:1 B1:2 A2:1 B2:3 A3:4 A4:4 B4:5");
}

TEST(Workbook, LeavesOutTheCellsThatAMergeHides) {
  EXPECT_EQ(shown_merged({{"1", "9"}, {"9", "9", "2"}, {"9"}}, {"A1:B3"}), "A1:1*2 A2:1*2 C2:2");
  EXPECT_EQ(shown_merged({{"", "9", "1"}}, {"A1:B1"}), "C1:1");
  EXPECT_EQ(shown_merged({{"1"}, {"9"}}, {"A1:XFD1048576"}), "A1:1*16384");
  EXPECT_THAT(shown_merged({{"1"}, {"2"}}, {"B1:B2", "A2:C2"}), refusal("B1:B2 and A2:C2 overlap"));
  EXPECT_THAT(shown_merged({}, {"A:B"}), refusal("is not a range"));
}

TEST(Workbook, ReadsManyRowsStringsAndMerges) {
  constexpr std::size_t count = 5000;
  test::TypedSheet typed{.name = "Many"};
  for (std::size_t row = 1; row <= count; ++row) {
    const std::string number = std::to_string(row);
    typed.rows.push_back({"fx" + number, "", number});
    typed.merges.push_back("A" + number + ":B" + number);
  }
  Opened opened(workbook_bytes({typed}));
  const Sheet sheet = *opened.read();
  ASSERT_EQ(sheet.cells.size(), 2 * count);
  for (std::size_t row = 0; row < count; ++row) {
    ASSERT_EQ(sheet.cells[2 * row].value.text(), typed.rows[row][0]);
    ASSERT_EQ(sheet.cells[2 * row].width, 2);
  }
}

TEST(Workbook, SaysWhatAFileIsThatIsNoWorkbook) {
  const std::string ole = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + std::string(504, '\0');
  EXPECT_THAT(shown(ole), refusal("old .xls format"));
  EXPECT_THAT(shown(ole + "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"s), refusal("encrypted"));
  EXPECT_THAT(shown(""s), refusal("empty"));
  EXPECT_THAT(shown("id,duration\r\nspark,1\r\n"s), refusal("CSV"));
  EXPECT_THAT(shown("\xef\xbb\xbf\n<html><table>"s), refusal("HTML"));
  EXPECT_THAT(shown("version https://git-lfs.github.com/spec/v1\noid sha256:0\n"s), refusal("git lfs pull"));
  EXPECT_THAT(shown("\x89PNG\r\n\x1a\n\0\0"s), refusal("no zip archive"));
  EXPECT_THAT(shown(ZipParts{{"mimetype", ""}, {"content.xml", ""}}), refusal(".ods"));
  EXPECT_THAT(shown(ZipParts{{"effects.csv", "id"}}), refusal("not a workbook"));

  ZipParts parts = small_parts();
  parts["xl/workbook.xml"] = "<w:document/>";
  EXPECT_THAT(shown(parts), refusal("not a workbook"));
  change(parts["_rels/.rels"], "workbook.xml", "workbook.bin");
  EXPECT_THAT(shown(parts), refusal(".xlsb"));
}

TEST(Workbook, SaysWhatIsWrongWithItsArchive) {
  const std::string bytes = zip_bytes(small_parts());
  EXPECT_THAT(shown(bytes.substr(0, bytes.size() - 30)), refusal("cut short"));
  EXPECT_THAT(shown(with_claim(bytes, sheet_part, Claim::flags, 1)), refusal("encrypted"));
  EXPECT_THAT(shown(with_claim(bytes, sheet_part, Claim::method, 97)), refusal("zip method"));
  EXPECT_THAT(shown(with_claim(bytes, sheet_part, Claim::crc, 1)), refusal("CRC"));
  EXPECT_THAT(shown(with_claim(bytes, sheet_part, Claim::size, 20)), refusal("size that the archive claims"));
  EXPECT_THAT(shown(with_claim(bytes, sheet_part, Claim::size, 9000)), refusal("damaged"));

  ZipParts parts = small_parts();
  parts["XL/workbook.xml"] = "";
  EXPECT_THAT(shown(parts), refusal("twice"));
}

TEST(Workbook, RefusesBadXml) {
  for (const char* xml : {"", "<worksheet><sheetData><row>", "<worksheet><sheetData><row/>", "<worksheet a='>",
                          "<worksheet></sheet>", "<worksheet/><worksheet/>", "<!DOCTYPE a []><worksheet/>",
                          "<worksheet><sheetData><row><c></v></row></sheetData></worksheet>", "<worksheet><!--"}) {
    ZipParts parts = small_parts();
    parts[sheet_part] = xml;
    EXPECT_THAT(shown(parts), refusal("'xl/worksheets/sheet1.xml' has bad XML")) << xml;
  }
  EXPECT_THAT(shown(workbook_parts_from_xml(repeated("<a>", 1000))), refusal("nested too deeply"));
}

TEST(Workbook, RefusesASharedStringThatIsNotThere) {
  for (const std::string index : {"1", "-1", "0.5", "99999999999999999999999"}) {
    EXPECT_THAT(shown_rows("<row><c t='s'><v>" + index + "</v></c></row>", "<si/>"), refusal("shared string")) << index;
  }
}

TEST(Workbook, LimitsWhatItUnpacksByWhatTheDirectoryClaims) {
  const std::string bytes = zip_bytes(small_parts());
  const std::string large = with_claim(bytes, sheet_part, Claim::size, 64 * mebibyte);
  EXPECT_THAT(shown(large), over_limit("100 times"));
  EXPECT_THAT(shown(with_claim(large, sheet_part, Claim::packed_size, 32 * mebibyte)), over_limit("100 times"));
  EXPECT_THAT(shown(with_claim(bytes, sheet_part, Claim::size, 512 * mebibyte)), over_limit("512 MiB"));

  // With enough packed bytes the same claim is within the limits, and is found to be false.
  const std::string padded = zip_bytes(workbook_parts_from_xml(std::string(mebibyte, ' ')), test::Packing::stored);
  EXPECT_THAT(shown(with_claim(padded, sheet_part, Claim::size, 65 * mebibyte)), refusal("damaged"));
}

TEST(Workbook, LimitsTheTextOfItsCellsWithEveryUseCounted) {
  const std::string text(mebibyte, 'a');
  const auto uses = [&](std::size_t count) {
    return zip_bytes(
        workbook_parts_from_xml("<sheetData>" + repeated("<row><c t='s'><v>0</v></c></row>", count) + "</sheetData>",
                                "<si><t>" + text + "</t></si>"));
  };
  EXPECT_TRUE(Opened(uses(64)).read());
  EXPECT_THAT(shown(uses(65)), over_limit("64 MiB"));

  std::vector<std::vector<std::string>> rows(64, {"", "1"});
  rows[0][0] = text;
  EXPECT_THAT(shown_merged(rows, {"A1:A64"}), over_limit("64 MiB"));
}

TEST(Workbook, LimitsTheSizeOfOneRow) { EXPECT_THAT(shown_cells(std::string(8 * mebibyte, ' ')), over_limit("8 MiB")); }

TEST(Workbook, KeepsItsRulesWhenItIsMangled) {
  const ZipParts sound = workbook_parts(
      {{"One", {{"id", "", "TRUE"}, {"a_x000D_&", "1.50", "=A1"}, {"", "#N/A", "火"}}, {"A1:B1", "A2:A3"}}});
  const std::vector<std::string> names = {sheet_part, sheet_part, strings_part, links_part, "xl/workbook.xml"};
  std::mt19937 random(1);
  const auto mangle = [&](std::string& text) {
    constexpr std::string_view letters = "<>/\"&_:=ABC0123";
    const std::size_t at = random() % text.size();
    switch (random() % 4) {
      case 0:
        text.erase(at, random() % 8);
        break;
      case 1:
        text.insert(at, text.substr(random() % text.size(), random() % 40));
        break;
      case 2:
        text[at] = letters[random() % letters.size()];
        break;
      default:
        text[at] = static_cast<char>(random());
    }
  };
  for (int round = 0; round < 2000; ++round) {
    ZipParts parts = sound;
    const bool mangles_archive = round % 4 == 0;
    if (!mangles_archive) mangle(parts[names[random() % names.size()]]);
    std::string bytes = zip_bytes(parts, mangles_archive ? test::Packing::deflated : test::Packing::stored);
    if (mangles_archive) mangle(bytes);
    ASSERT_EQ(test::broken_workbook_rule(bytes), "") << "round " << round;
  }
}

}  // namespace
}  // namespace kinecue::detail::workbook_test
