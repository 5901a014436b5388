#include "loader/inspect/mentions.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <map>
#include <tuple>
#include <utility>

#include "defs/project_fields.hpp"
#include "machines/compile/expression_references.hpp"
#include "tweens/compile/expression_names.hpp"

namespace kinecue::detail {

using inspect::Kind;

std::string_view noun_for(Kind kind) {
  constexpr auto nouns = std::to_array<std::string_view>(
      {"tween",    "effect",    "machine",      "property",   "ease",      "effect group", "res_type",
       "column",   "host ease", "host action",  "host guard", "parameter", "role",         "state",
       "variable", "event",     "event number", "send id",    "tag",       "exclusive set"});
  static_assert(nouns.size() == static_cast<std::size_t>(Kind::exclusive) + 1);
  return nouns[static_cast<std::size_t>(kind)];
}

Kind kind_of(type::Name rule) {
  switch (rule.kind) {
    case NameKind::tween:
      return Kind::tween;
    case NameKind::effect:
      return Kind::effect;
    case NameKind::ease:
      return Kind::ease;
    case NameKind::machine:
      return Kind::machine;
    case NameKind::event:
      return Kind::event;
    case NameKind::send_id:
      return Kind::send_id;
    case NameKind::property:
      return Kind::property;
    case NameKind::variable:
      return Kind::variable;
    case NameKind::parameter:
      return rule.use == type::Name::Use::mentions ? Kind::event_number : Kind::parameter;
    case NameKind::state:
      return Kind::state;
    case NameKind::role:
      return Kind::role;
    case NameKind::tag:
      return Kind::tag;
    case NameKind::exclusive:
      return Kind::exclusive;
    case NameKind::group:
      return Kind::group;
    case NameKind::res_type:
      return Kind::res_type;
    case NameKind::column:
      return Kind::column;
    case NameKind::host_action:
      return Kind::host_action;
    case NameKind::host_guard:
      return Kind::host_guard;
  }
  return {};
}

bool is_local(Kind kind) {
  return kind == Kind::parameter || kind == Kind::role || kind == Kind::state || kind == Kind::variable;
}

namespace {

using MentionIndex = std::optional<std::size_t>;

template <class Type, class... Types>
concept OneOf = (std::same_as<Type, Types> || ...);

/// The types of field whose values hold no name.
template <class Type>
concept Nameless = OneOf<Type, type::Text, type::Path, type::Boolean, type::Integer, type::Number, type::Time,
                         type::Vector, type::Keyword, type::Repeat, type::Version, type::Inherit, type::ResTypeNumber,
                         type::Variable, type::NamedEase>;

/// Walks the definitions by their field tables, with one `visit` for each type of field.
class MentionFinder {
 public:
  std::vector<Mention> find_unresolved(const Definitions& definitions) && {
    visit(definitions.tweens, ProjectFields::section(NameKind::tween, TweenFields{}, {}));
    visit(definitions.machines, ProjectFields::section(NameKind::machine, MachineFields{}, {}));
    return std::move(mentions_);
  }

  std::vector<Mention> find_all(const Definitions& definitions, const SpentNames& spent) && {
    for (const ColumnDef& column : definitions.columns) columns_.emplace(column.name.text, &column);
    for (const EffectDef& row : definitions.effects) {
      for (const WordView name : {row.id, row.name}) {
        if (!row.tween.empty() && !name.empty()) tweens_of_rows_.emplace(name.text, row.tween.text);
      }
    }
    visit(definitions, ProjectFields{});
    for (const auto& [kind, word, is_patch] : spent.references) {
      if (use(kind_of(type::name_of(kind)), word, word.text) != nullptr) mentions_.back().is_patch = is_patch;
    }
    resolve();
    add_echoes(spent.echoes);
    return std::move(mentions_);
  }

 private:
  void resolve() {
    for (const Use& use : uses_) {
      Mention& mention = mentions_[use.mention];
      const Kind lender = mention.kind == Kind::parameter ? Kind::tween : Kind::machine;
      MentionIndex owner = use.played.empty() ? use.owner : find(lender, {}, use.played);
      if (use.follows_use) owner = machine_used_by(mentions_[use.mention - 1].definition);
      mention.definition = find(mention.kind, owner, mention.name);
      if (mention.definition || (mention.kind != Kind::ease && !use.may_be_guard)) continue;
      const Kind hosts = mention.kind == Kind::ease ? Kind::host_ease : Kind::host_guard;
      mention.definition = find(hosts, {}, mention.name);
      if (mention.definition) mention.kind = hosts;
    }
  }

