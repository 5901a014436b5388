// Finds the word at a cursor, asks what may stand there, and gives each suggestion the punctuation that it needs.
#include <algorithm>
#include <string>
#include <utility>

#include "defs/machine_fields.hpp"
#include "kinecue/workspace.hpp"
#include "loader/editing/expression_offers.hpp"
#include "loader/editing/spot.hpp"
#include "loader/inspect/mentions.hpp"
#include "loader/read/formats.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

bool is_name_letter(char letter) {
  return static_cast<unsigned char>(letter) > ' ' && !is_one_of(letter, "\"',[]{}()");
}

const Shape* find_expression(const Shape* shape) {
  while (shape != nullptr && shape->expression == Shape::Expression::none) shape = shape->otherwise;
  return shape;
}

/// The forms that a map has by its keys so far. 0 if they do not say.
Forms forms_so_far(const Shape& shape, const Sketch::Part& map) {
  Forms forms = 0;
  map.for_each_child([&](const Sketch::Part& child) {
    const Shape::Key* key = shape.find(child.key.text);
    if (key != nullptr && key->field.need == Need::leads) forms |= key->field.on;
  });
  const Sketch::Part* type = map.find("type");
  const auto word = std::ranges::find(shape.types, type != nullptr ? type->value.text : "");
  return word != shape.types.end() ? forms_of(word - shape.types.begin()) : forms;
}

class Completion {
 public:
  using Kind = inspect::Kind;

  Completion(const Spot& spot, bool is_json, bool is_exact)
      : spot_(spot),
        levels_(spot.levels()),
        part_(*levels_.back().part),
        is_in_key_(spot.sketch().has_cursor(part_.key.text)),
        scalar_(is_in_key_ ? part_.key : part_.value),
        expression_(is_in_key_ ? nullptr : find_expression(levels_.back().shape)),
        is_json_(is_json),
        is_exact_(is_exact),
        cursor_(static_cast<std::size_t>(spot.sketch().cursor() - scalar_.text.data())) {
    find_word();
  }

  inspect::Suggestions suggest(std::size_t most) {
    std::string typed(scalar_.text.substr(begin_, cursor_ - begin_));
    if (is_exact_) typed += scalar_.text.substr(cursor_ + 1, end_ - cursor_ - 1);
    Offers offers(std::move(typed), is_exact_, most);
    if (!is_in_key_ && (!part_.may_be_key || !is_surely_a_map())) offer_values(offers);
    offers.go_on_with_keys();
    if (is_in_key_ && levels_.size() > 1) offer_keys(levels_.size() - 2, offers);
    if (!is_in_key_ && part_.may_be_key && is_whole_scalar()) offer_keys(levels_.size() - 1, offers);
    return with_punctuation(std::move(offers).finish());
  }

 private:
  std::string_view before() const { return scalar_.text.substr(0, begin_); }
  bool is_whole_scalar() const { return begin_ == 0 && end_ == scalar_.text.size(); }

  /// On the line below its key, people start a map more often than they put a value.
  bool is_surely_a_map() const {
    return levels_.back().shape != nullptr && levels_.back().shape->as_map() != nullptr && part_.has_colon &&
           expression_ != nullptr;
  }

  void find_word() {
    // In an expression, a name in quotes may have a dash.
    const std::string_view typed = scalar_.text.substr(0, cursor_);
    is_in_quoted_name_ = expression_ != nullptr && scalar_.quote != '\'' && std::ranges::count(typed, '\'') % 2 == 1;
    const auto is_in_word = [&](char letter) {
      if (expression_ == nullptr || (is_in_quoted_name_ && letter != copy_separator)) return is_name_letter(letter);
      return is_expression_letter(letter);
    };
    for (begin_ = cursor_; begin_ > 0 && is_in_word(scalar_.text[begin_ - 1]);) --begin_;
    // Before a key, a new one is meant.
    end_ = cursor_ + 1;
    if (is_in_key_ && begin_ == cursor_ && !is_exact_ && scalar_.quote == 0) return;
    while (end_ < scalar_.text.size() && is_in_word(scalar_.text[end_])) ++end_;
  }

  /// What stands before the word's last `separator`, with that separator.
  static std::string_view stem_of(const Offers& offers, char separator) {
    return std::string_view(offers.typed()).substr(0, offers.typed().rfind(separator) + 1);
  }

