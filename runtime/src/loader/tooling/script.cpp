// Checks a script for `kinecue run`, and gives it in one spelling.
#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "defs/scope.hpp"
#include "kinecue/library.hpp"
#include "kinecue/tooling.hpp"
#include "loader/loading.hpp"
#include "loader/read/paths.hpp"
#include "loader/tooling/script_fields.hpp"
#include "values/rotation.hpp"

namespace kinecue::detail::script {
namespace {

/// What is made of the script. A `Node` is what was read from its file.
using Data = inspect::Node;

/// The name of the one target of a script that lists none.
constexpr const char* default_target = "target";

Data data_of(std::string text) { return {.type = Data::Type::text, .text = std::move(text)}; }
Data data_of(double number) { return {.type = Data::Type::number, .text = number_text(number), .number = number}; }
Data data_of(bool truth) {
  return {.type = Data::Type::boolean, .text = truth ? "true" : "false", .number = truth ? 1.0 : 0.0};
}

Data data_of(const Value& value) {
  if (value.size == 1) return data_of(value.numbers[0]);
  Data list{.type = Data::Type::list};
  for (const double number : std::span(value.numbers).first(value.size)) list.children.push_back(data_of(number));
  return list;
}

void put(Data& map, std::string_view key, Data value) {
  value.key = key;
  map.children.push_back(std::move(value));
}

/// What a name in a script can stand for.
enum class Kind : std::uint8_t { playback, machine, effect };

std::string noun_of(Kind kind) {
  switch (kind) {
    case Kind::playback:
      return "a playback";
    case Kind::machine:
      return "a machine";
    case Kind::effect:
      return "an effect";
  }
  return {};
}

class ScriptDecoder {
 public:
  /// It adds what the script reloads to `reloads`.
  ScriptDecoder(const Tree& tree, Report& report, std::string path, const Library& library,
                std::vector<tooling::Script::Reload>& reloads)
      : decoder_(report, *tree.arena), path_(std::move(path)), reloads_(reloads) {
    use(library);
  }

  /// Null if a reload has failed.
  Data decode(const Node& root) {
    if (!root.is_map()) {
      decoder_.error(Code::wrong_type, root, "a script is a map", "put its lines under 'script:'");
      return {};
    }
    const FieldList fields = script_fields();
    Record record(decoder_, root, fields);
    record.match_keys(
        [](const Member& member) { return member.key.text() == "$schema" || member.key.text().starts_with("x-"); });
    record.report_missing();

    Data targets{.type = Data::Type::map};
    read(record, "targets", [&](const Node& node) { decode_targets(node, targets); });
    if (record.find("targets") == nullptr) add_target(default_target, {.type = Data::Type::map}, targets);
    Data lines{.type = Data::Type::list};
    read(record, "script", [&](const Node& node) {
      if (!node.is_list()) decoder_.wrong_type(node, "a list of lines");
      for (const Node& item : node.items()) lines.children.push_back(decode_line(item));
    });
    decoder_.finish();
    if (has_failed_reload_) return {};

    Data script{.type = Data::Type::map};
    put(script, "targets", std::move(targets));
    put(script, "script", std::move(lines));
    return script;
  }

 private:
  template <class Read>
  void read(const Record& record, std::string_view key, const Read& read_value) {
    if (const Member* member = record.find(key)) {
      const Decoder::Subject subject(decoder_, key);
      read_value(member->value);
    }
  }

  std::span<const Member> members(const Node& node) {
    if (!node.is_map() && !node.is_null()) decoder_.wrong_type(node, "a map");
    return node.members();
  }

  std::string text(const Node& node) {
    const std::optional<std::string_view> found = decoder_.text(node);
    if (found && found->empty()) decoder_.wrong_type(node, "a name");
    return std::string(found.value_or(""));
  }

  Data time(const Node& node, type::Time range = {}) {
    return data_of(to_seconds(decoder_.time(node, range).value_or(0)));
  }

  double number(const Node& node) { return decoder_.number(node, type::any_double).value_or(0); }

