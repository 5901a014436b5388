// Random events to 10,000 machines, through the public `send`, beside Boost.MSM and Boost.Statechart.
#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "bench/machines_fleet.hpp"
#include "bench/ratios.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::bench {
namespace {

constexpr std::array<Name, 4> event_names = {"e0", "e1", "e2", "e3"};

std::string counted_state(const std::string& name, const std::string& children = {}) {
  return name + ": {enter: {set: {entries: entries + 1}}, exit: {set: {exits: exits + 1}}" +
         (children.empty() ? "" : ", states: {" + children + "}") + "},\n";
}

std::string named(char kind, int number) { return kind + std::to_string(number); }

/// The peers report nothing but their counters, so in the `masked` mode neither do we. In all others the world has its
/// default options, and the game reads every event.
enum class Mode {
  masked,
  reported,
  guarded,
  /// Guarded, and the `set` reads a number that comes with the event.
  with_number,
  /// Guarded, and each leaf has an `after` that never comes, so that every move is interpreted and books a timer.
  timed,
};

class ProjectWriter {
 public:
  explicit ProjectWriter(Mode mode) : mode_(mode) {}

  std::string write(Shape shape) {
    const std::string states = shape == Shape::flat ? write_flat() : write_level(0, 0);
    return "machines: {m: {variables: {entries: 0, exits: 0, energy: 0}, states: {" + states + "}, transitions: [" +
           rows_ + "]}}";
  }

 private:
  void add_row(const std::string& from, int event, const std::string& to) {
    rows_ += "{from: " + from + ", event: " + named('e', event) + ", to: " + to;
    const std::string gain = mode_ == Mode::with_number ? "event.gain" : "1";
    if (mode_ >= Mode::guarded) rows_ += ", if: energy < 1000, do: {set: {energy: energy * 0.75 + " + gain + "}}";
    rows_ += "},\n";
    if (mode_ == Mode::timed && event == 0) rows_ += "{from: " + from + ", after: 3600, to: " + to + "},\n";
  }

  std::string write_flat() {
    std::string states;
    for (int state = 0; state < 8; ++state) {
      states += counted_state(named('s', state));
      int event = 0;
      for (const int stride : flat_strides) add_row(named('s', state), event++, named('s', (state + stride) % 8));
    }
    return states;
  }

  std::string write_level(int level, int parent) {
    const char kind = "tms"[level];
    std::string states;
    for (const int state : {2 * parent, 2 * parent + 1}) {
      states += counted_state(named(kind, state), level < 2 ? write_level(level + 1, state) : "");
      add_row(named(kind, state), 2 - level, named(kind, state ^ 1));
      if (level == 2) add_row(named(kind, state), 3, named(kind, state));
    }
    return states;
  }

  Mode mode_;
  std::string rows_;
};

template <Mode mode>
class KinecueFleet final : public Fleet {
 public:
  explicit KinecueFleet(Shape shape)
      : world_(load({{"fleet.yaml", ProjectWriter(mode).write(shape)}}).library,
               {.events = mode == Mode::masked ? EventMask() : EventMask::all()}) {
    while (handles_.size() < fleet_size) {
      handles_.push_back(world_.machines().start("m", world_.targets().create(handles_.size() + 1)));
    }
  }

  static std::unique_ptr<Fleet> make(Shape shape) { return std::make_unique<KinecueFleet>(shape); }

  void send(const std::vector<Send>& sends) override {
    constexpr std::size_t sends_per_frame = 1024;
    Machines& machines = world_.machines();
    for (std::size_t first = 0; first < sends.size(); first += sends_per_frame) {
      for (const Send send : std::span(sends).subspan(first, sends_per_frame)) {
        if constexpr (mode == Mode::with_number) {
          constexpr Name gain = "gain";
          machines.send(handles_[send.machine], event_names[send.event], {{gain, 1}});
        } else {
          machines.send(handles_[send.machine], event_names[send.event]);
        }
      }
      world_.update(1.0 / 60);
      std::uint64_t heard = 0;
      for (const Event& event : world_.events()) {
        if (event.type == EventType::state_entered) heard += event.name.hash() ^ event.user_value;
      }
      benchmark::DoNotOptimize(heard);
    }
  }