  /// An echo is a use of whatever stands at its original's place.
  void add_echoes(std::span<const SpentNames::Echo> echoes) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, MentionIndex> originals;
    for (const SpentNames::Echo& echo : echoes) originals.try_emplace({echo.original.file, echo.original.offset});
    for (std::size_t index = 0; index < mentions_.size() && !echoes.empty(); ++index) {
      const auto found = originals.find({mentions_[index].word.place.file, mentions_[index].word.place.offset});
      if (found != originals.end() && !found->second) found->second = index;
    }
    for (const SpentNames::Echo& echo : echoes) {
      const MentionIndex index = originals[{echo.original.file, echo.original.offset}];
      if (!index || !echo.word.text.starts_with(mentions_[*index].name)) continue;
      const Mention original = mentions_[*index];
      const std::string_view name = std::string_view(echo.word.text).substr(0, original.name.size());
      mentions_.push_back({original.kind, echo.word, name, original.definition, original.parent});
    }
  }

  /// A use of a name, which is resolved once all definitions are known.
  struct Use {
    std::size_t mention;
    /// The tween or machine that it is written in.
    MentionIndex owner;
    /// For a key of a `with`: the tween whose parameter it names, or the machine whose variable.
    std::string_view played = {};
    /// A bare name in an expression is a variable, or else a host guard.
    bool may_be_guard = false;
    /// It comes after a slash, as `wind` does in `heavy/wind`. The mention before it is the state with the `use`.
    bool follows_use = false;
  };

  MentionIndex machine_used_by(MentionIndex state) const {
    const auto found = state ? used_machines_.find(*state) : used_machines_.end();
    return found != used_machines_.end() ? find(Kind::machine, {}, found->second) : std::nullopt;
  }

  MentionIndex find(Kind kind, MentionIndex owner, std::string_view name) const {
    const auto found = defined_.find({kind, is_local(kind) ? owner : std::nullopt, name});
    return found != defined_.end() ? MentionIndex(found->second) : std::nullopt;
  }

  MentionIndex define(Kind kind, WordView word) {
    if (word.empty()) return std::nullopt;
    const std::size_t index = mentions_.size();
    const std::size_t first =
        defined_.try_emplace({kind, is_local(kind) ? owner_ : std::nullopt, word.text}, index).first->second;
    // A host's name may be listed again. Any other name that is defined twice is an error, and is two definitions.
    const bool is_hosts = kind == Kind::host_ease || kind == Kind::host_action || kind == Kind::host_guard;
    mentions_.push_back({kind, word, word.text, is_hosts ? first : index, parent_});
    return index;
  }

  /// Null if there is no name.
  Use* use(Kind kind, WordView word, std::string_view name) {
    for (bool follows_use = false; !name.empty(); follows_use = true) {
      const bool may_be_copied = kind == Kind::state || kind == Kind::variable;
      const std::size_t slash = may_be_copied ? name.find(copy_separator) : name.npos;
      if (slash == 0) break;
      mentions_.push_back(
          {slash == name.npos ? kind : Kind::state, word, name.substr(0, slash), std::nullopt, parent_});
      Use& added =
          uses_.emplace_back(Use{.mention = mentions_.size() - 1, .owner = owner_, .follows_use = follows_use});
      if (slash == name.npos) return &added;
      name.remove_prefix(slash + 1);
    }
    return nullptr;
  }

  void use_property(WordView word, std::string_view name) {
    if (std::ranges::count(built_in_property_names, name) == 0) use(Kind::property, word, name);
  }

  /// `self` and `item` are built in, unless the tween or machine has a role of that name.
  void use_role(WordView word, std::string_view name) {
    const bool is_declared = std::ranges::any_of(roles_, [&](const RoleDef& role) { return role.name.text == name; });
    if (is_declared || (name != "self" && name != "item")) use(Kind::role, word, name);
  }

  void visit(const auto& /*value*/, Nameless auto /*type*/) {}

  void visit(WordView word, type::Name rule) {
    const Kind kind = kind_of(rule);
    if (rule.use == type::Name::Use::defines) {
      // The data's own eases are keys of a map, so one that is defined by a value is listed under `host`.
      define(kind == Kind::ease ? Kind::host_ease : kind, word);
    } else if (kind == Kind::property) {
      use_property(word, word.text.substr(0, word.text.find('.')));
    } else if (kind == Kind::role) {
      use_role(word, word.text);
    } else if (Use* added = use(kind, word, word.text);
               added != nullptr && (kind == Kind::parameter || kind == Kind::variable)) {
      added->played = played_;
    }
  }

