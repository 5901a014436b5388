#include "cli/explanations.hpp"

#include <array>

namespace kinecue::cli {
namespace {

using enum Severity;

constexpr auto all = std::to_array<Explanation>({
    {error, "unreadable", "A path cannot be read.",
     "The file or folder does not exist, or may not be opened. A relative path starts from the folder that the program "
     "runs in. The exit status is 2.",
     "kinecue validate dta", "kinecue validate data", "text"},

    {error, "encoding", "A file is not in UTF-8.",
     "Files are read as UTF-8, or as UTF-16 if they start with a byte order mark. Other encodings cannot be told from "
     "one another, so they are refused rather than guessed at. A file with NUL bytes is refused too.",
     "Excel: Save As, \"CSV (Comma delimited)\", of a table with accents or CJK text",
     "Excel: Save As, \"CSV UTF-8 (Comma delimited)\"", "text"},

    {error, "syntax", "A file is not well-formed JSON, YAML or CSV.",
     "Nothing in the file is used, and no name is reported as unknown until it is mended. In JSON, look for a missing "
     "or trailing comma, or a lone backslash. In YAML, indent with spaces, and put quotes around text that has `: ` in "
     "it or starts with `!`, `*` or `#`.",
     R"(tweens:
  flash:
    to:
      color: #ff4040)",
     R"(tweens:
  flash:
    to:
      color: "#ff4040")"},

    {error, "duplicate-key", "One map has the same key twice.",
     "Most tools silently keep one of the two, which hides a block that was copied and not renamed. Both places are "
     "shown.",
     R"(tweens:
  hover: {to: {scale: 1.1}}
  hover: {to: {scale: 0.9}})",
     R"(tweens:
  hover: {to: {scale: 1.1}}
  press: {to: {scale: 0.9}})"},

    {error, "limit", "Something is larger than Kinecue allows.",
     "The message names the limit: a file's size, its nesting, what its aliases add, a tween's steps or length, a "
     "machine's states, the prewarmed instances, or one time value. A time with no unit is in seconds.",
     R"(tweens:
  sunset: {to: {opacity: 0}, duration: 120000})",
     R"(tweens:
  sunset: {to: {opacity: 0}, duration: 120000ms})"},

    {error, "version", "A file was written for a newer Kinecue.",
     "`version` is the version of the data format, not of your game or of the file. This release reads version 1. "
     "Update Kinecue, or correct the number.",
     R"(version: 2
tweens:
  pop: {to: {scale: 2}})",
     R"(version: 1
tweens:
  pop: {to: {scale: 2}})"},

