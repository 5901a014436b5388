// Passes glm's types through every public call and struct that has them. `tools/dev hosts glm` compiles it under each
// of glm's configurations, and links it to a library that was built under none. It prints what is wrong.
#include <array>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <optional>

#include <glm/gtc/quaternion.hpp>
#include <kinecue/kinecue.hpp>

namespace {

constexpr const char* data = R"(
properties: {size: vec2}
effect_columns: {aim: vec3, tint: color, points: {type: vec3, list: true}, tints: {type: color, list: true}}
tweens:
  ping: {sequence: [{wait: 0.25}, {emit: ping}]}
effects:
  - {id: spark, file_path: fx/spark, duration: 9, offset: [0, 1, 0], scale: 2, tween: ping, inherit: [rotation, scale],
     aim: [1, 2, 3], tint: [0, 0.25, 0.5, 1], points: [[4, 5, 6]], tints: [[1, 0.5, 0.25, 0]]}
)";

int failures = 0;

void expect(const char* what, bool holds) {
  if (holds) return;
  std::printf("wrong: %s\n", what);
  ++failures;
}

void expect(const char* what, const kinecue::Value& found, const kinecue::Value& wanted) {
  bool is_near = found.size == wanted.size;
  for (std::size_t index = 0; index < wanted.size; ++index) {
    is_near = is_near && std::abs(found.numbers[index] - wanted.numbers[index]) < 1e-5;
  }
  expect(what, is_near);
}

/// Half a turn about z.
glm::quat half_turn() { return {0, glm::vec3(0, 0, 1)}; }

// A game has its own copies of glm's functions, which the linker gives to the library too if that calls them.
void do_arithmetic() {
  glm::vec3 vector = (glm::vec3(1, 2, 3) + glm::vec3(1)) * glm::vec3(2) - glm::vec3(0.0, 1.0, 2.0);
  vector += glm::vec3(1);
  vector *= glm::vec3(2);
  expect("the game's vectors", vector, {10, 12, 14});
  expect("the game's quaternions", half_turn() * half_turn(), {0, 0, 0, -1});
}

void read_columns(const kinecue::EffectRow& row) {
  expect("EffectRow::vector", row.vector("aim").value_or(glm::vec3(0)), {1, 2, 3});
  expect("EffectRow::color", row.color("tint").value_or(glm::vec4(0)), {0, 0.25, 0.5, 1});
  expect("CellList::vector", row.list("points").vector(0).value_or(glm::vec3(0)), {4, 5, 6});
  expect("CellList::color", row.list("tints").color(0).value_or(glm::vec4(0)), {1, 0.5, 0.25, 0});
  expect("cells that are not there",
         !row.vector("tint") && !row.color("aim") && !row.list("points").vector(1) && !row.list("tints").color(1));
}

template <class T>
void move_property(kinecue::World& world, kinecue::Name property, const T& start, const T& end) {
  kinecue::Targets& targets = world.targets();
  const std::array<kinecue::Target, 3> three{targets.create(), targets.create(), targets.create()};
  T memory = start;
  T behind_accessors = start;
  targets.bind(three[0], property, &memory);
  targets.bind(
      three[1], property, [&] { return behind_accessors; }, [&](T value) { behind_accessors = value; });
  targets.set(three[2], property, start);

  for (const kinecue::Target target : three) {
    expect("Targets::get", targets.get<T>(target, property), start);
    world.tweens().play(kinecue::Tween::to(property, end, 1), target);
  }
  world.update(1);
  expect("bound memory", memory, end);
  expect("bound accessors", behind_accessors, end);

  std::array<T, 3> values{start, start, start};
  expect("Targets::read", targets.read<T>(property, three, values));
  for (const T& value : values) expect("what Targets::read gave", value, end);
  for (const kinecue::Target target : three) targets.destroy(target);
}

struct Backend : kinecue::EffectBackend {
  std::optional<Object> create(const kinecue::EffectRow& row) override {
    read_columns(row);
    return 1;
  }
  void start(Object /*object*/, const kinecue::Pose& pose, kinecue::Time /*age*/) override { shown = pose; }
  void move(Object /*object*/, const kinecue::Pose& pose) override { shown = pose; }
  void stop(Object /*object*/) override {}
  void destroy(Object /*object*/) override {}

  kinecue::Pose shown;
};

void spawn_effects(kinecue::World& world, const Backend& backend) {
  expect("a new pose", backend.shown.orientation, {0, 0, 0, 1});
  const kinecue::Target parent = world.targets().create();
  world.targets().shift(parent, "position", glm::vec3(10, 0, 0));
  world.targets().set(parent, "orientation", half_turn());
  world.targets().set(parent, "scale", glm::vec3(3));

  const kinecue::Effect spark = world.effects().spawn(
      "spark",
      {.parent = parent, .position = glm::vec3(1, 0, 2), .orientation = half_turn(), .scale = glm::vec3(1, 2, 3)});
  const glm::vec3 position = backend.shown.position;
  expect("the position at the start", position, {7, -3, 6});
  expect("the orientation at the start", backend.shown.orientation, {0, 0, 0, -1});
  expect("the scale at the start", backend.shown.scale, {6, 12, 18});

  world.targets().set(world.effects().target(spark), "color", glm::vec4(0, 0.25, 0.5, 1));
  world.effects().set_parent(spark, {});
  world.update(0.5);
  expect("the colour after a move", backend.shown.color, {0, 0.25, 0.5, 1});
  expect("Effects::pose", world.effects().pose(spark) == backend.shown);
  expect("the last event", !world.events().empty() && world.events().back().name == "ping");
  if (!world.events().empty()) expect("Event::position", world.events().back().position, {7, -3, 6});

  world.tweens().play(kinecue::Tween::spawn("spark", {.offset = glm::vec3(1, 2, 3)}), parent);
  world.update(0.1);
  expect("the position from a spawn step", backend.shown.position, {11, 3, 3});
  expect("the orientation that a spawn has by default", backend.shown.orientation, {0, 0, 0, 1});
}

}  // namespace

int main() {
  const kinecue::LoadResult loaded = kinecue::load({{"game.yaml", data}});
  if (!loaded) {
    std::puts(kinecue::format(loaded.diagnostics).c_str());
    return 1;
  }
  do_arithmetic();
  read_columns(*loaded.library->effect("spark"));

  Backend backend;
  kinecue::World world(loaded.library, {.backends = {{1, &backend}}});
  move_property(world, "size", glm::vec2(1, 2), glm::vec2(3, 4));
  move_property(world, "position", glm::vec3(1, 2, 3), glm::vec3(4, 5, 6));
  move_property(world, "color", glm::vec4(0, 0.25, 0.5, 1), glm::vec4(1, 0.5, 0.25, 0));
  move_property(world, "orientation", glm::quat(0.8F, glm::vec3(0, 0, 0.6F)), half_turn());
  spawn_effects(world, backend);
  return failures == 0 ? 0 : 1;
}