  template <class Names>
  void report_unknown(const Node& node, std::string_view noun, const Names& known, std::string advice = {}) {
    const std::vector<std::string_view> names(known.begin(), known.end());
    const std::optional<std::size_t> nearest = nearest_word(node.text(), names);
    decoder_.error(Code::unknown_name, node, "there is no " + std::string(noun) + " named " + quote(node.text()),
                   nearest ? did_you_mean(names[*nearest]) : std::move(advice));
  }

  std::string one_of(const Node& node, std::string_view noun, const std::set<std::string>& known,
                     std::string advice = {}) {
    std::string name = text(node);
    if (!name.empty() && !known.contains(name)) report_unknown(node, noun, known, std::move(advice));
    return name;
  }

  // After a reload that failed, the names of the data are unknown.
  std::string defined(const Node& node, std::string_view noun, const std::set<std::string>& known) {
    return has_failed_reload_ ? text(node) : one_of(node, noun, known);
  }

  // An effect's instance is a target too.
  std::string target(const Node& node) {
    const auto handle = kinds_.find(std::string(node.text()));
    if (handle != kinds_.end() && handle->second == Kind::effect) return handle->first;
    return one_of(node, "target", targets_, "list it under 'targets'");
  }

  std::string handle(const Node& node, std::optional<Kind> wanted) {
    std::string name = one_of(node, "handle", handles_, "an earlier line must give it with 'as'");
    const auto found = kinds_.find(name);
    if (wanted && found != kinds_.end() && found->second != *wanted) {
      decoder_.error(
          Code::wrong_type, node,
          decoder_.subject() + " takes " + noun_of(*wanted) + ", but " + quote(name) + " is " + noun_of(found->second));
    }
    return name;
  }

  /// Properties or parameters.
  Data values(const Node& node) {
    Data found{.type = Data::Type::map};
    for (const Member& member : members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      put(found, member.key.text(),
          data_of(decoder_.value(member.value, {.takes_parameter = false, .takes_time = true}).value));
    }
    return found;
  }

  /// Variables, or an event's numbers.
  Data scalars(const Node& node) {
    Data found{.type = Data::Type::map};
    for (const Member& member : members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      const Node& value = member.value;
      put(found, member.key.text(), value.is_boolean() ? data_of(value.is_true()) : data_of(number(value)));
    }
    return found;
  }

  Quat orientation(const Node& node) {
    const ValueDef found = decoder_.value(node, {.takes_parameter = false});
    const Numbers& numbers = found.value.numbers;
    if (found.value.size == 3) return from_euler(to_vec3(numbers));
    if (found.value.size != 4 && found.form != ValueDef::Form::broken) {
      decoder_.wrong_type(node, "three Euler angles or a quaternion");
    }
    return to_quat(numbers);
  }

  void use(const Library& library) {
    const auto set_of = [](const std::vector<std::string_view>& names) {
      return std::set<std::string>(names.begin(), names.end());
    };
    tweens_ = set_of(library.tweens());
    machines_ = set_of(library.machines());
  }

  void add_target(const std::string& name, Data initial, Data& targets) {
    targets_.insert(name);
    put(targets, name, std::move(initial));
  }

  bool is_free_name(const Node& node) {
    if (node.text() != "all" && !targets_.contains(std::string(node.text()))) return true;
    decoder_.error(Code::duplicate_name, node,
                   quote(node.text()) + (node.text() == "all" ? " stands for everything" : " is a target already"),
                   "choose another name");
    return false;
  }

  void decode_targets(const Node& node, Data& targets) {
    for (const Member& member : members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      if (is_free_name(member.key)) add_target(text(member.key), values(member.value), targets);
    }
  }