    {error, "unknown-key", "A key is not one that belongs here.",
     "It is usually misspelt, or indented under the wrong parent. For notes, use `description`, or a top-level key "
     "that starts with `x-`.",
     R"(tweens:
  pop: {to: {scale: 2}, duraton: 0.3})",
     R"(tweens:
  pop: {to: {scale: 2}, duration: 0.3})"},

    {error, "missing-key", "A required key or cell is missing.",
     "An effect row needs `id` and `file_path`, a row of a transition table needs `from`, and a step needs one key "
     "that says what it does, such as `to` or `wait`.",
     R"(effects:
  - {id: spark, repeat_count: 8})",
     R"(effects:
  - {id: spark, file_path: fx/spark, repeat_count: 8})"},

    {error, "wrong-type", "A value is of the wrong kind.",
     "The message says what belongs there: a number, a time, text, a list or a map. `to`, `from` and `by` take a map "
     "from properties to values.",
     R"(tweens:
  slide: {to: [4, 0, 0]})",
     R"(tweens:
  slide: {to: {position: [4, 0, 0]}})"},

    {error, "out-of-range", "A number is too small, too large or not finite.",
     "The message gives the range. No field takes NaN or infinity, and -1 never stands for \"endless\" or \"none\".",
     R"(tweens:
  spin: {by: {angle: 360}, duration: 1, repeat: -1})",
     R"(tweens:
  spin: {by: {angle: 360}, duration: 1, repeat: forever})"},

    {error, "bad-name", "A name has a character that it may not have, or is a built-in's.",
     "Names have letters of any script, digits, `_` and `-`. Tweens, effects, eases and machines may also have `/`, "
     "and events may have `.`. Properties, variables and parameters may not have `-` or start with a digit.",
     R"(tweens:
  fade in: {to: {opacity: 1}})",
     R"(tweens:
  fade_in: {to: {opacity: 1}})"},

    {error, "conflict", "Two things cannot go together.",
     "Examples are two kinds of step in one map, an option on a step that does not take it, `event` with `after`, and "
     "a `repeat_count` above `max_count`. In YAML, a forgotten dash joins two steps into one.",
     R"(tweens:
  toast:
    sequence:
      - to: {opacity: 1}
        wait: 2)",
     R"(tweens:
  toast:
    sequence:
      - to: {opacity: 1}
      - wait: 2)"},

    {error, "unknown-name", "A name is used but not defined.",
     "Names are case-sensitive, and may be defined in any file of the project, so validate the whole folder. Eases, "
     "actions and guards that the game supplies in code are listed under `host`.",
     R"(tweens:
  pop: {to: {scale: 2}, ease: bak_out})",
     R"(tweens:
  pop: {to: {scale: 2}, ease: back_out})"},

    {error, "duplicate-name", "A name is defined twice.",
     "Each kind of thing has one set of names across all files. Effect ids and effect names share a set, and so do all "
     "the states of one machine. Look for an old copy of a file, or a pack, in the same folder.",
     R"(effects:
  - {id: 7001, file_path: fx/spark}
  - {id: 7001, file_path: fx/smoke})",
     R"(effects:
  - {id: 7001, file_path: fx/spark}
  - {id: 7002, file_path: fx/smoke})"},

    {error, "cycle", "Something leads back to itself.",
     "A tween plays itself, an effect's tween spawns that effect, a machine has a `use` of itself, or rows with no "
     "event, time or guard form a ring. To "
     "loop a tween use `repeat`; to loop through states give one row an `after`.",
     R"(tweens:
  tick: {sequence: [{by: {angle: 6}}, {wait: 1}, {play: tick}]})",
     R"(tweens:
  tick: {sequence: [{by: {angle: 6}}, {wait: 1}], repeat: forever})"},

    {error, "endless", "A `forever` is too short, or hides later steps.",
     "Each play of an endless repeat must last 1 ms or more. In a sequence, the steps after an endless one would never "
     "run: put them in a `parallel`, or give the repeat a count.",
     R"(tweens:
  coin:
    sequence:
      - {by: {angle: 360}, duration: 1, repeat: forever}
      - {to: {opacity: 0}})",
     R"(tweens:
  coin:
    sequence:
      - {by: {angle: 360}, duration: 1, repeat: 3}
      - {to: {opacity: 0}})"},

    {error, "expression", "An expression does not parse, or its types do not fit.",
     "An `if` must be true or false, and equality is `==`. Between YAML's braces a comma ends the value, so an "
     "expression that has one needs quotes.",
     R"(machines:
  hero:
    variables: {hp: 3}
    states:
      hurt: {enter: {set: {hp: max(hp - 1, 0)}}})",
     R"-(machines:
  hero:
    variables: {hp: 3}
    states:
      hurt: {enter: {set: {hp: "max(hp - 1, 0)"}}})-"},

    {error, "missing-asset", "A path names no file in the assets folder.",
     "This is checked only with `--assets`. The file may have any extension, but its letter case must match, since "
     "some platforms tell cases apart. Here the folder holds `fx/spark.prefab`.",
     R"(effects:
  - {id: spark, file_path: FX/Spark})",
     R"(effects:
  - {id: spark, file_path: fx/spark})"},

    {error, "test-failed", "The data did not do what a script expects.",
     "It comes from `kinecue test`, and from the `expect` lines of `kinecue run`. A value or an event was not as "
     "expected, an `error` event was not expected, or the script sent an event that the machine never waits for. Mend "
     "the data, or the script if the data is right.",
     "- {send: use, to: chest}\n- expect: {chest.states: [open]}",
     "- {send: use, to: chest}\n- advance: 1\n- expect: {chest.states: [open]}", "text"},

    {warning, "spelling", "A key, keyword or value was understood, but is not in the canonical spelling.",
     "Keys and keywords are read in any letter case and word style, and numbers and booleans are read in quotes. The "
     "schemas know only the canonical spelling, so editors flag the others. Each spelling is reported once a file.",
     R"(tweens:
  pop: {to: {scale: 2}, ease: easeOutBack})",
     R"(tweens:
  pop: {to: {scale: 2}, ease: back_out})"},

    {warning, "empty-file", "A file has no data.",
     "It holds only spaces or comments. A failed export or save often leaves one.", "# The menu's tweens go here.",
     R"(tweens:
  pop: {to: {scale: 2}})"},

    {warning, "foreign-file", "A file in the folder is not Kinecue's, and is passed over.",
     "It has no section such as `tweens`, and is not an effect table. If it is meant for Kinecue, put its content "
     "under a section. If not, move it out of the folder, or start its name with a dot.",
     "pop: {to: {scale: 2}}",
     R"(tweens:
  pop: {to: {scale: 2}})"},

    {warning, "unknown-column", "An effect table has a column that is not declared.",
     "The game can still read it, but nothing checks its values, and in a CSV file they are text. Declare it under "
     "`effect_columns`.",
     R"(effects:
  - {id: blast, file_path: fx/blast, camera_shake: 0.3})",
     R"(effect_columns:
  camera_shake: {type: float, min: 0}
