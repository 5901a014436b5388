// Parts of definitions as short text, spelt much as the data spells them. Each takes what `inspect` gives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kinecue/inspect.hpp"

namespace kinecue::previewer {

/// Those of a list of constants, or of a colour in hex. None for anything else.
std::vector<double> numbers_in(const inspect::Node& value);

/// For an entry under one of the step's verbs: what it was worked out as, or else its value as written, less any ease.
const inspect::Node& value_given(const inspect::Step& step, std::string_view verb, const inspect::Node& entry);

/// What a step's `values` came to. It names the properties if the step has more than one value.
std::string words_for_results(const inspect::Step& step);
/// The items of a list of names, with commas.
std::string words_for_names(const inspect::Node& names);
std::string words_for_ease(const inspect::Node& ease);
/// A time, or an expression in seconds.
std::string words_for_delay(const inspect::Node& delay);
std::string words_for_actions(const inspect::Node& actions);
/// What follows a step's verb: a name with its parameters, or properties with their values.
std::string words_for_subject(const inspect::Node& step);
/// A step's options that are expressions, and those that its bar cannot show, such as `if` and `bezier`.
std::string words_for_options(const inspect::Node& step);

}  // namespace kinecue::previewer
