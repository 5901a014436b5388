// Data that loads, but most likely not as its author meant.
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "kinecue/load.hpp"
#include "loader/decode_checks.hpp"

namespace kinecue::test {
namespace {

constexpr std::string_view before_suspect = "properties: {glow: color, aim: quat, heat: float}\ntweens:\n  t: ";

TEST(Suspicious, AnOpacityAboveOne) {
  expect_one_diagnostic_each("a.yaml", before_suspect, "\n",
                             {
                                 {"suspicious", "{to: {opacity: ^100}}", "write 1"},
                                 {"suspicious", "{from: {opacity: ^50}}", "for 50%, write 0.5"},
                                 {"suspicious", "{set: {opacity: ^128}}", "for 128 of 255, write 0.502"},
                                 {"suspicious", "{to: {opacity: {value: ^1.5, ease: quad_in}}}", "write 1"},
                                 {"suspicious", "{to: {glow.a: ^80}}", "write 0.8"},
                                 {"suspicious", "{to: {color: ^[1, 0, 0, 50]}}", "write [1, 0, 0, 0.5]"},
                                 {"suspicious", "{to: {color: ^[1, 1, 1, 255]}}", "write [1, 1, 1, 1]"},
                             });
}

TEST(Suspicious, AColourInBytesOrAsBareDigits) {
  expect_one_diagnostic_each("a.yaml", before_suspect, "\n",
                             {
                                 {"suspicious", "{to: {color: ^[255, 64, 64]}}", "\"#ff4040\" or [1, 0.251, 0.251]"},
                                 {"suspicious", "{to: {glow: ^[255, 0, 0, 0.5]}}", "[1, 0, 0, 0.5]"},
                                 {"suspicious", "{to: {glow: ^[10, 10, 10, 255]}}", "\"#0a0a0aff\""},
                                 {"suspicious", "{punch: {color: ^[51, 0]}}", "write [0.2, 0]"},
                                 {"suspicious", "{to: {color.r: ^51}}", "write 0.2"},
                                 {"suspicious", "{to: {color: ^[255, self.color.g, 0]}}", "not to 255"},
                                 {"suspicious", "{to: {color: 1}, through: [^[0, 255, 0]]}", "\"#00ff00\""},
                                 {"suspicious", "{to: {color: ^128}}", "\"#808080\""},
                                 {"suspicious", "{to: {color: ^404040}}", "\"#404040\""},
                                 {"suspicious", "{to: {color: ^004080}}", "\"#004080\""},
                                 {"suspicious", "{to: {color: ^333}}", "\"#333\""},
                                 {"suspicious", "{to: {color: ^0xff4040}}", "\"#ff4040\""},
                                 {"suspicious", "{to: {color: ^0x00ff00}}", "\"#00ff00\""},
                             });
}

TEST(Suspicious, HalfATurnOrMoreOfAQuat) {
  expect_one_diagnostic_each("a.yaml", before_suspect, "\n",
                             {
                                 {"suspicious", "{by: {orientation: ^[0, 0, 360]}}", "by: {rotation: [0, 0, 360]}"},
                                 {"suspicious", "{by: {orientation: ^[0, -180, 0]}}", "[0, -180, 0]"},
                                 {"suspicious", "{by: {orientation: ^[0, 1, 0, -1]}}", "[0, 270, 0]"},
                                 {"suspicious", "{by: {aim: ^[200, 0, 0]}}", "'rotation'"},
                             });
}

TEST(Suspicious, ConstantsAreFollowedThroughDefaultsAndParameters) {
  expect_one_diagnostic_each(
      "a.yaml",
      "effects: [{id: fx, file_path: a, tween: inner}]\ntweens:\n"
      "  inner: {params: {a: 1, c: 1}, sequence: [{to: {scale: $a}}, {to: {opacity: $a, color: $c}}]}\n",
      "\n",
      {
          {"suspicious", "properties: {glow: {type: color, default: ^[0, 0, 255]}}", "\"#0000ff\""},
          {"suspicious", "  t: {params: {a: ^40}, to: {opacity: $a}, from: {color.a: $a}}", "0.4"},
          {"suspicious", "  t: {play: inner, with: {a: ^40}}", "0.4"},
          {"suspicious", "  t: {spawn: fx, with: {c: ^[0, 0, 255]}}", "\"#0000ff\""},
          {"suspicious", "  t: {params: {b: ^40}, play: inner, with: {a: $b}}", "0.4"},
          {"suspicious", "machines: {m: {states: {s: {play: {play: inner, with: {a: ^40}}}}}}", "0.4"},
          {"suspicious", "machines: {m: {states: {s: {enter: {play: inner, with: {c: ^[0, 99, 0]}}}}}}", "#006300"},
      });
}

TEST(Suspicious, OptionsThatCannotHaveTheirEffect) {
  expect_one_diagnostic_each(
      "a.yaml", before_suspect, "\n",
      {
          {"suspicious", "{to: {position: {follow: ^self}}}", "itself"},
          {"suspicious", "{roles: [foe], target: foe, sequence: [{to: {scale: {follow: ^foe}}}]}", "itself"},
          {"suspicious", "{roles: {all: list}, each: all, do: {to: {scale: {follow: ^item}}}}", "itself"},
          {"suspicious", "^{to: {scale: 2}, repeat_mode: refresh}", "'repeat'"},
      });
}

TEST(Suspicious, OrdinaryValuesAreLeftAlone) {
  for (const char* step : {
           "{to: {opacity: 1, heat: 100, position: [255, 64, 64], color: \"#ff4040\"}}",
           "{to: {color: [16, 4, 2, 1], glow: [20.5, 1, 1]}}",
           "{to: {color: [300, 0, 0], glow.r: 16}}",
           "{by: {opacity: 2, orientation: [179, 0, -179], rotation: [0, 0, 360], aim: [0, 0, 0.7, 0.7]}}",
           "{to: {orientation: [0, 0, 270]}}",
           "{params: {a: 50}, to: {opacity: $a / 100, color: self.color}}",
           "{roles: [foe], target: foe, to: {position: {follow: self}}}",
           "{roles: {all: list}, each: all, do: {to: {scale: {follow: self}}}}",
           "{params: {n: 1}, by: {scale: 1}, repeat: $n, repeat_mode: refresh}",
       }) {
    const std::string text = std::string(before_suspect) + step;
    EXPECT_EQ(format(load({{"a.yaml", text}}).diagnostics), "") << step;
  }
}

}  // namespace
}  // namespace kinecue::test