  void offer_names(type::Name rule, NameOwner owner, Offers& offers) const {
    const Kind kind = kind_of(rule);
    // A name that is being defined is a new one, unless this changes a definition that has it already.
    const bool is_change = is_local(kind) && (spot_.is_within("extends") || spot_.is_in_patch());
    if (rule.use == type::Name::Use::defines && !is_change && !is_exact_) return;
    if (const Sketch::Part* lines = levels_.front().part->find("script"); lines != nullptr && kind == Kind::state) {
      return lines->for_each_child([&](const Sketch::Part& line) {
        if (const Sketch::Part* start = line.find("start"))
          spot_.known().offer_running_states(start->value.text, offers);
      });
    }
    if (const std::string_view path = stem_of(offers, copy_separator);
        !path.empty() && (kind == Kind::state || kind == Kind::variable)) {
      return spot_.offer_names(kind, spot_.owner_after(path), offers, path);
    }
    if (const std::string_view stem = stem_of(offers, '.'); !stem.empty() && kind == Kind::property) {
      for (const char letter : spot_.known().components_of(stem.substr(0, stem.size() - 1))) {
        offer_name(offers, kind, std::string(stem) + letter, "One component.");
      }
      return;
    }
    spot_.offer_names(kind, owner, offers);
  }

  void offer_event_patterns(Offers& offers) const {
    for (const std::string_view prefix : {tween_done_prefix, tween_stopped_prefix, state_done_prefix}) {
      const bool is_state = prefix == state_done_prefix;
      if (offers.typed().starts_with(prefix)) {
        spot_.offer_names(is_state ? Kind::state : Kind::tween, spot_.owner(), offers, prefix);
      } else {
        offers.add(Offers::Type::word, prefix,
                   is_state                      ? "A final state in that state is entered."
                   : prefix == tween_done_prefix ? "That tween completes."
                                                 : "That tween is stopped.");
      }
    }
  }

  void offer_values(Offers& offers) const {
    if (expression_ == nullptr && begin_ != 0) return;
    for (const Shape* shape = levels_.back().shape; shape != nullptr && begin_ == 0; shape = shape->otherwise) {
      if (shape->name) offer_names(*shape->name, spot_.owner(), offers);
      if (shape->is_event_pattern) offer_event_patterns(offers);
      for (const std::string_view word : shape->words) offers.add(Offers::Type::word, word, help_of_key());
    }
    if (expression_ == nullptr) return;
    offer_in_expression(spot_, before(), expression_->expression == Shape::Expression::of_machine, offers);
  }

  /// A keyword has no help of its own.
  std::string_view help_of_key() const {
    const Shape* parent = levels_.size() > 1 ? levels_[levels_.size() - 2].shape : nullptr;
    const Shape* map = parent != nullptr ? parent->as_map() : nullptr;
    const Shape::Key* key = map != nullptr ? map->find(part_.key.text) : nullptr;
    return key != nullptr ? key->field.help : std::string_view();
  }

  /// The keys under `with`, and under a script's `roles`, belong to what stands beside it.
  void offer_given_names(const Sketch::Part& giver, type::Name rule, Offers& offers) const {
    const auto named = [&](std::string_view field) {
      const Sketch::Part* found = giver.find(field);
      return found != nullptr ? found->value.text : std::string_view();
    };
    if (rule.kind == NameKind::variable)
      return spot_.offer_names(Kind::variable, {Kind::machine, named("use")}, offers);
    const bool is_role = rule.kind == NameKind::role;
    if (!named("start").empty()) {
      return spot_.offer_names(is_role ? Kind::role : Kind::variable, {Kind::machine, named("start")}, offers);
    }
    if (named("play").empty() && named("spawn").empty()) {
      return spot_.offer_names(Kind::event_number, spot_.owner(), offers);
    }
    const std::string_view tween = named("play").empty() ? spot_.known().tween_of(named("spawn")) : named("play");
    spot_.offer_names(is_role ? Kind::role : Kind::parameter, {Kind::tween, tween}, offers);
  }

  void offer_keys(std::size_t depth, Offers& offers) const {
    const Sketch::Part& map = *levels_[depth].part;
    const Shape* shape = levels_[depth].shape != nullptr ? levels_[depth].shape->as_map() : nullptr;
    if (shape == nullptr || begin_ != 0) return;
    if (!is_exact_) map.for_each_child([&](const Sketch::Part& child) { offers.leave_out(child.key.text); });
    if (shape->key_name && depth > 1 && shape->key_name->use != type::Name::Use::defines &&
        (map.key.text == "with" || map.key.text == "roles")) {
      return offer_given_names(*levels_[depth - 1].part, *shape->key_name, offers);
    }
    if (shape->key_name) return offer_names(*shape->key_name, spot_.owner(), offers);
    const Forms forms = is_exact_ ? 0 : forms_so_far(*shape, map);
    for (const auto& [field, value] : shape->keys) {
      const bool joins = (forms & ~shape->together) == 0 && (field.on & ~shape->together) == 0;
      if (forms == 0 || (field.need == Need::leads ? joins : (field.on & forms) != 0)) {
        offers.add(Offers::Type::key, field.name, field.help);
      }
    }
    if (shape->is_effect_row) spot_.offer_names(Kind::column, {}, offers);
  }