effects:
  - {id: blast, file_path: fx/blast, camera_shake: 0.3})"},

    {warning, "unreachable-state", "Nothing leads to a state.",
     "No row, `initial` or `default` enters it. A machine with no rows is taken to be driven by code, and is not "
     "checked.",
     R"(machines:
  door:
    states: [closed, open]
    transitions:
      - {from: open, after: 3, to: closed})",
     R"(machines:
  door:
    states: [closed, open]
    transitions:
      - {from: closed, event: use, to: open}
      - {from: open, after: 3, to: closed})"},

    {warning, "shadowed-row", "A row never fires, because an earlier one always does.",
     "A state tries its rows in table order. Put a row with an `if`, or with a narrower event such as `hit.fire`, "
     "above the general one.",
     R"(machines:
  slime:
    states: [idle, hurt]
    transitions:
      - {from: idle, event: hit, to: hurt}
      - {from: idle, event: hit.water, to: idle})",
     R"(machines:
  slime:
    states: [idle, hurt]
    transitions:
      - {from: idle, event: hit.water, to: idle}
      - {from: idle, event: hit, to: hurt})"},

    {warning, "dead-event", "A row waits for an event that cannot come.",
     "`done.tween.NAME` comes only when a tween that this machine played completes, and an endless one never does. "
     "`done.state.NAME` needs a `final` state inside that state. A row's event that nearly spells one which the "
     "machine or its tweens raise gets this warning too; if the game does send it, list the game's events under "
     "`events`.",
     R"(tweens:
  rise: {to: {position.y: 2}}
machines:
  ghost:
    states: {waking: {}, hunting: {}}
    transitions:
      - {from: waking, event: done.tween.rise, to: hunting})",
     R"(tweens:
  rise: {to: {position.y: 2}}
machines:
  ghost:
    states: {waking: {play: rise}, hunting: {}}
    transitions:
      - {from: waking, event: done.tween.rise, to: hunting})"},

    {warning, "overlap", "Two steps of one `parallel` move the same value at the same time.",
     "The later step takes the value over, and the other stops showing. Give each its own components, run them in "
     "turn, or make one a `by`, which adds to the other.",
     R"(tweens:
  leap:
    parallel:
      - {to: {position: [4, 0, 0]}, duration: 1}
      - {to: {position.y: 2}, duration: 0.5})",
     R"(tweens:
  leap:
    parallel:
      - {to: {position.x: 4}, duration: 1}
      - {to: {position.y: 2}, duration: 0.5})"},

    {warning, "static-repeat", "The later plays of a repeat move nothing.",
     "Under `repeat_mode: continue`, the default for a sequence, each play starts from the values as they are, and "
     "here they are already at their ends. Use `restart` or `yoyo`.",
     R"(tweens:
  ping:
    sequence: [{to: {scale: 2}}, {to: {opacity: 0}}]
    repeat: forever)",
     R"(tweens:
  ping:
    sequence: [{to: {scale: 2}}, {to: {opacity: 0}}]
    repeat: forever
    repeat_mode: restart)"},

    {warning, "piling-up", "An action plays an endless tween that no action stops.",
     "Each time the action runs, one more playback starts and stays. Use the state's own `play`, which stops it on "
     "exit; or add a `stop`; or give the tween `if_playing: replace`.",
     R"(tweens:
  spin: {by: {angle: 360}, duration: 1, repeat: forever}
machines:
  fan:
    states: {idle: {}, running: {enter: {play: spin}}}
    transitions:
      - {from: idle, event: press, to: running}
      - {from: running, event: press, to: idle})",
     R"(tweens:
  spin: {by: {angle: 360}, duration: 1, repeat: forever}
machines:
  fan:
    states: {idle: {}, running: {play: spin}}
    transitions:
      - {from: idle, event: press, to: running}
      - {from: running, event: press, to: idle})"},

    {warning, "cut-short", "An effect's `duration` ends before an `emit` or a `spawn` of its tween.",
     "An instance's tween stops when the instance ends, even if it then lingers, so that step never happens. Raise the "
     "`duration`, or leave it out: the instance then lives at least as long as a finite tween.",
     R"(tweens:
  fly: {sequence: [{by: {position.x: 8}, duration: 0.5}, {emit: impact}]}
effects:
  - {id: spark, file_path: fx/spark, tween: fly, duration: 0.4})",
     R"(tweens:
  fly: {sequence: [{by: {position.x: 8}, duration: 0.5}, {emit: impact}]}
effects:
  - {id: spark, file_path: fx/spark, tween: fly, duration: 0.5})"},

    {warning, "suspicious", "The data can be read, but most likely not as it was meant.",
     "A duration looks like milliseconds, a colour like bytes, or a row like a caption. The data loads as the message "
     "says. If that is what you meant, write it in the way that the hint shows, which leaves no doubt.",
     R"(effects:
  - {id: spark, file_path: fx/spark, duration: 400})",
     R"(effects:
  - {id: spark, file_path: fx/spark, duration: 400ms})"},
});

}  // namespace

std::span<const Explanation> explanations() { return all; }

}  // namespace kinecue::cli
