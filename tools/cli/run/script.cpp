#include "cli/run/script.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "defs/scope.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/decode/record.hpp"
#include "loader/read/paths.hpp"
#include "loader/sources.hpp"
#include "values/rotation.hpp"

namespace kinecue::cli {
namespace {

using detail::Code;
using detail::Decoder;
using detail::Field;
using detail::FieldList;
using detail::forms_of;
using detail::Member;
using detail::Node;
using detail::quote;
using detail::Record;

/// In the order of `Verb`.
constexpr std::array<std::string_view, 23> verb_names = {
    "advance", "play",       "start",   "spawn", "pause",      "resume", "stop", "complete",
    "restart", "seek",       "speed",   "kill",  "set_parent", "send",   "set",  "change_state",
    "write",   "time_scale", "destroy", "save",  "restore",    "reload", "print"};

constexpr detail::Forms needs_to = forms_of(Verb::seek, Verb::speed, Verb::send, Verb::change_state, Verb::time_scale);
constexpr detail::Forms needs_values = forms_of(Verb::set, Verb::write);

constexpr std::array<Field, 17> line_options = {{
    {"target", {}, forms_of(Verb::play, Verb::start)},
    {"as", {}, forms_of(Verb::play, Verb::start, Verb::spawn)},
    {"with", {}, forms_of(Verb::play, Verb::start, Verb::spawn, Verb::send)},
    {"roles", {}, forms_of(Verb::play, Verb::start)},
    {"tags", {}, forms_of(Verb::play)},
    {"delay", {}, forms_of(Verb::play)},
    {"keep", {}, forms_of(Verb::play)},
    {"parent", {}, forms_of(Verb::spawn)},
    {"position", {}, forms_of(Verb::spawn)},
    {"orientation", {}, forms_of(Verb::spawn)},
    {"scale", {}, forms_of(Verb::spawn)},
    {"for", {}, forms_of(Verb::pause)},
    {"silent", {}, forms_of(Verb::complete)},
    {"to", {}, needs_to | forms_of(Verb::set_parent)},
    {"values", {}, needs_values},
    {"force", {}, forms_of(Verb::change_state)},
    {"fresh", {}, forms_of(Verb::restore)},
}};

FieldList fields_of(std::string_view noun, std::vector<Field> fields) {
  FieldList list{noun, std::move(fields), {}};
  for (const Field& field : list.fields) list.names.push_back(field.name);
  return list;
}

// `speed` is a line of its own, but on a `play` line an option.
FieldList line_fields(bool is_play) {
  std::vector<Field> fields;
  for (std::size_t verb = 0; verb < verb_names.size(); ++verb) {
    const bool is_option = is_play && static_cast<Verb>(verb) == Verb::speed;
    fields.push_back(is_option ? Field{"speed", {}, forms_of(Verb::play)}
                               : detail::leading_field(verb_names[verb], {}, verb));
  }
  fields.insert(fields.end(), line_options.begin(), line_options.end());
  return fields_of("line", std::move(fields));
}

/// What a name in a script can stand for.
enum class Kind : std::uint8_t { playback, machine, effect };
constexpr std::array<std::string_view, 3> kind_nouns = {"a playback", "a machine", "an effect"};

class ScriptDecoder {
 public:
  ScriptDecoder(const detail::Tree& tree, detail::Report& report, std::string path, const Library& library)
      : decoder_(tree, report), path_(std::move(path)) {
    use(library);
  }

