#pragma once

#include "config/binder.h"

namespace maskfile {

void compile_totals(PlanInProgress& work, Binder& binder);

}  // namespace maskfile
