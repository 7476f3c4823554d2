#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "values/stored_number.h"

// A COBOL copybook, read into a tree of items that know their places in the record.
namespace maskfile::copybook {

// One value of a VALUE clause, or a range of them.
struct ValueRange {
  std::string first;
  std::string last;
};

// A level 88: a name for some of an item's values.
struct NamedValues {
  std::string name;
  std::vector<ValueRange> values;
};

struct Item {
  size_t line = 0;
  int level = 0;
  std::string name;  // empty for FILLER
  std::string picture_text;
  std::optional<Picture> picture;  // none for a group
  std::optional<Usage> usage;      // these three pass from a group to its items
  std::optional<bool> sign_leads;
  bool sign_is_separate = false;
  bool is_synchronised = false;
  bool is_justified = false;
  size_t occurs = 0;  // the most; 0 if the item is no table
  std::string depending_on;
  bool redefines = false;  // starts where the item before it starts
  std::vector<ValueRange> initial_value;
  std::vector<NamedValues> named_values;
  std::vector<Item> children;

  // Set by place_items(), for the first of its occurrences and with every table at its longest.
  size_t offset = 0;
  size_t size = 0;

  size_t total_size() const { return size * (occurs == 0 ? 1 : occurs); }
  // Nothing for a group or a text.
  std::optional<NumberStorage> number() const;
};

// A level 66: another name for the bytes from one item through another.
struct Renaming {
  size_t line = 0;
  std::string name;
  size_t record = 0;  // among the root's children
  std::string first;
  std::string last;
};

struct Copybook {
  Item root;  // its children are the 01s, which redefine each other
  std::vector<Renaming> renamings;
};

// Where compilers differ on binary items.
struct Compiler {
  size_t narrowest_binary = 2;
  size_t widest_alignment = 4;  // of SYNC
};
// IBM's, GnuCOBOL's in its IBM dialect, and GnuCOBOL's own.
inline constexpr Compiler kCompilers[] = {{2, 4}, {2, 8}, {1, 8}};

// In fixed or free form, with its items placed as IBM's compiler would. Throws an Error that gives `name` and
// the line.
Copybook read_copybook(std::string_view source, const std::string& name);

void place_items(Item& root, const Compiler& compiler);

// The first item of that name in `group`, or the group itself.
const Item* find_item(const Item& group, std::string_view name);

}  // namespace maskfile::copybook
