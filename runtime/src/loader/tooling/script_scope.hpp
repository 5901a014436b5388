// The names that a line of a script can use, and the record of where the script has used the data's.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/tooling.hpp"
#include "library/tables.hpp"
#include "loader/decode/record.hpp"
#include "loader/place_locator.hpp"
#include "loader/tooling/script_data.hpp"

namespace kinecue::detail::script {

using inspect::Kind;

/// What a name that is given with `as` can stand for.
enum class HandleKind : std::uint8_t { playback, machine, effect };

/// The tween or machine that a parameter, role, state or variable belongs to.
struct Owner {
  Kind kind = Kind::machine;
  std::string_view name;
};

/// Where a call takes a node and a `part`, that is a view into the node's text.
class ScriptScope {
 public:
  struct Named {
    HandleKind kind = HandleKind::playback;
    /// The tween, machine or effect that it was started as.
    std::string definition;
  };
  using Handles = std::map<std::string, Named, std::less<>>;

  /// A name that looks misspelt, where a wrong one is the runtime's to report.
  struct NearMiss {
    Node node;
    std::string message;
    std::string hint;
  };

  ScriptScope(const Sources& sources, const Tree& tree, Report& problems, const Library& library);

  Report& report;
  Decoder decoder;
  std::set<std::string, std::less<>> targets;
  Handles handles;
  std::vector<NearMiss> near_misses;
  /// The names of the data are unknown from there on.
  bool has_failed_reload = false;

  /// The data that the line in hand runs on.
  const Tables& tables() const { return *tables_; }
  void use(const Library& library) { tables_ = &Tables::of(library); }

  // Reading. Each reports what is wrong.

  template <class Read>
  void read(const Record& record, std::string_view key, const Read& read_value) {
    if (const Member* member = record.find(key)) {
      const Decoder::Subject subject(decoder, key);
      read_value(member->value);
    }
  }
  std::span<const Member> members(const Node& node);
  std::string text(const Node& node);
  /// `known` is a set of names, or a map by name.
  template <class Known>
  std::string one_of(const Node& node, std::string_view noun, const Known& known, std::string advice = {}) {
    std::string name = text(node);
    if (!name.empty() && !known.contains(name)) {
      report_unknown(node, node.text(), noun, names_in(known), std::move(advice));
    }
    return name;
  }
  /// An effect's instance is a target too.
  std::string target(const Node& node);
  /// A tween, a machine or a host guard of the data's. It is recorded as a mention.
  std::string defined(const Node& node, Kind kind);

  template <class Known>
  static std::vector<std::string_view> names_in(const Known& known) {
    std::vector<std::string_view> names;
    for (const auto& entry : known) {
      if constexpr (requires { entry.first; }) {
        names.emplace_back(entry.first);
      } else {
        names.emplace_back(entry);
      }
    }
    return names;
  }
  /// "there is no <noun> named '<part>'", with a near miss among `known` as its hint, or else the advice.
  void report_unknown(const Node& node, std::string_view part, std::string_view noun,
                      std::span<const std::string_view> known, std::string advice = {});
  /// The same among the names of the data.
  void report_unknown(const Node& node, std::string_view part, std::string_view noun, const Scope& known);
  /// An error that marks only the part.
  void report_part(Code code, const Node& node, std::string_view part, std::string message, std::string hint);

  // Places

  void mention(Kind kind, const Node& node, Owner owner = {}) { mention(kind, node, node.text(), owner); }
  /// A state or a variable of a copy, as `heavy/wind`, gives a mention for each of its names.
  void mention(Kind kind, const Node& node, std::string_view part, Owner owner = {});
  /// Takes a property or one of its components.
  void mention_property(const Node& node, std::string_view part);
  /// The index that the node's location has in `Script::places`.
  Data place_of(const Node& node);
  /// Call it after the last line.
  void give_places(tooling::Script& script);

 private:
  void add_mention(Kind kind, const Node& node, std::string_view part, Owner owner);

  const Sources& sources_;
  const Tables* tables_;
  PlaceLocator locator_;
  std::vector<tooling::Script::Mention> mentions_;
  std::vector<Location> places_;
};

}  // namespace kinecue::detail::script
