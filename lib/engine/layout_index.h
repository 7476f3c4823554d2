#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/text_table.h"
#include "config/plan.h"

namespace maskfile {}