  Data decode_line(const Node& node) {
    if (!node.is_map()) {
      decoder_.error(Code::wrong_type, node, "a line of a script is a map", "such as {advance: 0.5}");
      return {};
    }
    Record record(decoder_, node, node.find("play") != nullptr ? play_fields_ : fields_);
    record.match_keys();
    const Forms form = record.settle_form(0);
    if (form == 0) return {};

    Data line{.type = Data::Type::map};
    const auto verb = static_cast<Verb>(std::countr_zero(form));
    const std::string_view key = fields_.names[static_cast<std::size_t>(verb)];
    read(record, key, [&](const Node& value) { put(line, key, decode_subject(value, verb)); });

    const std::string_view needed = (form & needs_to) != 0 ? "to" : (form & needs_values) != 0 ? "values" : "";
    if (!needed.empty() && record.find(needed) == nullptr) {
      decoder_.error(Code::missing_key, node, "this " + quote(key) + " line has no " + quote(needed));
    }
    if ((verb == Verb::play || verb == Verb::start) && record.find("target") == nullptr) {
      if (targets_.size() == 1) {
        put(line, "target", data_of(*targets_.begin()));
      } else {
        decoder_.error(Code::missing_key, node, "this " + quote(key) + " line has no 'target'",
                       "it can be left out only when the script has one target");
      }
    }
    decode_options(record, verb, line);
    return line;
  }

  /// What follows the verb.
  Data decode_subject(const Node& node, Verb verb) {
    switch (verb) {
      case Verb::advance:
        return time(node, {.is_run_length = true});
      case Verb::play:
        return data_of(defined(node, "tween", tweens_));
      case Verb::start:
        return data_of(defined(node, "machine", machines_));
      case Verb::spawn:
        return data_of(std::string(decoder_.name(node, type::name_of(NameKind::effect)).value_or("")));
      case Verb::pause:
      case Verb::resume:
      case Verb::stop:
      case Verb::complete:
      case Verb::finish:
      case Verb::restart:
      case Verb::seek:
      case Verb::speed:
        return decode_selection(node, verb);
      case Verb::kill:
      case Verb::set_parent:
        return data_of(handle(node, Kind::effect));
      case Verb::set:
      case Verb::change_state:
        return data_of(handle(node, Kind::machine));
      case Verb::time_scale:
        return data_of(node.text() == "all" ? text(node) : target(node));
      case Verb::write:
      case Verb::destroy:
        return data_of(target(node));
      case Verb::save:
        return data_of(*slots_.insert(text(node)).first);
      case Verb::restore:
        return data_of(one_of(node, "slot", slots_, "an earlier line must 'save' it"));
      case Verb::reload:
        return data_of(decode_reload(node));
      case Verb::send:
      case Verb::print:
        return data_of(text(node));
    }
    return {};
  }

  Data decode_selection(const Node& node, Verb verb) {
    if (node.text() == "all") return data_of(text(node));
    if (node.is_scalar())
      return data_of(handle(node, verb == Verb::stop ? std::nullopt : std::optional(Kind::playback)));
    if (std::ranges::all_of(node.members(), &Node::is_null, &Member::value)) {
      decoder_.wrong_type(node, "a handle, 'all', or a map that gives a 'tween', 'tag' or 'target'");
      return {};
    }
    const FieldList fields = selection_fields();
    Record record(decoder_, node, fields);
    record.match_keys();
    Data selection{.type = Data::Type::map};
    for (const std::string_view key : fields.names) {
      read(record, key,
           [&](const Node& value) { put(selection, key, data_of(key == "target" ? target(value) : text(value))); });
    }
    return selection;
  }

  /// Returns the path.
  std::string decode_reload(const Node& node) {
    const std::string relative = text(node);
    if (relative.empty()) return {};
    std::string path = to_text(to_path(path_).parent_path() / to_path(relative));
    const auto [known, is_new] = reload_places_.try_emplace(path, reloads_.size());
    if (is_new) reloads_.push_back({path, load(path)});
    if (const LoadResult& loaded = reloads_[known->second].loaded) {
      use(*loaded.library);
    } else {
      has_failed_reload_ = true;
    }
    return path;
  }

