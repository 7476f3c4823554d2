#pragma once

#include <span>
#include <string>
#include <vector>

#include "copybook/copybook.h"
#include "copybook/tokens.h"

namespace maskfile::copybook {

// Thrown for what cannot be read, and turned into an Error once both source forms have been tried.
struct Refusal {
  size_t line = 0;
  std::string cause;
  std::string fix;
};

// One sentence of a copybook, from its level number to its period.
struct Entry {
  Item item;
  std::string redefined;
  std::string renames_first;
  std::string renames_last;
};

std::vector<Entry> read_entries(std::span<const Token> tokens);

}  // namespace maskfile::copybook
