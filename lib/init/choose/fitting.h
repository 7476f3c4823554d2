#pragma once

#include "init/choose/table.h"

namespace maskfile::init {

// Makes a rule's results fit the field's type, length and uniqueness, and says what becomes of invalid
// values.
void fit_to_field(Proposal& proposal, const SurveyedField& field);

}  // namespace maskfile::init
