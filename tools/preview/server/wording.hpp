// Parts of definitions as short text, spelt much as the data spells them.
#pragma once

#include <string>
#include <vector>

#include "defs/machine.hpp"
#include "defs/tween.hpp"

namespace kinecue::previewer {

std::string words_for(const detail::Word& word);
std::string words_for(const detail::ValueDef& value);
std::string words_for(const detail::EaseDef& ease);
std::string words_for(const detail::TrackDef& track);
std::string words_for(const detail::ParameterDef& parameter);
std::string words_for(const detail::DelayDef& delay);
std::string words_for(const detail::AssignmentDef& assignment);
std::string words_for(const detail::ActionDef& action);
std::string words_for(double number);

template <class Item>
std::string words_for(const std::vector<Item>& items, const char* separator = ", ") {
  std::string words;
  for (const Item& item : items) words.append(words.empty() ? "" : separator).append(words_for(item));
  return words;
}

}  // namespace kinecue::previewer