  Tally tally(std::size_t machine) override {
    const Machines& machines = world_.machines();
    const Machine handle = handles_[machine];
    return {machines.current_state(handle).text().back() - '0',
            static_cast<std::uint64_t>(machines.get(handle, "entries")),
            static_cast<std::uint64_t>(machines.get(handle, "exits")), machines.get(handle, "energy")};
  }

 private:
  World world_;
  std::vector<Machine> handles_;
};

/// Too many for a branch predictor to learn.
std::vector<Send> random_sends() {
  std::mt19937 random(1);
  std::vector<Send> sends(std::size_t{1} << 18);
  for (Send& send : sends) {
    send = {static_cast<std::uint16_t>(random() % fleet_size),
            static_cast<std::uint16_t>(random() % event_names.size())};
  }
  return sends;
}

using MakeFleet = std::unique_ptr<Fleet> (*)(Shape);

void time_sends(benchmark::State& state, Shape shape, MakeFleet make, MakeFleet make_witness) {
  const std::vector<Send> sends = random_sends();
  const std::unique_ptr<Fleet> fleet = make(shape);
  const std::unique_ptr<Fleet> witness = make_witness(shape);
  fleet->send(sends);
  witness->send(sends);
  for (std::size_t machine = 0; machine < fleet_size; ++machine) {
    if (fleet->tally(machine) != witness->tally(machine)) return state.SkipWithError("the sides disagree");
  }
  for ([[maybe_unused]] auto pass : state) fleet->send(sends);
  report_items(state, std::ssize(sends));
}

void add_workload(const std::string& name, Shape shape) {
  const auto add = [&](const std::string& side, MakeFleet make, MakeFleet make_witness) {
    benchmark::RegisterBenchmark((name + "/" + side).c_str(), time_sends, shape, make, make_witness)->Iterations(12);
    return name + "/" + side;
  };
  const std::string masked = add("kinecue", KinecueFleet<Mode::masked>::make, make_msm_fleet);
  const std::string reported = add("kinecue_reported", KinecueFleet<Mode::reported>::make, make_msm_fleet);
  const std::string guarded = add("kinecue_guarded", KinecueFleet<Mode::guarded>::make, make_guarded_msm_fleet);
  const std::string numbered = add("kinecue_number", KinecueFleet<Mode::with_number>::make, make_guarded_msm_fleet);
  const std::string timed = add("kinecue_timed", KinecueFleet<Mode::timed>::make, make_guarded_msm_fleet);
  const std::string msm = add("boost_msm", make_msm_fleet, make_statechart_fleet);
  const std::string guarded_msm = add("boost_msm_guarded", make_guarded_msm_fleet, KinecueFleet<Mode::guarded>::make);
  const std::string statechart = add("boost_statechart", make_statechart_fleet, make_msm_fleet);
  add_ratios({{4, name + " machines, events masked", masked, {msm}, Ratio::Goal::times_faster, 1},
              {4, name + " machines, events masked", masked, {statechart}, Ratio::Goal::times_faster, 4},
              {4, name + ", events read", reported, {msm}},
              {4, name + ", guard and set, events read", guarded, {guarded_msm}, Ratio::Goal::times_faster, 0.4},
              {4, name + ", the same with event.gain", numbered, {guarded_msm}},
              {4, name + ", the same with timers", timed, {guarded_msm}}});
}

[[maybe_unused]] const bool are_machines_added = [] {
  add_workload("flat", Shape::flat);
  add_workload("nested", Shape::nested);
  return true;
}();

}  // namespace
}  // namespace kinecue::bench