  LoadedScript decode(const Node& root) {
    if (!root.is_map()) {
      decoder_.error(Code::wrong_type, root, "a script is a map", "put its lines under 'script:'");
      return {};
    }
    const FieldList fields = fields_of(
        "script",
        {{"targets", {}}, detail::required_field("script", "It lists the lines."), detail::description_field});
    Record record(decoder_, root, fields);
    record.match_keys(
        [](const Member& member) { return member.key.text() == "$schema" || member.key.text().starts_with("x-"); });
    record.report_missing();

    read(record, "targets", [&](const Node& node) { decode_targets(node); });
    if (record.find("targets") == nullptr) add_target(Script::default_target, {});
    read(record, "script", [&](const Node& node) {
      if (!node.is_list()) decoder_.wrong_type(node, "a list of lines");
      for (const Node& item : node.items()) decode_line(item);
    });
    decoder_.finish();
    return std::move(loaded_);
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

  std::optional<Time> time(const Node& node, detail::type::Time range = {}) {
    return Time::from_ticks(decoder_.time(node, range).value_or(0));
  }

  double number(const Node& node) { return decoder_.number(node, detail::type::any_double).value_or(0); }

  template <class Names>
  void report_unknown(const Node& node, std::string_view noun, const Names& known, std::string advice = {}) {
    const std::vector<std::string_view> names(known.begin(), known.end());
    const std::optional<std::size_t> nearest = detail::nearest_word(node.text(), names);
    decoder_.error(Code::unknown_name, node, "there is no " + std::string(noun) + " named " + quote(node.text()),
                   nearest ? detail::did_you_mean(names[*nearest]) : std::move(advice));
  }

  std::string one_of(const Node& node, std::string_view noun, const std::set<std::string>& known,
                     std::string advice = {}) {
    std::string name = text(node);
    if (!name.empty() && !known.contains(name)) report_unknown(node, noun, known, std::move(advice));
    return name;
  }

  // After a reload that failed, the names of the data are unknown.
  std::string defined(const Node& node, std::string_view noun, const std::set<std::string>& known) {
    return loaded_.status == exit_fine ? one_of(node, noun, known) : text(node);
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
      decoder_.error(Code::wrong_type, node,
                     decoder_.subject() + " takes " + std::string(kind_nouns[static_cast<std::size_t>(*wanted)]) +
                         ", but " + quote(name) + " is " +
                         std::string(kind_nouns[static_cast<std::size_t>(found->second)]));
    }
    return name;
  }

  std::vector<Argument> values(const Node& node) {
    std::vector<Argument> found;
    for (const Member& member : members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      found.push_back({std::string(member.key.text()), decoder_.value(member.value, false).value});
    }
    return found;
  }

  std::vector<Argument> scalars(const Node& node) {
    std::vector<Argument> found;
    for (const Member& member : members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      const Node& value = member.value;
      found.push_back({std::string(member.key.text()),
                       value.is_boolean() ? Value(value.is_true() ? 1 : 0) : Value(number(value)), value.is_boolean()});
    }
    return found;
  }

  glm::quat orientation(const Node& node) {
    const detail::ValueDef found = decoder_.value(node, false);
    const detail::Numbers& numbers = found.value.numbers;
    if (found.value.size == 3) return detail::from_euler(detail::to_vec3(numbers));
    if (found.value.size != 4 && found.form != detail::ValueDef::Form::broken) {
      decoder_.wrong_type(node, "three Euler angles or a quaternion");
    }
    return detail::to_quat(numbers);
  }

  void use(const Library& library) {
    const auto set_of = [](const std::vector<std::string_view>& names) {
      return std::set<std::string>(names.begin(), names.end());
    };
    tweens_ = set_of(library.tweens());
    machines_ = set_of(library.machines());
  }

  void add_target(std::string name, std::vector<Argument> initial) {
    targets_.insert(name);
    loaded_.script.targets.push_back({std::move(name), std::move(initial)});
  }

  bool is_free_name(const Node& node) {
    if (node.text() != "all" && !targets_.contains(std::string(node.text()))) return true;
    decoder_.error(Code::duplicate_name, node,
                   quote(node.text()) + (node.text() == "all" ? " stands for everything" : " is a target already"),
                   "choose another name");
    return false;
  }

  void decode_targets(const Node& node) {
    for (const Member& member : members(node)) {
      const Decoder::Subject subject(decoder_, member.key.text());
      if (is_free_name(member.key)) add_target(text(member.key), values(member.value));
    }
  }

