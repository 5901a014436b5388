// The flat and nested machines in Boost.MSM, with its queue and exception handling switched off for speed, and in
// Boost.Statechart.
#define BOOST_MPL_CFG_NO_PREPROCESSED_HEADERS
#define BOOST_MPL_LIMIT_VECTOR_SIZE 40
#define BOOST_MPL_LIMIT_MAP_SIZE 40
#define BOOST_BIND_GLOBAL_PLACEHOLDERS

#include <type_traits>
#include <utility>

#include <boost/mpl/list.hpp>
#include <boost/mpl/vector.hpp>
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/state.hpp>
#include <boost/statechart/state_machine.hpp>
#include <boost/statechart/transition.hpp>

#include "machines_fleet.hpp"

namespace kinecue::bench {
// It has a name because clang refuses Statechart events that have no linkage.
namespace peers {

namespace mpl = boost::mpl;

constexpr int flat_next(int state, int event) { return (state + flat_strides[static_cast<std::size_t>(event)]) % 8; }

template <class Machine, template <int> class Event>
class BoostFleet final : public Fleet {
 public:
  BoostFleet() {
    for (Machine& machine : machines_) machine.begin();
  }

  void send(const std::vector<Send>& sends) override {
    for (const Send send : sends) {
      Machine& machine = machines_[send.machine];
      switch (send.event) {
        case 0:
          machine.take(Event<0>());
          break;
        case 1:
          machine.take(Event<1>());
          break;
        case 2:
          machine.take(Event<2>());
          break;
        default:
          machine.take(Event<3>());
      }
    }
  }

  Tally tally(std::size_t machine) override { return machines_[machine].tally(); }

 private:
  std::vector<Machine> machines_ = std::vector<Machine>(fleet_size);
};

namespace with_msm {

using boost::msm::back::state_machine;

template <int>
struct Event {};

/// It brings the machine's variable along, as a submachine cannot reach the machine that holds it.
template <int>
struct GuardedEvent {
  double* energy = nullptr;
};

struct HasRoom {
  template <class Trigger, class... Rest>
  bool operator()(const Trigger& event, Rest&... /*rest*/) const {
    return *event.energy < 1000;
  }
};

struct Charge {
  template <class Trigger, class... Rest>
  void operator()(const Trigger& event, Rest&... /*rest*/) const {
    *event.energy = *event.energy * 0.75 + 1;
  }
};

template <bool guarded, class From, int event, class To>
using Row = std::conditional_t<guarded, boost::msm::front::Row<From, GuardedEvent<event>, To, Charge, HasRoom>,
                               boost::msm::front::Row<From, Event<event>, To>>;

template <class FrontEnd>
struct Outermost : state_machine<FrontEnd> {
  void begin() { this->start(); }
  template <int id>
  void take(Event<id> event) {
    this->process_event(event);
  }
};

template <class Machine>
struct WithEnergy : Machine {
  template <int id>
  void take(Event<id> /*event*/) {
    this->process_event(GuardedEvent<id>{&energy});
  }
  Tally tally() {
    Tally counts = Machine::tally();
    counts.energy = energy;
    return counts;
  }

  double energy = 0;
};

/// A state counts in the machine or submachine that holds it.
template <class Base>
struct Counted : Base {
  template <class Trigger, class Holder>
  void on_entry(const Trigger& /*event*/, Holder& holder) {
    if constexpr (!std::is_base_of_v<Counted, Holder>) ++holder.entries;
  }
  template <class Trigger, class Holder>
  void on_exit(const Trigger& /*event*/, Holder& holder) {
    ++holder.exits;
  }
};

template <class Derived>
struct Front : Counted<boost::msm::front::state_machine_def<Derived>> {
  using no_exception_thrown = int;
  using no_message_queue = int;