  /// Whether its quote was left open, or was closed only by the next one in the line, as in `"sn, "delay": 1`.
  bool lacks_closing_quote() const {
    if (scalar_.quote == 0 || begin_ != 0) return false;
    const std::string_view rest = scalar_.text.substr(end_);
    return rest.empty() ? scalar_.is_left_open : is_one_of(rest.front(), ",]}");
  }

  inspect::Suggestions with_punctuation(inspect::Suggestions found) const {
    const std::string_view text = spot_.sketch().text();
    const auto start = static_cast<std::size_t>(scalar_.text.data() - text.data());
    found.begin = start + begin_;
    // The byte that was put in at the cursor lies within the word.
    found.end = start + end_ - 1;
    if (is_exact_) return found;
    const bool lacks_quote = lacks_closing_quote();
    const bool has_colon = is_in_key_ && part_.has_colon && end_ == scalar_.text.size();
    // The colon must follow the closing quote, so that is written anew.
    const bool takes_quote = scalar_.quote != 0 && is_in_key_ && !has_colon && !lacks_quote && is_whole_scalar();
    if (takes_quote) ++found.end;
    if (is_json_ && scalar_.quote == 0 && begin_ != 0) found.list.clear();
    for (inspect::Suggestion& suggestion : found.list) {
      std::string& written = suggestion.text;
      const bool is_key = written.ends_with(Offers::after_key);
      written = suggestion.label;
      const bool is_boolean = suggestion.type == Offers::Type::word && (written == "true" || written == "false");
      if (expression_ != nullptr && !is_key && !is_in_quoted_name_ &&
          !std::ranges::all_of(written, is_expression_letter)) {
        const std::string quote(scalar_.quote == '\'' ? 2 : 1, '\'');
        written.insert(0, quote).append(quote);
      }
      if (is_json_ && scalar_.quote == 0 && !is_boolean) written = '"' + written + '"';
      if (takes_quote || (lacks_quote && !written.ends_with('.'))) written += scalar_.quote;
      if (is_key && !has_colon && (scalar_.quote == 0 || takes_quote || lacks_quote)) written += Offers::after_key;
      if (!is_json_ && found.begin > 0 && text[found.begin - 1] == ':') written.insert(0, 1, ' ');
    }
    return found;
  }

  const Spot& spot_;
  const std::vector<Spot::Level>& levels_;
  const Sketch::Part& part_;
  bool is_in_key_;
  const Sketch::Scalar& scalar_;
  /// Null unless an expression may stand here.
  const Shape* expression_;
  bool is_json_;
  bool is_exact_;
  // Offsets in the scalar: of the cursor, and of the word around it.
  std::size_t cursor_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool is_in_quoted_name_ = false;
};

inspect::Suggestions complete(const KnownNames& known, const Buffer& file, std::size_t offset, std::size_t most,
                              bool is_exact) {
  offset = std::min(offset, file.bytes.size());
  const std::optional<Format> format = format_of(file.name);
  const bool follows_value = offset > 0 && is_one_of(file.bytes[offset - 1], "]}");
  if ((format != Format::json && format != Format::yaml) || follows_value ||
      std::ranges::count(known.mapped_files, file.name) != 0) {
    return {offset, offset};
  }
  const Sketch sketch(file.bytes, offset, format == Format::json);
  const Spot spot(sketch, known);
  if (spot.levels().empty()) return {offset, offset};
  return Completion(spot, format == Format::json, is_exact).suggest(most);
}

}  // namespace
}  // namespace kinecue::detail

namespace kinecue::inspect {

Suggestions Completer::suggest(const Buffer& file, std::size_t offset, std::size_t most) const {
  return detail::complete(*names_, file, offset, most, false);
}

Suggestions Completer::explain(const Buffer& file, std::size_t offset) const {
  return detail::complete(*names_, file, offset, 1, true);
}

}  // namespace kinecue::inspect