  void decode_line(const Node& node) {
    if (!node.is_map()) {
      decoder_.error(Code::wrong_type, node, "a line of a script is a map", "such as {advance: 0.5}");
      return;
    }
    Record record(decoder_, node, node.find("play") != nullptr ? play_fields_ : fields_);
    record.match_keys();
    const detail::Forms form = record.settle_form(0);
    if (form == 0) return;

    Line line;
    line.verb = static_cast<Verb>(std::countr_zero(form));
    const std::string_view verb = verb_names[static_cast<std::size_t>(line.verb)];
    read(record, verb, [&](const Node& value) { decode_subject(value, line); });
    const std::string_view needed = (form & needs_to) != 0 ? "to" : (form & needs_values) != 0 ? "values" : "";
    if (!needed.empty() && record.find(needed) == nullptr) {
      decoder_.error(Code::missing_key, node, "this " + quote(verb) + " line has no " + quote(needed));
    }
    if ((line.verb == Verb::play || line.verb == Verb::start) && record.find("target") == nullptr) {
      if (targets_.size() == 1) {
        line.object = *targets_.begin();
      } else {
        decoder_.error(Code::missing_key, node, "this " + quote(verb) + " line has no 'target'",
                       "it can be left out only when the script has one target");
      }
    }
    decode_options(record, line);
    loaded_.script.lines.push_back(std::move(line));
  }

  void decode_subject(const Node& node, Line& line) {
    switch (line.verb) {
      case Verb::advance:
        line.time = time(node, {.is_run_length = true});
        return;
      case Verb::play:
        line.subject = defined(node, "tween", tweens_);
        return;
      case Verb::start:
        line.subject = defined(node, "machine", machines_);
        return;
      case Verb::spawn:
        line.subject = decoder_.name(node, detail::type::name_of(detail::NameKind::effect)).value_or("");
        return;
      case Verb::pause:
      case Verb::resume:
      case Verb::stop:
      case Verb::complete:
      case Verb::restart:
      case Verb::seek:
      case Verb::speed:
        return decode_selection(node, line);
      case Verb::kill:
      case Verb::set_parent:
        line.subject = handle(node, Kind::effect);
        return;
      case Verb::set:
      case Verb::change_state:
        line.subject = handle(node, Kind::machine);
        return;
      case Verb::time_scale:
      case Verb::write:
      case Verb::destroy:
        if (line.verb != Verb::time_scale || node.text() != "all") line.subject = target(node);
        return;
      case Verb::save:
        line.subject = *slots_.insert(text(node)).first;
        return;
      case Verb::restore:
        line.subject = one_of(node, "slot", slots_, "an earlier line must 'save' it");
        return;
      case Verb::reload:
        return decode_reload(node, line);
      case Verb::send:
      case Verb::print:
        line.subject = text(node);
        return;
    }
  }

  void decode_selection(const Node& node, Line& line) {
    if (node.is_scalar() && node.text() != "all") {
      line.subject = handle(node, line.verb == Verb::stop ? std::nullopt : std::optional(Kind::playback));
      return;
    }
    Filter& filter = line.filter.emplace();
    if (node.is_scalar()) return;
    if (std::ranges::all_of(node.members(), &Node::is_null, &Member::value)) {
      decoder_.wrong_type(node, "a handle, 'all', or a map that gives a 'tween', 'tag' or 'target'");
      return;
    }
    const FieldList fields = fields_of("selection", {{"tween", {}}, {"tag", {}}, {"target", {}}});
    Record record(decoder_, node, fields);
    record.match_keys();
    read(record, "tween", [&](const Node& value) { filter.tween = text(value); });
    read(record, "tag", [&](const Node& value) { filter.tag = text(value); });
    read(record, "target", [&](const Node& value) { filter.target = target(value); });
  }

  void decode_reload(const Node& node, Line& line) {
    const std::string relative = text(node);
    if (relative.empty()) return;
    const std::string path = detail::to_text(detail::to_path(path_).parent_path() / detail::to_path(relative));
    const auto [known, is_new] = reloads_.try_emplace(path);
    if (is_new) known->second = load_project({path});
    loaded_.status = std::max(loaded_.status, known->second.status);
    line.library = known->second.library;
    if (line.library != nullptr) use(*line.library);
  }