  void visit(const Word& state, type::Source /*type*/) {
    if (state.text != any_state) use(Kind::state, state, state.text);
  }

  void visit(const Word& pattern, type::EventPattern /*type*/) {
    std::string_view event = pattern.text;
    if (event.ends_with('*')) event.remove_suffix(std::min<std::size_t>(event.size(), 2));
    if (event.starts_with(tween_done_prefix)) {
      use(Kind::tween, pattern, event.substr(tween_done_prefix.size()));
    } else if (event.starts_with(tween_stopped_prefix)) {
      use(Kind::tween, pattern, event.substr(tween_stopped_prefix.size()));
    } else if (event.starts_with(state_done_prefix)) {
      use(Kind::state, pattern, event.substr(state_done_prefix.size()));
    } else {
      use(Kind::event, pattern, event);
    }
  }

  void visit(const Word& expression, type::Expression /*type*/) {
    using Reference = machines::ExpressionReference;
    for (const Reference& found : machines::list_references(expression.text)) {
      const std::string_view name = std::string_view(expression.text).substr(found.offset, found.length);
      switch (found.kind) {
        case Reference::Kind::variable_or_host_guard:
          if (is_in_burst_ && (name == "index" || name == "count")) break;
          if (Use* added = use(Kind::variable, expression, name)) added->may_be_guard = true;
          break;
        case Reference::Kind::state:
          use(Kind::state, expression, name);
          break;
        case Reference::Kind::event_number:
          use(Kind::event_number, expression, name);
          break;
        case Reference::Kind::role:
          use_role(expression, name);
          break;
        case Reference::Kind::property:
          use_property(expression, name);
          break;
      }
    }
  }

  void visit(const ValueDef& value, type::Value /*type*/) {
    if (value.form == ValueDef::Form::parameter) use(Kind::parameter, {value.parameter, value.place}, value.parameter);
    for (const Word& expression : value.expressions) visit(expression, type::Condition{});
  }

  void visit(const Word& expression, type::Condition /*type*/) {
    for (const ExpressionName& found : list_names(expression.text)) {
      switch (found.kind) {
        case ExpressionName::Kind::parameter:
          use(Kind::parameter, expression, found.text);
          break;
        case ExpressionName::Kind::role:
          use_role(expression, found.text);
          break;
        case ExpressionName::Kind::property:
          use_property(expression, found.text);
          break;
      }
    }
  }

  template <class Constant, class Type>
  void visit(const Computed<Constant>& option, const type::OrExpression<Type>& rule) {
    if (!option.formula) return;
    if (!rule.is_in_machine) return visit(*option.formula, type::Value{});
    const bool is_in_burst = std::exchange(is_in_burst_, is_in_burst_ && !std::same_as<Type, type::Integer>);
    for (const Word& expression : option.formula->expressions) visit(expression, type::Expression{});
    is_in_burst_ = is_in_burst;
  }

  void visit(const std::vector<EventDef>& events, type::Events /*type*/) {
    for (const EventDef& event : events) {
      use(Kind::event, event.name, event.name.text);
      for (const Word& number : event.numbers) use(Kind::event_number, number, number.text);
    }
  }

  void visit(const std::vector<RoleDef>& roles, type::Roles /*type*/) {
    for (const RoleDef& role : roles) define(Kind::role, role.name);
  }

  void visit(const std::vector<StepDef>& steps, type::Body /*type*/) { visit(steps, type::list_of(StepFields{}, {})); }

  void visit(const EaseDef& ease, type::Ease /*type*/) {
    if (find_built_in_ease(ease.name.text) || find_ease_form(ease.name.text) != nullptr) return;
    use(Kind::ease, ease.name, ease.name.text);
  }

  void visit(const AssignmentDef& assignment, type::Assignment /*type*/) {
    visit(assignment.expression, type::Expression{});
    if (!assignment.value) return;
    for (const Word& item : assignment.value->expressions) visit(item, type::Expression{});
  }
  void visit(const ParameterDef& parameter, type::Parameter rule) { visit(parameter.value, rule.value); }
  void visit(const TrackDef& track, type::Track /*type*/) { visit(track, FollowFields{}); }
  void visit(const DelayDef& delay, type::Delay /*type*/) { visit(delay.expression, type::Expression{}); }
  void visit(const ActionDef& action, type::OwnedAction /*type*/) { visit(action, ActionFields{}); }
  void visit(const EffectDef& row, type::ResType /*type*/) {
    use(Kind::res_type, row.res_type_name, row.res_type_name.text);
  }
  void visit(const std::vector<StateDef>& states, type::States /*type*/) {
    visit(states, type::map_of(type::new_name(NameKind::state), StateFields{}, {}));
  }

