#include "loader/decode/script_fields.hpp"

#include <array>
#include <utility>

#include "kinecue/events.hpp"
#include "loader/decode/field_lists.hpp"

namespace kinecue::detail::script {
namespace {

/// In the order of `Verb`.
constexpr auto verb_fields = std::to_array<Field>({
    {"advance", "Moves the clock on by this much time."},
    {"play", "Plays this tween."},
    {"start", "Starts this machine."},
    {"spawn", "Spawns this effect, by id or name."},
    {"pause", "Pauses playbacks: a handle, 'all', or a selection."},
    {"resume", "Resumes playbacks: a handle, 'all', or a selection."},
    {"stop", "Stops playbacks, or the machine or effect of this handle."},
    {"complete", "Takes playbacks to their end at once."},
    {"finish", "Lets playbacks that repeat end after their present play."},
    {"restart", "Takes playbacks back to their start."},
    {"seek", "Takes playbacks to the time or label under 'to'."},
    {"speed", "Gives playbacks the speed under 'to'."},
    {"kill", "Ends the effect of this handle at once."},
    {"set_parent", "Attaches the effect of this handle to the target under 'to', or to none."},
    {"send", "Sends this event to the machine under 'to'."},
    {"set", "Gives the variables under 'values' to the machine of this handle."},
    {"change_state", "Takes the machine of this handle to the state under 'to', without a row."},
    {"write", "Gives the properties under 'values' to this target, as the game would."},
    {"time_scale", "Gives this target, or with 'all' the world, the time scale under 'to'."},
    {"destroy", "Destroys this target."},
    {"save", "Saves the world in a slot of this name."},
    {"restore", "Puts the world back as it was saved in this slot."},
    {"reload", "Swaps the data for this file or folder, relative to the script."},
    {"print", "Prints every target, handle and pool, under this label."},
    {"guard", "Makes this host guard answer what 'to' says, from now on."},
    {"expect", "The values that must hold now, by path, such as {hero.position.x: 5}."},
    {"expect_events", "Events that must have happened, in this order, since events were last expected."},
    {"expect_no_events", "Events of which none may have happened since events were last expected."},
});
static_assert(verb_fields.size() == static_cast<std::size_t>(Verb::expect_no_events) + 1);

constexpr auto line_options = std::to_array<Field>({
    {"target", "The target to run on. It may be left out if the script has only one.",
     forms_of(Verb::play, Verb::start)},
    {"as", "A name for the handle, for later lines.", forms_of(Verb::play, Verb::start, Verb::spawn)},
    {"with", "The tween's parameters, the machine's variables or the event's numbers.",
     forms_of(Verb::play, Verb::start, Verb::spawn, Verb::send)},
    {"roles", "The target of each role, or the targets of a list.", forms_of(Verb::play, Verb::start, Verb::spawn)},
    {"tags", "Further tags for the playback.", forms_of(Verb::play)},
    {"delay", "How long the playback waits before it starts.", forms_of(Verb::play)},
    {"keep", "Keeps the playback alive after its end.", forms_of(Verb::play)},
    {"parent", "The target that the effect is attached to.", forms_of(Verb::spawn)},
    {"position", "Where the effect is, relative to its parent if it has one.", forms_of(Verb::spawn)},
    {"orientation", "How the effect is turned: three Euler angles, or a quaternion.", forms_of(Verb::spawn)},
    {"scale", "The effect's scale: one number, or one for each axis.", forms_of(Verb::spawn)},
    {"for", "How long the pause lasts. Without it, until a 'resume'.", forms_of(Verb::pause)},
    {"silent", "Leaves out the 'emit' and 'spawn' steps that are passed.", forms_of(Verb::complete)},
    {"to", "The machine to send to; or the new time, speed, scale, state, parent or answer.",
     needs_to | forms_of(Verb::set_parent)},
    {"values", "The variables or properties, each with its new value.", needs_values},
    {"force", "Leaves and enters the state even if it is active.", forms_of(Verb::change_state)},
    {"fresh", "Restores into a new world.", forms_of(Verb::restore)},
    {"tolerance", "How far a number may be from the one expected. It is 0.001 by default.",
     forms_of(Verb::expect, Verb::expect_events, Verb::expect_no_events)},
});

/// In the order of `EventType`.
constexpr auto event_type_fields = std::to_array<Field>({
    {"tween_looped", "This tween began a further play."},
    {"tween_completed", "This tween reached its end."},
    {"tween_stopped", "This tween was stopped before its end."},
    {"emitted", "An 'emit' step or action reported this label."},
    {"state_entered", "A machine entered this state."},
    {"state_exited", "A machine left this state."},
    {"machine_finished", "This machine reached a top-level final state."},
    {"called", "A machine called this host action."},
    {"effect_spawned", "An instance of this effect was spawned."},
    {"effect_ended", "An instance of this effect ended."},
    {"effect_rejected", "A spawn of this effect was refused."},
    {"error", "An error was reported about this name."},
});
static_assert(event_type_fields.size() == static_cast<std::size_t>(EventType::error) + 1);

/// Each leads the form of its own index.
std::vector<Field> as_leading(std::span<const Field> keys) {
  std::vector<Field> fields;
  for (const Field& key : keys) fields.push_back(leading_field(key.name, key.help, fields.size()));
  return fields;
}

}  // namespace

FieldList script_fields() {
  return field_list_of("script", {{"targets", "The script's targets, each with its initial values."},
                                  {"seed", "The seed for chance that it always runs with, in place of --seed."},
                                  required_field("script", "It lists the lines."),
                                  description_field});
}

FieldList line_fields(bool is_play) {
  std::vector<Field> fields = as_leading(verb_fields);
  if (is_play) {
    fields[static_cast<std::size_t>(Verb::speed)] = {"speed", "How fast the playback runs.", forms_of(Verb::play)};
  }
  fields.insert(fields.end(), line_options.begin(), line_options.end());
  return field_list_of("line", std::move(fields));
}

FieldList selection_fields() {
  return field_list_of("selection", {{"tween", "Only the playbacks of this tween."},
                                     {"tag", "Only the playbacks that have this tag."},
                                     {"target", "Only the playbacks on this target."}});
}

FieldList range_fields() {
  return field_list_of("range", {{"min", "The least that the number may be."}, {"max", "The most that it may be."}});
}

FieldList event_fields() {
  using enum EventType;
  std::vector<Field> fields = as_leading(event_type_fields);
  fields.push_back({"target", "The target that it happened on; for an effect, its parent."});
  fields.push_back({"with", "Numbers that it must have, each a value or a range.", forms_of(emitted, called)});
  fields.push_back({"reason", "Why it happened.", forms_of(tween_completed, effect_ended, effect_rejected, error)});
  return field_list_of("event", std::move(fields));
}

}  // namespace kinecue::detail::script
