#include "font.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace sample {
namespace {

constexpr float grid_height = 8;
constexpr float advance = 9;
constexpr float grid_width = 6;
/// A column of the grid is narrower than a row is tall.
constexpr float column = 0.85F;

// Each entry is a character, then its strokes. A stroke is a run of points, each two digits: x in 0..6 from the left
// and y in 0..8 from the top.
constexpr auto glyphs = std::to_array<std::string_view>({
    "A 080220406268 0565",
    "B 08005061635404 5465675808",
    "C 6150100107185867",
    "D 00406266480800",
    "E 60000868 0454",
    "F 600008 0454",
    "G 61501001071858676434",
    "H 0008 6068 0464",
    "I 1050 3038 1858",
    "J 606758180706",
    "K 0008 602404 2468",
    "L 000868",
    "M 0800356068",
    "N 08006860",
    "O 105061675818070110",
    "P 08005061645505",
    "Q 105061675818070110 4669",
    "R 08005061635404 3468",
    "S 615010010314546567581807",
    "T 0060 3038",
    "U 000718586760",
    "V 003860",
    "W 0018345860",
    "X 0068 6008",
    "Y 003460 3438",
    "Z 00600868",
    "0 105061675818070110 4325",
    "1 123038 1858",
    "2 0110506163060868",
    "3 01105061635424 546567581807",
    "4 58500666",
    "5 600003536467581807",
    "6 50100107185867645303",
    "7 006028",
    "8 14030110506163541405071858676554",
    "9 18586761501001041565",
    ". 3838",
    ", 3729",
    ": 3232 3737",
    "! 3035 3838",
    "? 01105061633536 3838",
    "- 1454",
    "+ 1454 3236",
    "_ 0868",
    "/ 5018",
    "' 3032",
    "< 511457",
    "> 115417",
});

std::vector<Segment> strokes_of(char letter, Point corner, Point cell) {
  if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  const auto glyph = std::find_if(glyphs.begin(), glyphs.end(), [&](auto entry) { return entry[0] == letter; });
  if (glyph == glyphs.end()) return {};

  const auto point = [&](std::size_t at) { return corner + Point((*glyph)[at] - '0', (*glyph)[at + 1] - '0') * cell; };
  std::vector<Segment> segments;
  for (std::size_t at = 2; at + 3 < glyph->size(); at += 2) {
    if ((*glyph)[at + 2] == ' ') {
      ++at;
    } else {
      segments.push_back({point(at), point(at + 2)});
    }
  }
  return segments;
}

}  // namespace

float text_width(std::string_view text, float height) {
  return text.empty() ? 0
                      : (static_cast<float>(text.size() - 1) * advance + grid_width) * column * height / grid_height;
}

void draw_text(Canvas& canvas, Point at, std::string_view text, const TextStyle& style) {
  if (style.height < 1 || style.color.a <= 0) return;
  const float unit = style.height / grid_height;
  const float share_to_the_left = style.align == Align::left ? 0.0F : style.align == Align::center ? 0.5F : 1.0F;
  Point corner = at - Point(text_width(text, style.height) * share_to_the_left, style.height / 2);
  for (const char letter : text) {
    canvas.lines(strokes_of(letter, corner, {unit * column, unit}), std::max(1.5F, unit * 1.15F), style.color);
    corner.x += advance * column * unit;
  }
}

}  // namespace sample
