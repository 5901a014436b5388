#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Outcome draw(std::string_view project, const std::string& arguments) {
  const Scratch scratch;
  scratch.write("data.yaml", project);
  return scratch.run("graph data.yaml " + arguments);
}

constexpr std::string_view door = R"(
machines:
  door:
    states:
      shut: {states: {last: {type: history, default: locked}, ajar: {}, locked: {}}}
      gone: {type: final}
    transitions:
      - {from: shut, event: [kick, bash], to: gone, do: {emit: crash}}
      - {from: ajar, after: 250ms, to: locked}
      - {from: any, event: reset, to: last}
      - {from: locked, event: knock}
)";

TEST(Graph, DrawsACopyInsideItsStateWithCooldownsAndRoles) {
  const Outcome drawn = draw(R"(
machines:
  melee: {roles: [foe], states: [wind, over], transitions: [{from: any, event: parry, to: over, do: {send: hit, to: foe}}]}
  knight:
    roles: [foe]
    states: {idle: {}, heavy: {use: melee}}
    transitions: [{from: idle, cooldown: 2, to: heavy/wind}]
)",
                             "--machine knight");
  EXPECT_THAT(drawn.out, HasSubstr("state \"heavy/wind\" as s3"));
  EXPECT_THAT(drawn.out, HasSubstr("s1 --> s3 : cooldown 2s"));
  EXPECT_THAT(drawn.out, HasSubstr("s2 --> s2 : parry / send hit to foe (to heavy/over)"));
}

TEST(Graph, DrawsMermaidByDefault) {
  EXPECT_EQ(draw(door, "--machine door").out, R"text(stateDiagram-v2
  state "any" as s0
  state "shut" as s1 {
    state "last (history)" as s2
    state "ajar" as s3
    state "locked" as s4
    [*] --> s3
  }
  state "gone" as s5
  s5 --> [*]
  [*] --> s1
  s2 --> s4 : default
  s1 --> s5 : kick, bash / emit crash
  s3 --> s4 : after 0.25s
  s0 --> s2 : reset
  s4 --> s4 : knock (stays)
)text");
}

TEST(Graph, EndsDotArrowsAtTheBordersOfClusters) {
  const std::string dot = draw(door, "--machine door --format dot").out;
  EXPECT_THAT(dot, HasSubstr("subgraph cluster_s1 {\n    label=\"shut\";"));
  EXPECT_THAT(dot, HasSubstr("s1 -> s5 [ltail=cluster_s1, label=\"kick, bash / emit crash\"];"));
  EXPECT_THAT(dot, HasSubstr("s1 -> s3 [arrowhead=vee];"));
}

TEST(Graph, SeparatesTheRegionsOfAParallelMachine) {
  EXPECT_THAT(draw("machines: {m: {type: parallel, states: [a, b]}}", "--machine m").out,
              HasSubstr("state \"m\" as machine {\n    state \"a\" as s1\n    --\n    state \"b\" as s2\n  }"));
}

TEST(Graph, KeepsTheUsersTextOutOfTheSyntax) {
  constexpr std::string_view odd = R"(
machines:
  ui/node:
    states: [state, _end_]
    transitions: [{from: state, event: "*", if: "in(\"state\") &&\n1 < 2 % 3", to: _end_}]
)";
  const std::string mermaid = draw(odd, "--machine ui/node").out;
  EXPECT_THAT(mermaid, HasSubstr("state \"#95;end#95;\" as s2"));
  EXPECT_THAT(mermaid, HasSubstr(": #42; if in(#34;state#34;) #38;#38; 1 #60; 2 #37; 3\n"));
  const std::string dot = draw(odd, "--machine ui/node --format dot").out;
  EXPECT_THAT(dot, HasSubstr("digraph \"ui/node\" {"));
  EXPECT_THAT(dot, HasSubstr(R"(label="* if in(\"state\") &amp;&amp; 1 < 2 % 3")"));
  EXPECT_THAT(dot, Not(HasSubstr("_end_ ")));
}

TEST(Graph, JoinsTheRowsOfOneArrowSoThatMermaidLosesNone) {
  constexpr std::string_view busy = R"(
machines:
  m:
    variables: {x: 0}
    states: [a, b]
    transitions:
      - {from: [a, b], event: tick}
      - {from: a, if: x < 1, to: b}
      - {from: a, event: again, to: a}
      - {from: a, to: b}
      - {from: any, event: ping}
      - {from: any, event: pong}
)";
  EXPECT_THAT(draw(busy, "--machine m").out, EndsWith(R"(
  s1 --> s1 : tick (stays)<br>again
  s2 --> s2 : tick (stays)
  s1 --> s2 : if x #60; 1<br>(always)
  s0 --> s0 : ping (stays)<br>pong (stays)
)"));
  EXPECT_THAT(draw(busy, "--machine m --format dot").out, HasSubstr("s1 -> s1 [label=\"again\"];"));
}

TEST(Graph, DrawsARowBetweenAStateAndOneInsideItAsAMermaidLoop) {
  constexpr std::string_view nested = R"(
machines:
  m:
    states: {outer: {states: {middle: {states: [a, b]}}}}
    transitions:
      - {from: outer, event: tick}
      - {from: outer, event: dive, to: b}
      - {from: b, event: rise, to: outer}
      - {from: any, event: reset, to: a}
)";
  EXPECT_THAT(draw(nested, "--machine m").out, EndsWith(R"(
  s1 --> s1 : tick (stays)<br>dive (to b)
  s4 --> s4 : rise (to outer)
  s0 --> s3 : reset
)"));
}

TEST(Graph, KeepsNamesFromStartingAMarkdownList) {
  constexpr std::string_view listed = R"(
machines:
  m:
    states: [a-b, "---"]
    transitions: [{from: a-b, event: "1.2", to: "---"}, {from: "---", event: "-", do: {emit: x}}]
)";
  const std::string mermaid = draw(listed, "--machine m").out;
  EXPECT_THAT(mermaid, HasSubstr("state \"a-b\" as s1\n  state \"#45;--\" as s2"));
  EXPECT_THAT(mermaid, EndsWith("s1 --> s2 : 1#46;2\n  s2 --> s2 : #45; / emit x (stays)\n"));
}

TEST(Graph, RefusesAnUnknownMachineAndBadData) {
  const Outcome unknown = draw(door, "--machine dor");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("did you mean 'door'?"));
  const Outcome bad = draw("machines: {m: {initial: b, states: [a]}}", "--machine m");
  EXPECT_EQ(bad.status, 1);
  EXPECT_EQ(bad.out, "");
}

}  // namespace
}  // namespace kinecue::test
