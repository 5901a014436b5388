// What people write who come from other tools, and the one diagnostic that each such mistake gets.
#include <initializer_list>

#include <gtest/gtest.h>

#include "loader/decode_checks.hpp"

namespace kinecue::test {
namespace {

void expect_hints_for_steps(std::initializer_list<Mistake> mistakes) {
  expect_one_diagnostic_each(
      "a.yaml", "effects: [{id: 7, file_path: fx/spark.tscn}]\ntweens:\n  pop: {wait: 1}\n  t: ", "\n", mistakes);
}

void expect_hints_for_rows(std::initializer_list<Mistake> mistakes) {
  expect_one_diagnostic_each("a.yaml",
                             "effects: [{id: 7, file_path: fx/spark}]\ntweens: {pop: {wait: 1}}\nmachines:\n  m:\n"
                             "    variables: {n: 0}\n    states: [a, b]\n    transitions:\n"
                             "      - {from: a, event: go, to: b}\n      - ",
                             "\n", mistakes);
}

TEST(Hints, Properties) {
  expect_hints_for_steps({
      {"unknown-name", "{to: {^alpha: 0}}", "'opacity'"},
      {"unknown-name", "{to: {^y: 0}}", "'position.y'"},
      {"unknown-name", "{to: {^translateX: 0}}", "'position.x'"},
      {"unknown-name", "{to: {^scaleX: 0}}", "'scale.x'"},
      {"unknown-name", "{to: {^rotate: 0}}", "'angle'"},
      {"unknown-name", "{to: {^rotation_degrees: 0}}", "'rotation'"},
      {"unknown-name", "{to: {^colour: 0}}", "'color'"},
      {"unknown-name", "{to: {^\"modulate:a\": 0}}", "'color.a'"},
      {"unknown-name", "{to: {^width: 0}}", "'properties'"},
      {"unknown-name", "{to: {scale: self.^alpha}}", "'opacity'"},
      {"unknown-name", "{to: {scale: ^this.scale}}", "'self'"},
  });
}

TEST(Hints, Eases) {
  expect_hints_for_steps({
      {"unknown-name", "{to: {scale: 2}, ease: ^bounce}", "'bounce_out'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^power2.out}", "'cubic_out'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^Power1.easeInOut}", "'quad_in_out'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^Ease.InSine}", "'sine_in'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^Tween.TRANS_SINE}", "'sine_out'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^none}", "'linear'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^inOut}", "'ease_in_out'"},
      {"unknown-name", "{to: {scale: 2}, ease: ^back.out(1.7)}", "{back_out: 1.7}"},
      {"unknown-name", "{to: {scale: 2}, ease: ^\"cubic-bezier(0, 0, 1, 1)\"}", "{cubic_bezier: [0, 0, 1, 1]}"},
      {"unknown-name", "{to: {scale: 2}, ease: {^elastic: 2}}", "'elastic_out'"},
      {"spelling", "{to: {scale: 2}, ease: ^ease-in}", "'ease_in'"},
  });
}

TEST(Hints, Values) {
  expect_hints_for_steps({
      {"wrong-type", "{to: {color: ^red}}", "\"#ff0000\""},
      {"wrong-type", "{to: {color: ^ff4040}}", "\"#ff4040\""},
      {"wrong-type", "{to: {color: ^40e040}}", "\"#40e040\""},
      {"unknown-name", "{to: {color: ^Color.RED}}", "\"#ff0000\""},
      {"unknown-name", "{to: {color: \"^rgb(255, 0, 0)\"}}", "#rrggbb"},
      {"wrong-type", "{to: {position.y: ^\"+=1\"}}", "'by' step: by: {position.y: 1}"},
      {"wrong-type", "{to: {angle: ^-=$a + 1}}", "by: {angle: -($a + 1)}"},
      {"wrong-type", "{to: {position: [0, ^\"+=1\"]}}", "'by'"},
      {"wrong-type", "{to: {scale: ^\"*=2\"}}", "self.scale * 2"},
      {"wrong-type", "{to: {angle: ^90deg}}", "write 90"},
  });
}

TEST(Hints, PlayAndSpawnTakenForEachOther) {
  expect_hints_for_steps({
      {"unknown-name", "{play: ^7}", "'spawn: 7'"},
      {"unknown-name", "{spawn: ^pop}", "'play: pop'"},
      {"unknown-name", "{spawn: ^fx/spark.tscn}", "'spawn: 7'"},
      {"unknown-name", "{spawn: ^spark}", "'spawn: 7'"},
      {"unknown-name", "{spawn: ^fx/smoke}", "add a row"},
  });
  expect_hints_for_rows({
      {"unknown-name", "{from: b, event: go, do: {play: ^7}}", "'spawn: 7'"},
      {"unknown-name", "{from: b, event: go, do: {spawn: ^pop}}", "'play: pop'"},
      {"unknown-name", "{from: b, event: go, do: {spawn: ^fx/spark}}", "'spawn: 7'"},
  });
}

TEST(Hints, KeysOfSteps) {
  expect_hints_for_steps({
      {"unknown-key", "{to: {scale: 2}, ^time: 1}", "'duration'"},
      {"unknown-key", "{to: {scale: 2}, ^easing: quad_in}", "'ease'"},
      {"unknown-key", "{to: {scale: 2}, ^loop: true}", "'repeat: forever'"},
      {"unknown-key", "{to: {scale: 2}, ^loops: -1}", "'repeat: forever'"},
      {"unknown-key", "{to: {scale: 2}, ^yoyo: true}", "'repeat_mode: yoyo'"},
      {"conflict", "{to: {scale: 2}, ^direction: alternate}", "'repeat_mode: yoyo'"},
      {"unknown-key", "{to: {scale: 2}, ^onComplete: done}", "emit"},
      {"unknown-key", "{^steps: [{wait: 1}]}", "'sequence'"},
      {"unknown-key", "{^opacity: 0, duration: 1}", "to: {opacity: 0}"},
      {"unknown-key", "{^x: 100, duration: 1}", "to: {position.x: 100}"},
      {"unknown-key", "{^health: 0}", "to: {health: 0}"},
      {"missing-key", "^{scale: 2, duration: 1}", "to: {scale: 2}"},
      {"conflict", "{to: {opacity: 0}, ^scale: 2}", "to: {scale: 2}"},
  });
}

TEST(Hints, Rows) {
  expect_hints_for_rows({
      {"unknown-key", "{from: b, ^on: go, to: a}", "'event'"},
      {"unknown-key", "{from: b, ^when: n > 1, to: a}", "'if'"},
      {"unknown-key", "{from: b, event: go, ^cond: n > 1, to: a}", "'if'"},
      {"unknown-key", "{from: b, event: go, ^target: a}", "'to'"},
      {"unknown-key", "{^source: b, event: go, to: a}", "'from'"},
      {"unknown-key", "{from: b, event: go, ^actions: [{emit: x}]}", "'do'"},
      {"unknown-name", "{from: ^\"*\", event: stop, to: a}", "'from: any'"},
      {"syntax", "{from: *^, event: stop, to: a}", "'from: any'"},
      {"unknown-name", "{from: b, event: go, if: ^damage > 1, to: a}", "event.damage"},
      {"unknown-name", "{from: b, event: go, if: ^context.n > 1, to: a}", "name alone"},
      {"wrong-type", "{from: b, event: go, do: ^n -= 1}", "{set: {n: n - 1}}"},
      {"wrong-type", "{from: b, event: go, do: [^n++]}", "{set: {n: n + 1}}"},
      {"wrong-type", "{from: b, event: go, do: ^n *= n + 1}", "{set: {n: n * (n + 1)}}"},
      {"wrong-type", "{from: b, event: go, do: {set: ^n = 0}}", "{set: {n: 0}}"},
      {"expression", "{from: b, event: go, do: {set: {n: ^+= 2}}}", "{set: {n: n + 2}}"},
  });
}

TEST(Hints, KeysOfMachinesAndStates) {
  expect_one_diagnostic_each(
      "a.yaml", "machines:\n  m: ", "\n",
      {
          {"unknown-key", "{states: {a: {^on_enter: {emit: x}}}}", "'enter'"},
          {"unknown-key", "{states: {a: {^entry: {emit: x}}}}", "'enter'"},
          {"unknown-key", "{states: {a: {^onExit: {emit: x}}}}", "'exit'"},
          {"unknown-key", "{states: {a: {^on: {go: b}}, b: {}}}", "'transitions'"},
          {"unknown-key", "{^context: {n: 0}, states: {a: {enter: {set: {n: 1}}}}}", "variables"},
      });
}

TEST(Hints, Extends) {
  expect_one_diagnostic_each(
      "a.yaml", "", "\n",
      {
          {"unknown-key", "tweens: {t: {^extend: u, duration: $time}}", "did you mean 'extends'?"},
          {"unknown-key", "tweens: {t: {^parent: u}}", "did you mean 'extends'?"},
          {"unknown-key", "machines: {m: {^inherits: n}}", "did you mean 'extends'?"},
          {"unknown-key", "machines: {m: {^base: n, states: [a], initial: b}}", "did you mean 'extends'?"},
          {"unknown-key", "tweens: {t: {sequence: [{^extends: u}]}}", "only on a whole tween or machine"},
          {"unknown-key", "machines: {m: {states: {a: {^extends: b}}}}", "only on a whole tween or machine"},
      });
}

}  // namespace
}  // namespace kinecue::test
