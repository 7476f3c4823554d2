#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/embedded_files.h"

// What the names of files, tables and columns say of each other.
namespace maskfile::init {

struct FileName {
  std::string folder;  // with its last slash
  std::string stem;
  std::string ending;  // such as `.csv`, without that of compression
  // The stem without a part's number or a date: `orders` for `orders-0001`. If nothing is left, the folder's
  // name.
  std::string base;
  // A pattern for this file, and for the other parts and days of its table.
  std::string pattern;
};

FileName parse_file_name(std::string_view path);

// In lower case: `SupportRepID` gives support, rep, id.
std::vector<std::string> words_of_name(std::string_view name);
// The last word of a table's name in the singular, joined to the others: `order_categories` gives
// ordercategory.
std::string thing_in_table(std::string_view table);

EmbeddedFiles set_word_files();

enum class NameList { kKeyWords, kRoles, kPeople, kStaff, kSelf, kNotData };
// Is the word in that list of sets/words?
bool is_listed(NameList list, std::string_view word);

}  // namespace maskfile::init