  /// Of a column's own values, only its default has a place.
  void visit(const CellValue& value, type::Cell rule) {
    if (&value == &rule.column->default_value) visit_cell(*rule.column, value, rule.column->default_place);
  }

  void visit_cell(const ColumnDef& column, const CellValue& value, Place place) {
    for_each_item(value, place, [&](const CellValue& item, Place at) {
      const auto* name = std::get_if<std::string_view>(&item);
      if (name == nullptr || (column.type != ColumnType::tween && column.type != ColumnType::effect)) return;
      const Use* added = use(column.type == ColumnType::tween ? Kind::tween : Kind::effect, {*name, at}, *name);
      if (added != nullptr) mentions_.back().is_item = column.is_list && at == place;
    });
  }

  void visit(const std::vector<EffectDef>& rows, type::EffectRows /*type*/) {
    for (const EffectDef& row : rows) {
      const std::size_t first = mentions_.size();
      visit(row, EffectFields{});
      for (const CellDef& cell : row.cells) {
        const auto column = columns_.find(cell.column);
        if (column != columns_.end()) visit_cell(*column->second, cell.value, cell.place);
      }
      // The id is a row's first field, and stands for the row.
      for (std::size_t index = first + 1; index < mentions_.size() && !row.id.empty(); ++index) {
        mentions_[index].parent = first;
      }
    }
  }

  template <class Item, class Type>
  void visit(const std::optional<Item>& item, const Type& rule) requires(!Nameless<Type>) {
    if (item) visit(*item, rule);
  }

  template <class Item, class Type>
  void visit(const std::vector<Item>& items, const type::List<Type>& list) {
    for (const Item& item : items) visit(item, list.item);
  }

  template <class Item, class Type>
  void visit(const std::vector<Item>& items, const type::Named<Type>& map) {
    const MentionIndex parent = parent_;
    const MentionIndex owner = owner_;
    for (const Item& item : items) {
      if (map.key.use == type::Name::Use::defines) {
        parent_ = define(kind_of(map.key), key_of(item));
        if (!owner) owner_ = parent_;
      } else {
        visit(key_of(item), map.key);
      }
      visit(item, map.item);
      parent_ = parent;
      owner_ = owner;
    }
  }

  template <class Table>
  void visit(const typename Table::Def& def, Table /*table*/) {
    const Forms forms = forms_in<Table>(def);
    const auto visit_field = [&](const Field& field, const auto& member, const auto& rule) {
      if ((field.on & forms) == 0) return;
      if constexpr (std::same_as<decltype(rule), const type::Name&>) {
        if (rule.kind == NameKind::tween || rule.kind == NameKind::machine) played_ = member.text;
        const auto row = rule.kind == NameKind::effect ? tweens_of_rows_.find(member.text) : tweens_of_rows_.end();
        if (row != tweens_of_rows_.end()) played_ = row->second;
      }
      visit(member, rule);
    };
    played_ = {};
    if constexpr (std::same_as<Table, TweenFields> || std::same_as<Table, MachineFields>) roles_ = def.roles;
    if constexpr (std::same_as<Table, ActionFields>) is_in_burst_ = def.spawn.count.has_value();
    if constexpr (std::same_as<Table, StateFields>) {
      if (parent_ && !def.use.empty()) used_machines_.emplace(*parent_, def.use.text);
    }
    Table::describe(visit_field, def);
    is_in_burst_ = false;
  }

  std::map<std::string_view, const ColumnDef*> columns_;
  std::map<std::string_view, std::string_view> tweens_of_rows_;
  /// By the definition of each state that has a `use`.
  std::map<std::size_t, std::string_view> used_machines_;
  std::vector<Mention> mentions_;
  std::vector<Use> uses_;
  /// The first definition of each name, by its kind and its owner.
  std::map<std::tuple<Kind, MentionIndex, std::string_view>, std::size_t> defined_;

  // Where the walk stands: the innermost definition, the outermost, and the tween that the step or action names or the
  // machine that the state uses.
  MentionIndex parent_;
  MentionIndex owner_;
  std::string_view played_;
  std::span<const RoleDef> roles_;
  /// It is in a machine's `spawn` that has a `count`.
  bool is_in_burst_ = false;
};

}  // namespace

std::vector<Mention> find_mentions(const Definitions& definitions, const SpentNames& spent) {
  return MentionFinder().find_all(definitions, spent);
}

std::vector<Mention> find_unresolved_mentions(const Definitions& definitions) {
  return MentionFinder().find_unresolved(definitions);
}

}  // namespace kinecue::detail
