// Eases as they are written, and the names and arguments that the format allows.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "defs/word.hpp"
#include "kinecue/ease.hpp"

namespace kinecue::detail {

/// `back_out`, `snappy` or `{back_out: 2.5}`. A built-in's name is in its canonical spelling.
struct EaseDef {
  /// Empty for the default.
  Word name;
  /// With arguments, `name` is one of `ease_forms`. The pairs of `points` are laid end to end.
  std::vector<double> arguments;
};

/// Indexed by `Ease`.
inline constexpr std::array<std::string_view, 36> ease_names = {
    "linear",        "quad_in",    "quad_out",    "quad_in_out",    "cubic_in",    "cubic_out",
    "cubic_in_out",  "quart_in",   "quart_out",   "quart_in_out",   "quint_in",    "quint_out",
    "quint_in_out",  "sine_in",    "sine_out",    "sine_in_out",    "expo_in",     "expo_out",
    "expo_in_out",   "circ_in",    "circ_out",    "circ_in_out",    "back_in",     "back_out",
    "back_in_out",   "elastic_in", "elastic_out", "elastic_in_out", "bounce_in",   "bounce_out",
    "bounce_in_out", "ease",       "ease_in",     "ease_out",       "ease_in_out", "spring"};

std::optional<Ease> find_built_in_ease(std::string_view name);

enum class EaseFamily : std::uint8_t { power, back, elastic, cubic_bezier, steps, points, spring };
enum class EaseSide : std::uint8_t { in, out, in_out };

/// An ease that takes arguments.
struct EaseForm {
  std::string_view name;
  EaseFamily family;
  EaseSide side;
  std::size_t fewest;
  std::size_t most;
  std::string_view help;
};

std::span<const EaseForm> ease_forms();
const EaseForm* find_ease_form(std::string_view name);

struct EaseFault {
  /// The argument at fault, or none if it is their number that is wrong.
  std::optional<std::size_t> argument;
  std::string message;
};

std::optional<EaseFault> check_ease_arguments(const EaseForm& form, std::span<const double> arguments);

}  // namespace kinecue::detail