  void decode_options(const Record& record, Line& line) {
    const bool takes_values = line.verb == Verb::play || line.verb == Verb::spawn || line.verb == Verb::write;
    for (const std::string_view key : {"with", "values"}) {
      read(record, key, [&](const Node& node) { line.arguments = takes_values ? values(node) : scalars(node); });
    }
    for (const std::string_view key : {"target", "parent"}) {
      read(record, key, [&](const Node& node) { line.object = target(node); });
    }
    for (const std::string_view key : {"delay", "for"}) {
      read(record, key, [&](const Node& node) { line.time = time(node); });
    }
    for (const std::string_view key : {"keep", "silent", "force", "fresh"}) {
      read(record, key, [&](const Node& node) { line.flag = decoder_.boolean(node).value_or(false); });
    }
    read(record, "roles", [&](const Node& node) {
      for (const Member& role : members(node)) line.roles.push_back({text(role.key), target(role.value)});
    });
    read(record, "tags", [&](const Node& node) {
      for (const Node& tag : node.is_list() ? node.items() : std::span(&node, 1)) line.tags.push_back(text(tag));
    });
    if (line.verb == Verb::play) read(record, "speed", [&](const Node& node) { line.rate = number(node); });
    read(record, "position", [&](const Node& node) { line.position = decoder_.vector(node).value_or(line.position); });
    read(record, "orientation", [&](const Node& node) { line.orientation = orientation(node); });
    read(record, "scale", [&](const Node& node) { line.scale = decoder_.value(node, false).value; });
    read(record, "to", [&](const Node& node) { decode_to(node, line); });
    read(record, "as", [&](const Node& node) {
      if (!is_free_name(node)) return;
      line.as = *handles_.insert(text(node)).first;
      kinds_[line.as] = line.verb == Verb::play    ? Kind::playback
                        : line.verb == Verb::start ? Kind::machine
                                                   : Kind::effect;
    });
  }

  void decode_to(const Node& node, Line& line) {
    if (line.verb == Verb::speed || line.verb == Verb::time_scale) {
      line.rate = number(node);
    } else if (line.verb == Verb::seek && decoder_.is_time(node)) {
      line.time = time(node, {.may_be_negative = true});
    } else if (line.verb == Verb::set_parent) {
      line.object = target(node);
    } else {
      line.object = line.verb == Verb::send ? handle(node, Kind::machine) : text(node);
    }
  }

  Decoder decoder_;
  std::string path_;
  const FieldList fields_ = line_fields(false);
  const FieldList play_fields_ = line_fields(true);
  LoadedScript loaded_;

  /// The names that the line in hand can use.
  std::set<std::string> tweens_;
  std::set<std::string> machines_;
  std::set<std::string> targets_;
  std::set<std::string> slots_;
  std::set<std::string> handles_;
  std::map<std::string, Kind> kinds_;
  std::map<std::string, Project> reloads_;
};

}  // namespace

LoadedScript load_script(const std::string& path, const Library& library) {
  detail::Sources sources;
  detail::Report report;
  const detail::Tree tree = sources.read_file(path, report);
  LoadedScript loaded;
  if (report.errors() == 0) loaded = ScriptDecoder(tree, report, path, library).decode(tree.root);
  const std::vector<Diagnostic> diagnostics = sources.diagnostics(report);
  print_diagnostics(diagnostics);
  loaded.status = std::max(loaded.status, status_of(diagnostics));
  return loaded;
}

std::optional<Time> parse_time(const std::string& text, std::string_view option) {
  const detail::Tree tree;
  detail::Report report;
  Decoder decoder(tree, report);
  const Decoder::Subject subject(decoder, option);
  if (const std::optional<detail::Ticks> ticks =
          decoder.time(Node(Node::Kind::text, text, 0), {.is_run_length = true})) {
    return Time::from_ticks(*ticks);
  }
  const detail::Problem& problem = report.problems().front();
  refuse(problem.message + (problem.hint.empty() ? "" : "; " + problem.hint));
  return std::nullopt;
}

}  // namespace kinecue::cli
