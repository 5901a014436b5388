// A backend that records its calls, and fails the test on any that breaks the promised order.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "kinecue/effect_backend.hpp"

namespace kinecue::test {

class Recorder final : public EffectBackend {
 public:
  enum class State { hidden, running, fading };

  struct Thing {
    std::string id;
    std::string file_path;
    State state = State::hidden;
    Pose pose{};
    Time age{};
    double speed = 1;
    Effect instance{};
  };

  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() override { EXPECT_EQ(things.size(), 0U) << "objects have leaked"; }

  std::optional<Object> create(const EffectRow& row) override {
    if (missing.contains(std::string(row.file_path()))) return std::nullopt;
    things[++last_] = {row.id().to_string(), std::string(row.file_path())};
    note("create", last_);
    return last_;
  }

  void start(Object object, const Pose& pose, Time age) override {
    Thing& thing = advance(object, State::hidden, State::running);
    thing.pose = pose;
    thing.age = age;
    thing.speed = 1;
    note("start", object);
  }

  void move(Object object, const Pose& pose) override {
    Thing& thing = advance(object, State::running, State::running);
    EXPECT_FALSE(thing.pose == pose) << "told of a move that changes nothing";
    thing.pose = pose;
    note("move", object);
  }

  void stop(Object object) override {
    advance(object, State::running, State::fading);
    note("stop", object);
  }

  void recycle(Object object) override {
    advance(object, State::fading, State::hidden);
    note("recycle", object);
  }

  void destroy(Object object) override {
    advance(object, State::hidden, State::hidden);
    things.erase(object);
    note("destroy", object);
  }

  Time length(Object object) override {
    note("length", object);
    return reported_length;
  }

  void set_speed(Object object, double speed) override { things.at(object).speed = speed; }

  void set_instance(Object object, Effect instance) override {
    things.at(object).instance = instance;
    if (on_instance) on_instance(object);
  }

  /// The calls since the last time, such as "start 1".
  std::vector<std::string> calls() { return std::exchange(calls_, {}); }

  std::map<Object, Thing> things;
  /// The paths that cannot be created.
  std::set<std::string> missing;
  Time reported_length = 1;
  /// Runs at the end of each call.
  std::function<void(const std::string& call, Object object)> hook;
  /// The same for `set_instance`, which is not among the `calls`.
  std::function<void(Object object)> on_instance;

 private:
  Thing& advance(Object object, State from, State to) {
    Thing& thing = things.at(object);
    EXPECT_EQ(std::exchange(thing.state, to), from) << "object " << object;
    return thing;
  }

  void note(const std::string& call, Object object) {
    calls_.push_back(call + " " + std::to_string(object));
    if (hook) hook(call, object);
  }

  Object last_ = 0;
  std::vector<std::string> calls_;
};

}  // namespace kinecue::test
