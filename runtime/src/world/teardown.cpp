// The end of a world. The game's functions may hold objects whose destructors call the world, so all of them are
// destroyed while every system is still whole.
#include <functional>
#include <utility>

#include "world/systems.hpp"

namespace kinecue::detail {
namespace {

/// A destructor may hand the world new functions, which the next round destroys.
constexpr int most_rounds = 1000;

// Every binding ends before any getter is destroyed, so that no destructor can make the world read bound memory.
// Returns whether there was a getter and setter.
bool destroy_bindings(Systems& systems) {
  Channels& channels = systems.values.channels();
  Vector<Held<Accessors::Functions>> taken(&systems.core.memory);
  for (std::uint32_t target = 0; target < systems.targets.size(); ++target) {
    channels.for_each_of(target, [&](std::uint32_t /*property*/, Channel& channel) {
      if (channel.accessors != nullptr) taken.push_back(std::move(channel.accessors->functions));
      channels.unbind(target, channel, false);
    });
  }
  return !taken.empty();
}

void destroy_eases(Systems& systems) {
  const HostEases taken = std::exchange(systems.values.eases(), HostEases(&systems.core.memory));
}

/// Takes the game's functions out of the tweens built in code. The definitions stay, since playbacks point into them.
class BuiltTweenFunctions {
 public:
  explicit BuiltTweenFunctions(Memory& memory) : seen_(&memory), calls_(&memory), progresses_(&memory) {}

  /// Returns whether there was a definition that it had not seen.
  bool destroy_functions(const DefinedTweens& defined) {
    bool had_any = false;
    const std::size_t named = defined.named().size();
    seen_.resize(named + defined.unnamed().size());
    for (std::size_t index = 0; index < seen_.size(); ++index) {
      const Held<const TweenDef>& definition =
          (index < named ? defined.named()[index] : defined.unnamed()[index - named]).definition;
      if (std::exchange(seen_[index], definition).get() == definition.get()) continue;
      had_any = true;
      // The cast is safe: the world made this copy itself, and the object is not const.
      take_functions(const_cast<StepDef&>(definition->step));
    }
    calls_.clear();
    progresses_.clear();
    return had_any;
  }

 private:
  void take_functions(StepDef& step) {
    constexpr auto linear = [](double start, double end, double /*current*/, double ratio) {
      return start + (end - start) * ratio;
    };
    if (step.call) calls_.push_back(std::exchange(step.call, nullptr));
    if (step.progress) progresses_.push_back(std::exchange(step.progress, linear));
    for (std::vector<TrackDef>* tracks : {&step.from, &step.tracks}) {
      for (TrackDef& track : *tracks) {
        if (track.progress) progresses_.push_back(std::exchange(track.progress, linear));
      }
    }
    for (StepDef& child : step.children) take_functions(child);
  }

  Vector<Held<const TweenDef>> seen_;
  Vector<std::function<void(Playback)>> calls_;
  Vector<Progress> progresses_;
};

}  // namespace

Systems::~Systems() {
  machines.shut_down();
  core.end();
  // As in a callback, the game cannot update, save, restore or reload from here on.
  const Core::Call call(core);
  effects.store().objects.destroy_all();

  BuiltTweenFunctions built_tweens(core.memory);
  // `destroy_eases` cannot say whether it destroyed any, and a destructor there may have added other functions. So the
  // loop ends only after two rounds in a row that find nothing.
  for (int round = 0, empty_rounds = 0; round < most_rounds && empty_rounds < 2; ++round) {
    bool had_any = destroy_bindings(*this);
    checkpoints.drop_all();
    // Events go before the machines made in code, whose names they borrow.
    had_any = core.events.drop_all() || had_any;
    had_any = tweens.store().callbacks.destroy_functions() || had_any;
    had_any = subscribers.remove_all() || had_any;
    had_any = machines.destroy_functions() || had_any;
    had_any = built_tweens.destroy_functions(tweens.store().defined) || had_any;
    destroy_eases(*this);
    empty_rounds = had_any ? 0 : empty_rounds + 1;
  }
}

}  // namespace kinecue::detail
