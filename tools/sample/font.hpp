// A small font of straight strokes: capitals, digits and some punctuation.
#pragma once

#include <string_view>

#include "canvas.hpp"

namespace sample {

enum class Align { left, center, right };

struct TextStyle {
  /// Of a capital, in pixels.
  float height = 12;
  Color color{1};
  Align align = Align::left;
};

float text_width(std::string_view text, float height);

/// Draws one line, centred vertically on `at`. Small letters are shown as capitals.
void draw_text(Canvas& canvas, Point at, std::string_view text, const TextStyle& style);

}  // namespace sample
