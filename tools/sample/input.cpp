#include "input.hpp"

#include <charconv>
#include <sstream>

namespace sample {
namespace {

constexpr int most_frames_in_a_line = 60 * 60 * 60;

bool* button_named(Input& input, const std::string& name) {
  if (name == "left") return &input.left;
  if (name == "right") return &input.right;
  if (name == "jump") return &input.jump;
  if (name == "attack") return &input.attack;
  if (name == "pause") return &input.pause;
  if (name == "rewind") return &input.rewind;
  return nullptr;
}

/// Returns what is wrong with the line, or nothing.
std::string read_line(const std::string& line, std::vector<Input>& frames) {
  std::istringstream words(line.substr(0, line.find('#')));
  std::string word;
  if (!(words >> word)) return "";

  int count = 0;
  const char* end = word.data() + word.size();
  if (std::from_chars(word.data(), end, count).ptr != end || count < 1 || count > most_frames_in_a_line) {
    return "a line starts with a number of frames, from 1 to " + std::to_string(most_frames_in_a_line);
  }
  Input input;
  while (words >> word) {
    bool* button = button_named(input, word);
    if (button == nullptr) return "the buttons are left, right, jump, attack, pause and rewind";
    *button = true;
  }
  frames.insert(frames.end(), count, input);
  return "";
}

}  // namespace

InputScript read_input_script(std::istream& text) {
  InputScript script;
  std::string line;
  for (int number = 1; std::getline(text, line); ++number) {
    const std::string error = read_line(line, script.frames);
    if (!error.empty()) return {.error = "line " + std::to_string(number) + ": " + error};
  }
  return script;
}

}  // namespace sample
