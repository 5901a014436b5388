// What may be written next inside an expression.
#pragma once

#include <string_view>

#include "loader/editing/offers.hpp"
#include "loader/editing/spot.hpp"

namespace kinecue::detail {

bool is_expression_letter(char letter);

/// `before` is the expression up to the word at the cursor, which has the `$` of a parameter.
void offer_in_expression(const Spot& spot, std::string_view before, bool is_in_machine, Offers& offers);

}  // namespace kinecue::detail
