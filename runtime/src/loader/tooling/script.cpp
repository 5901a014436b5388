// Checks a script, and gives it in one spelling.
#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "kinecue/library.hpp"
#include "kinecue/tooling.hpp"
#include "loader/decode/script_fields.hpp"
#include "loader/loading.hpp"
#include "loader/read/paths.hpp"
#include "loader/tooling/script_events.hpp"
#include "loader/tooling/script_mentions.hpp"
#include "loader/tooling/script_scope.hpp"
#include "loader/tooling/script_values.hpp"
#include "values/rotation.hpp"

namespace kinecue::detail::script {
namespace {

/// The name of the one target of a script that lists none.
constexpr const char* default_target = "target";
/// A script's data holds it as a double.
constexpr std::int64_t largest_seed = std::int64_t{1} << 53;

std::string noun_of(HandleKind kind) {
  switch (kind) {
    case HandleKind::playback:
      return "a playback";
    case HandleKind::machine:
      return "a machine";
    case HandleKind::effect:
      return "an effect";
  }
  return {};
}

class ScriptDecoder {
 public:
  /// It adds what the script reloads to `reloads`.
  ScriptDecoder(ScriptScope& scope, std::string path, std::vector<tooling::Script::Reload>& reloads)
      : scope_(scope), decoder_(scope.decoder), events_(scope), path_(std::move(path)), reloads_(reloads) {}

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
    scope_.read(record, "targets", [&](const Node& node) { decode_targets(node, targets); });
    if (record.find("targets") == nullptr) add_target(default_target, {.type = Data::Type::map}, targets);
    std::optional<std::int64_t> seed;
    scope_.read(record, "seed", [&](const Node& node) { seed = decoder_.integer(node, {0, largest_seed}); });
    Data lines{.type = Data::Type::list};
    scope_.read(record, "script", [&](const Node& node) {
      if (!node.is_list()) decoder_.wrong_type(node, "a list of lines");
      for (const Node& item : node.items()) lines.children.push_back(decode_line(item));
    });
    for (const ScriptScope::NearMiss& miss : scope_.near_misses) {
      if (!events_.names_error(miss.node.text())) decoder_.warn(Code::suspicious, miss.node, miss.message, miss.hint);
    }
    decoder_.finish();
    if (scope_.has_failed_reload) return {};

    Data script{.type = Data::Type::map};
    put(script, "targets", std::move(targets));
    put(script, "script", std::move(lines));
    const Member* listed = record.find("targets");
    put(script, "place", scope_.place_of(listed != nullptr ? listed->key : root));
    if (seed) put(script, "seed", data_of(static_cast<double>(*seed)));
    return script;
  }

 private:
  Data time(const Node& node, type::Time range = {}) {
    return data_of(to_seconds(decoder_.time(node, range).value_or(0)));
  }

  double number(const Node& node) { return decoder_.number(node, type::any_double).value_or(0); }

  std::string handle(const Node& node, std::optional<HandleKind> wanted) {
    std::string name = scope_.one_of(node, "handle", scope_.handles, "an earlier line must give it with 'as'");
    const auto found = scope_.handles.find(name);
    if (wanted && found != scope_.handles.end() && found->second.kind != *wanted) {
      decoder_.error(Code::wrong_type, node,
                     decoder_.subject() + " takes " + noun_of(*wanted) + ", but " + quote(name) + " is " +
                         noun_of(found->second.kind));
    }
    return name;
  }

  /// Properties or parameters.
  Data values(const Node& node) {
    Data found{.type = Data::Type::map};
    for (const Member& member : scope_.members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      put(found, member.key.text(),
          data_of(decoder_.value(member.value, {.takes_parameter = false, .takes_time = true}).value));
    }
    return found;
  }

