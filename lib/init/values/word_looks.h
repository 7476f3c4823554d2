#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "init/values/looks.h"

namespace maskfile::init {

// The runs of letters in a text, in plain_spelling().
std::vector<std::string> plain_words(std::string_view text);

// Adds the looks that come from a value's words: names, streets, prose. The other looks are there already.
void add_word_looks(std::string_view value, Looks& looks);

}  // namespace maskfile::init
