// Telling whether a twin has failed, and explaining how.
#pragma once

#include <string>

#include "twins/twins.hpp"

namespace kinecue::test {

bool has_failed(Twin twin, const Record& record, const Record& plain);

/// The first line in which two records differ. Both must have kept their text.
std::string first_difference(const Record& left, const char* left_name, const Record& right, const char* right_name);

/// Shrinks a trial that fails, then gives its seed, the first difference, the data and the calls up to it.
std::string explain_failure(Trial trial, Twin twin);

}  // namespace kinecue::test