  /// Variables, or an event's numbers.
  Data scalars(const Node& node) {
    Data found{.type = Data::Type::map};
    for (const Member& member : scope_.members(node)) {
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

  void add_target(const std::string& name, Data initial, Data& targets) {
    scope_.targets.insert(name);
    put(targets, name, std::move(initial));
  }

  bool is_free_name(const Node& node) {
    if (node.text() != "all" && !scope_.targets.contains(std::string(node.text()))) return true;
    decoder_.error(Code::duplicate_name, node,
                   quote(node.text()) + (node.text() == "all" ? " stands for everything" : " is a target already"),
                   "choose another name");
    return false;
  }

  void decode_targets(const Node& node, Data& targets) {
    for (const Member& member : scope_.members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      for (const Member& property : member.value.members()) mention_unchecked(scope_, Kind::property, property.key);
      if (is_free_name(member.key)) add_target(scope_.text(member.key), values(member.value), targets);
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
    scope_.read(record, key, [&](const Node& value) { put(line, key, decode_subject(value, verb)); });

    const std::string_view needed = (form & needs_to) != 0 ? "to" : (form & needs_values) != 0 ? "values" : "";
    if (!needed.empty() && record.find(needed) == nullptr) {
      decoder_.error(Code::missing_key, node, "this " + quote(key) + " line has no " + quote(needed));
    }
    if ((verb == Verb::play || verb == Verb::start) && record.find("target") == nullptr) {
      if (scope_.targets.size() == 1) {
        put(line, "target", data_of(*scope_.targets.begin()));
      } else {
        decoder_.error(Code::missing_key, node, "this " + quote(key) + " line has no 'target'",
                       "it can be left out only when the script has one target");
      }
    }
    decode_options(record, verb, line);
    mention_line(scope_, record, verb, line);
    if (verb == Verb::start) events_.note_start(line["start"].text, line["target"].text);
    for (const char* host : {"target", "parent", "to"}) events_.note_host(line[host].text);
    put(line, "place", scope_.place_of(record.find(key)->key));
    return line;
  }

  /// What follows the verb.
  Data decode_subject(const Node& node, Verb verb) {
    switch (verb) {
      case Verb::advance:
        return time(node, {.is_run_length = true});
      case Verb::play:
        return data_of(scope_.defined(node, Kind::tween));
      case Verb::start:
        return data_of(scope_.defined(node, Kind::machine));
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
        return data_of(handle(node, HandleKind::effect));
      case Verb::set:
      case Verb::change_state:
        return data_of(handle(node, HandleKind::machine));
      case Verb::time_scale:
        return data_of(node.text() == "all" ? scope_.text(node) : scope_.target(node));
      case Verb::write:
      case Verb::destroy:
        return data_of(scope_.target(node));
      case Verb::save:
        return data_of(slots_.insert_or_assign(scope_.text(node), scope_.handles).first->first);
      case Verb::restore:
        return data_of(decode_restore(node));
      case Verb::reload:
        return data_of(decode_reload(node));
      case Verb::guard:
        return data_of(scope_.defined(node, Kind::host_guard));
      case Verb::expect:
        return decode_expected_values(scope_, node);
      case Verb::expect_events:
      case Verb::expect_no_events:
        return events_.decode(node);
      case Verb::send:
      case Verb::print:
        return data_of(scope_.text(node));
    }
    return {};
  }

  Data decode_selection(const Node& node, Verb verb) {
    if (node.text() == "all") return data_of(scope_.text(node));
    if (node.is_scalar())
      return data_of(handle(node, verb == Verb::stop ? std::nullopt : std::optional(HandleKind::playback)));
    if (std::ranges::all_of(node.members(), &Node::is_null, &Member::value)) {
      decoder_.wrong_type(node, "a handle, 'all', or a map that gives a 'tween', 'tag' or 'target'");
      return {};
    }
    const FieldList fields = selection_fields();
    Record record(decoder_, node, fields);
    record.match_keys();
    Data selection{.type = Data::Type::map};
    for (const std::string_view key : fields.names) {
      scope_.read(record, key, [&](const Node& value) {
        put(selection, key, data_of(key == "target" ? scope_.target(value) : scope_.text(value)));
      });
    }
    if (const Member* tween = record.find("tween")) mention_unchecked(scope_, Kind::tween, tween->value);
    if (const Member* tag = record.find("tag")) scope_.mention(Kind::tag, tag->value);
    return selection;
  }

  /// Returns the slot. A name that has been given again since the save stands for what it did then.
  std::string decode_restore(const Node& node) {
    std::string slot = scope_.one_of(node, "slot", slots_, "an earlier line must 'save' it");
    if (const auto saved = slots_.find(slot); saved != slots_.end()) {
      for (const auto& [name, named] : saved->second) scope_.handles[name] = named;
    }
    return slot;
  }

  /// Returns the path.
  std::string decode_reload(const Node& node) {
    const std::string relative = scope_.text(node);
    if (relative.empty()) return {};
    std::string path = to_text(to_path(path_).parent_path() / to_path(relative));
    const auto [known, is_new] = reload_places_.try_emplace(path, reloads_.size());
    if (is_new) reloads_.push_back({path, load(path)});
    if (const LoadResult& loaded = reloads_[known->second].loaded) {
      scope_.use(*loaded.library);
      events_.note_reload();
    } else {
      scope_.has_failed_reload = true;
    }
    return path;
  }

  void decode_options(const Record& record, Verb verb, Data& line) {
    const auto options = [&](std::initializer_list<std::string_view> keys, const auto& decode_value) {
      for (const std::string_view key : keys) {
        scope_.read(record, key, [&](const Node& node) { put(line, key, decode_value(node)); });
      }
    };
    const bool takes_values = verb == Verb::play || verb == Verb::spawn || verb == Verb::write;
    options({"with", "values"}, [&](const Node& node) { return takes_values ? values(node) : scalars(node); });
    options({"target", "parent"}, [&](const Node& node) { return data_of(scope_.target(node)); });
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
    options({"as"}, [&](const Node& node) { return decode_as(node, verb, line[0].text); });
    options({"tolerance"}, [&](const Node& node) { return data_of(decoder_.number(node, {.min = 0}).value_or(0)); });
  }

  Data decode_roles(const Node& node) {
    Data roles{.type = Data::Type::map};
    for (const Member& role : scope_.members(node)) {
      const std::string name = scope_.text(role.key);
      Data listed{.type = Data::Type::list};
      for (const Node& member : role.value.items()) listed.children.push_back(data_of(scope_.target(member)));
      put(roles, name, role.value.is_list() ? std::move(listed) : data_of(scope_.target(role.value)));
    }
    return roles;
  }

  Data decode_tags(const Node& node) {
    Data tags{.type = Data::Type::list};
    for (const Node& tag : node.is_list() ? node.items() : std::span(&node, 1)) {
      tags.children.push_back(data_of(scope_.text(tag)));
    }
    return tags;
  }

  Data decode_to(const Node& node, Verb verb) {
    if (verb == Verb::speed || verb == Verb::time_scale) return data_of(number(node));
    if (verb == Verb::seek && Decoder::is_time(node)) return time(node, {.may_be_negative = true});
    if (verb == Verb::guard) return data_of(decoder_.boolean(node).value_or(false));
    if (verb == Verb::set_parent) return data_of(scope_.target(node));
    return data_of(verb == Verb::send ? handle(node, HandleKind::machine) : scope_.text(node));
  }

  Data decode_as(const Node& node, Verb verb, const std::string& definition) {
    if (!is_free_name(node)) return {};
    const std::string name = scope_.text(node);
    const HandleKind kind = verb == Verb::play    ? HandleKind::playback
                            : verb == Verb::start ? HandleKind::machine
                                                  : HandleKind::effect;
    scope_.handles[name] = {kind, definition};
    return data_of(name);
  }

  ScriptScope& scope_;
  Decoder& decoder_;
  ExpectedEvents events_;
  std::string path_;
  const FieldList fields_ = line_fields(false);
  const FieldList play_fields_ = line_fields(true);

  /// The handles as they were at each `save`.
  std::map<std::string, ScriptScope::Handles> slots_;

  std::vector<tooling::Script::Reload>& reloads_;
  /// Where each path stands in `reloads_`.
  std::map<std::string, std::size_t> reload_places_;
};

/// From the file, unless its bytes are given.
tooling::Script read(std::string_view path, std::optional<std::string_view> bytes, const Library& library) {
  try {
    Sources sources;
    Report report;
    Tree tree = sources.add(std::string(path));
    if (bytes ? sources.borrow(tree, *bytes, report) : sources.fetch(tree, report)) sources.read(tree, report);
    tooling::Script script;
    if (report.errors() == 0) {
      ScriptScope scope(sources, tree, report, library);
      script.data = ScriptDecoder(scope, std::string(path), script.reloads).decode(tree.root);
      scope.give_places(script);
    }
    if (report.errors() != 0) script.data = {};
    script.diagnostics = sources.diagnostics(report);
    return script;
  } catch (const std::exception& error) {
    return {.diagnostics = {diagnostic_of(error, "script")}};
  }
}

}  // namespace
}  // namespace kinecue::detail::script

namespace kinecue::tooling {

Script read_script(const std::string& path, const Library& library) {
  return detail::script::read(path, std::nullopt, library);
}

Script read_script(const Buffer& buffer, const Library& library) {
  return detail::script::read(buffer.name, buffer.bytes, library);
}

}  // namespace kinecue::tooling