  void decode_options(const Record& record, Verb verb, Data& line) {
    const auto options = [&](std::initializer_list<std::string_view> keys, const auto& decode_value) {
      for (const std::string_view key : keys) {
        read(record, key, [&](const Node& node) { put(line, key, decode_value(node)); });
      }
    };
    const bool takes_values = verb == Verb::play || verb == Verb::spawn || verb == Verb::write;
    options({"with", "values"}, [&](const Node& node) { return takes_values ? values(node) : scalars(node); });
    options({"target", "parent"}, [&](const Node& node) { return data_of(target(node)); });
    options({"delay", "for"}, [&](const Node& node) { return time(node); });
    options({"keep", "silent", "force", "fresh"},
            [&](const Node& node) { return data_of(decoder_.boolean(node).value_or(false)); });
    options({"roles"}, [&](const Node& node) { return decode_roles(node); });
    options({"tags"}, [&](const Node& node) { return decode_tags(node); });
    if (verb == Verb::play) options({"speed"}, [&](const Node& node) { return data_of(number(node)); });
    options({"position"}, [&](const Node& node) { return data_of(decoder_.vector(node).value_or(Vec3(0))); });
    options({"orientation"}, [&](const Node& node) { return data_of(orientation(node)); });
    options({"scale"},
            [&](const Node& node) { return data_of(decoder_.value(node, {.takes_parameter = false}).value); });
    options({"to"}, [&](const Node& node) { return decode_to(node, verb); });
    options({"as"}, [&](const Node& node) { return decode_as(node, verb); });
  }

  Data decode_roles(const Node& node) {
    Data roles{.type = Data::Type::map};
    for (const Member& role : members(node)) {
      const std::string name = text(role.key);
      Data listed{.type = Data::Type::list};
      for (const Node& member : role.value.items()) listed.children.push_back(data_of(target(member)));
      put(roles, name, role.value.is_list() ? std::move(listed) : data_of(target(role.value)));
    }
    return roles;
  }

  Data decode_tags(const Node& node) {
    Data tags{.type = Data::Type::list};
    for (const Node& tag : node.is_list() ? node.items() : std::span(&node, 1)) {
      tags.children.push_back(data_of(text(tag)));
    }
    return tags;
  }

  Data decode_to(const Node& node, Verb verb) {
    if (verb == Verb::speed || verb == Verb::time_scale) return data_of(number(node));
    if (verb == Verb::seek && Decoder::is_time(node)) return time(node, {.may_be_negative = true});
    if (verb == Verb::set_parent) return data_of(target(node));
    return data_of(verb == Verb::send ? handle(node, Kind::machine) : text(node));
  }

  Data decode_as(const Node& node, Verb verb) {
    if (!is_free_name(node)) return {};
    const std::string& name = *handles_.insert(text(node)).first;
    kinds_[name] = verb == Verb::play ? Kind::playback : verb == Verb::start ? Kind::machine : Kind::effect;
    return data_of(name);
  }

  Decoder decoder_;
  std::string path_;
  const FieldList fields_ = line_fields(false);
  const FieldList play_fields_ = line_fields(true);

  /// The names that the line in hand can use.
  std::set<std::string> tweens_;
  std::set<std::string> machines_;
  std::set<std::string> targets_;
  std::set<std::string> slots_;
  std::set<std::string> handles_;
  std::map<std::string, Kind> kinds_;

  std::vector<tooling::Script::Reload>& reloads_;
  /// Where each path stands in `reloads_`.
  std::map<std::string, std::size_t> reload_places_;
  bool has_failed_reload_ = false;
};

}  // namespace
}  // namespace kinecue::detail::script

namespace kinecue::tooling {

Script read_script(const std::string& path, const Library& library) {
  try {
    detail::Sources sources;
    detail::Report report;
    detail::Tree tree = sources.add(path);
    if (sources.fetch(tree, report)) sources.read(tree, report);
    Script script;
    if (report.errors() == 0) {
      script.data = detail::script::ScriptDecoder(tree, report, path, library, script.reloads).decode(tree.root);
    }
    if (report.errors() != 0) script.data = {};
    script.diagnostics = sources.diagnostics(report);
    return script;
  } catch (const std::exception& error) {
    return {.diagnostics = {detail::diagnostic_of(error, "script")}};
  }
}

}  // namespace kinecue::tooling
