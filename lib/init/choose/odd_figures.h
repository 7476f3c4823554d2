#pragma once

#include <optional>

#include "init/choose/table.h"

namespace maskfile::init {

// For personal figures that are no number and no date as they stand: pay of `18.50/hr`, a birth in `1984-03`,
// a birthday on `03-15`. Each figure moves, and the text around it stays. None if the field holds no such
// thing.
std::optional<Proposal> rule_for_odd_figures(const FieldDraft& field);

}  // namespace maskfile::init