  std::uint64_t entries = 0;
  std::uint64_t exits = 0;
};

template <int>
struct Leaf : Counted<boost::msm::front::state<>> {};

template <bool guarded, int... cell>
auto flat_rows(std::integer_sequence<int, cell...>)
    -> mpl::vector<Row<guarded, Leaf<cell / 4>, cell % 4, Leaf<flat_next(cell / 4, cell % 4)>>...>;

template <bool guarded>
struct FlatFront : Front<FlatFront<guarded>> {
  using initial_state = Leaf<0>;
  using transition_table = decltype(flat_rows<guarded>(std::make_integer_sequence<int, 32>()));
};

template <bool guarded>
struct Flat : Outermost<FlatFront<guarded>> {
  // MSM numbers states in the order of the table's first column.
  Tally tally() const { return {this->current_state()[0], this->entries, this->exits}; }
};

template <bool guarded, int id>
struct MiddleFront : Front<MiddleFront<guarded, id>> {
  using initial_state = Leaf<0>;
  using transition_table = mpl::vector<Row<guarded, Leaf<0>, 0, Leaf<1>>, Row<guarded, Leaf<1>, 0, Leaf<0>>,
                                       Row<guarded, Leaf<0>, 3, Leaf<0>>, Row<guarded, Leaf<1>, 3, Leaf<1>>>;
};

template <bool guarded, class Child0, class Child1, int event, int id>
struct PairFront : Front<PairFront<guarded, Child0, Child1, event, id>> {
  using initial_state = Child0;
  using transition_table = mpl::vector<Row<guarded, Child0, event, Child1>, Row<guarded, Child1, event, Child0>>;
};

template <bool guarded, int id>
using Middle = state_machine<MiddleFront<guarded, id>>;
template <bool guarded, int id>
using Top = state_machine<PairFront<guarded, Middle<guarded, 0>, Middle<guarded, 1>, 1, id>>;

template <class Holder>
Tally tally_of_pair(const Holder& holder, const Tally& first, const Tally& second, int leaves_each) {
  return {holder.current_state()[0] == 0 ? first.leaf : leaves_each + second.leaf,
          holder.entries + first.entries + second.entries, holder.exits + first.exits + second.exits};
}

template <bool guarded, class TopState>
Tally tally_of_top(TopState& top) {
  return tally_of_pair(top, tally_of_pair(top.template get_state<Middle<guarded, 0>&>(), {}, {}, 1),
                       tally_of_pair(top.template get_state<Middle<guarded, 1>&>(), {}, {}, 1), 2);
}

template <bool guarded>
struct Nested : Outermost<PairFront<guarded, Top<guarded, 0>, Top<guarded, 1>, 2, 0>> {
  Tally tally() {
    return tally_of_pair(*this, tally_of_top<guarded>(this->template get_state<Top<guarded, 0>&>()),
                         tally_of_top<guarded>(this->template get_state<Top<guarded, 1>&>()), 4);
  }
};

}  // namespace with_msm

namespace with_statechart {

namespace sc = boost::statechart;

template <int id>
struct Event : sc::event<Event<id>> {};

template <class Derived, class Initial>
struct Root : sc::state_machine<Derived, Initial> {
  ~Root() override { this->terminate(); }
  void begin() { this->initiate(); }
  void take(const sc::event_base& event) { this->process_event(event); }
  Tally tally() const { return counts; }

  Tally counts;
};

template <class Derived, class Parent, class Children, int leaf>
struct Counted : sc::state<Derived, Parent, Children> {
  using Base = sc::state<Derived, Parent, Children>;

  explicit Counted(typename Base::my_context context) : Base(std::move(context)) {
    ++this->outermost_context().counts.entries;
    this->outermost_context().counts.leaf = leaf;
  }
  void exit() { ++this->outermost_context().counts.exits; }
};

template <int>
struct FlatState;
struct Flat : Root<Flat, FlatState<0>> {};

template <int id>
struct FlatState : Counted<FlatState<id>, Flat, mpl::list<>, id> {
  template <int event>
  using On = sc::transition<Event<event>, FlatState<flat_next(id, event)>>;
  using reactions = mpl::list<On<0>, On<1>, On<2>, On<3>>;
  using FlatState::Counted::Counted;
};

template <int>
struct Top;
template <int>
struct Middle;
template <int>
struct Leaf;
struct Nested : Root<Nested, Top<0>> {};

template <int id>
struct Top : Counted<Top<id>, Nested, mpl::list<Middle<2 * id>>, 0> {
  using reactions = sc::transition<Event<2>, Top<id ^ 1>>;
  using Top::Counted::Counted;
};

template <int id>
struct Middle : Counted<Middle<id>, Top<id / 2>, mpl::list<Leaf<2 * id>>, 0> {
  using reactions = sc::transition<Event<1>, Middle<id ^ 1>>;
  using Middle::Counted::Counted;
};

template <int id>
struct Leaf : Counted<Leaf<id>, Middle<id / 2>, mpl::list<>, id> {
  using reactions = mpl::list<sc::transition<Event<0>, Leaf<id ^ 1>>, sc::transition<Event<3>, Leaf>>;
  using Leaf::Counted::Counted;
};

}  // namespace with_statechart
}  // namespace peers

using namespace peers;

std::unique_ptr<Fleet> make_msm_fleet(Shape shape) {
  if (shape == Shape::flat) return std::make_unique<BoostFleet<with_msm::Flat<false>, with_msm::Event>>();
  return std::make_unique<BoostFleet<with_msm::Nested<false>, with_msm::Event>>();
}

std::unique_ptr<Fleet> make_guarded_msm_fleet(Shape shape) {
  using with_msm::WithEnergy;
  if (shape == Shape::flat) return std::make_unique<BoostFleet<WithEnergy<with_msm::Flat<true>>, with_msm::Event>>();
  return std::make_unique<BoostFleet<WithEnergy<with_msm::Nested<true>>, with_msm::Event>>();
}

std::unique_ptr<Fleet> make_statechart_fleet(Shape shape) {
  if (shape == Shape::flat) return std::make_unique<BoostFleet<with_statechart::Flat, with_statechart::Event>>();
  return std::make_unique<BoostFleet<with_statechart::Nested, with_statechart::Event>>();
}

}  // namespace kinecue::bench
