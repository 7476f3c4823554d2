// Nothing in a copybook says whether it is in fixed or in free form, but read in the wrong one it loses level
// numbers or periods and does not parse. So both are tried. If both fail, the form that got further is taken
// to be the right one, and its refusal is reported.
#include "copybook/copybook.h"

#include <algorithm>

#include "base/text.h"
#include "copybook/entries.h"

namespace maskfile::copybook {
namespace {

constexpr int kDeepestLevel = 49;
constexpr int kRenamingLevel = 66;
constexpr int kLoneItemLevel = 77;
constexpr int kConstantLevel = 78;
constexpr int kNamedValuesLevel = 88;

[[noreturn]] void refuse_item(const Item& item, const std::string& cause,
                              const std::string& fix = "check the entry") {
  throw Refusal{item.line, cause, fix};
}

class TreeBuilder {
 public:
  Copybook build(std::vector<Entry> entries) {
    for (Entry& entry : entries) add(std::move(entry));
    if (book_.root.children.empty())
      throw Refusal{1, "it describes no record", "check that it is a copybook"};
    for (Item& record : book_.root.children) {
      counters_.clear();
      complete(record, book_.root, false);
    }
    return std::move(book_);
  }

 private:
  void add(Entry entry) {
    Item& item = entry.item;
    if (item.level == kLoneItemLevel || item.level == kConstantLevel) {
      open_.clear();  // no part of a record
    } else if (item.level == kNamedValuesLevel) {
      if (!open_.empty()) open_.back()->named_values.push_back({item.name, item.initial_value});
    } else if (item.level == kRenamingLevel) {
      add_renaming(entry);
    } else if (item.level < 1 || item.level > kDeepestLevel) {
      refuse_item(item, concat("there is no level ", item.level));
    } else {
      add_item(std::move(item), entry.redefined);
    }
  }

  void add_renaming(const Entry& entry) {
    const std::vector<Item>& records = book_.root.children;
    for (const std::string& name : {entry.renames_first, entry.renames_last}) {
      if (name.empty() || records.empty() || find_item(records.back(), name) == nullptr)
        refuse_item(entry.item, "RENAMES must name items of the record before it");
    }
    book_.renamings.push_back(
        {entry.item.line, entry.item.name, records.size() - 1, entry.renames_first, entry.renames_last});
  }

  void add_item(Item item, const std::string& redefined) {
    // A copybook may leave its 01 to the program that copies it.
    if (item.level == 1 || open_.empty()) {
      std::vector<Item>& records = book_.root.children;
      const bool is_record = item.level == 1;
      records.push_back(is_record ? item : Item{.line = item.line, .level = 1});
      records.back().redefines = records.size() > 1;
      open_ = {&records.back()};
      if (is_record) return;
    }
    while (open_.back()->level >= item.level) open_.pop_back();
    Item& parent = *open_.back();
    if (parent.picture) refuse_item(item, "the item before it has a picture, and so cannot hold other items");
    if (!redefined.empty()) {
      auto sharer = parent.children.rbegin();
      while (sharer != parent.children.rend() && sharer->name != redefined && sharer->redefines) ++sharer;
      if (sharer == parent.children.rend() || sharer->name != redefined)
        refuse_item(item,
                    concat("REDEFINES names ", in_quotes(redefined), ", which is not the item before it"));
      item.redefines = true;
    }
    open_.push_back(&parent.children.emplace_back(std::move(item)));
  }

  // Hands down what a group says of its items, and checks each.
  void complete(Item& item, const Item& group, bool is_in_table) {
    if (!item.usage) item.usage = group.usage;
    if (!item.sign_leads) {
      item.sign_leads = group.sign_leads;
      item.sign_is_separate = group.sign_is_separate;
    }
    item.is_synchronised |= group.is_synchronised;
    if (!item.depending_on.empty() && std::ranges::count(counters_, item.depending_on) == 0) {
      refuse_item(item, concat("DEPENDING ON names ", in_quotes(item.depending_on),
                               ", which is not a whole number earlier in the record and outside any table"));
    }
    is_in_table |= item.occurs != 0;
    for (Item& child : item.children) complete(child, item, is_in_table);
    if (!item.picture && item.children.empty())
      refuse_item(item, "the item has neither a picture nor items of its own");
    if (!item.picture) return;
    const std::optional<NumberStorage> number = item.number();
    if (!number && item.usage.value_or(Usage::kZoned) != Usage::kZoned)
      refuse_item(item, "a packed or binary item needs a picture of digits");
    if (number && number->is_binary() && number->picture.size > kMostBinaryDigits)
      refuse_item(item, concat("a binary item has at most ", kMostBinaryDigits, " digits"));
    if (number && number->picture.scale == 0 && !is_in_table) counters_.push_back(item.name);
  }

  Copybook book_;
  std::vector<Item*> open_;  // the latest item, and the groups around it
  std::vector<std::string> counters_;
};

// Returns the alignment that the item's contents need.
size_t place_item(Item& item, size_t offset, const Compiler& compiler) {
  size_t alignment = 1;
  const auto aligned = [&alignment](size_t bytes) { return (bytes + alignment - 1) / alignment * alignment; };
  item.offset = offset;
  if (item.picture) {
    const std::optional<NumberStorage> number = item.number();
    item.size = number ? standard_width(*number) : item.picture->size;
    if (number && number->is_binary()) {
      if (number->picture.size <= 2) item.size = compiler.narrowest_binary;
      if (item.is_synchronised && !item.redefines) alignment = std::min(item.size, compiler.widest_alignment);
      item.offset = aligned(offset);
    }
  } else {
    size_t start = offset;  // of the latest item that redefines nothing
    size_t end = offset;
    for (Item& child : item.children) {
      alignment = std::max(alignment, place_item(child, child.redefines ? start : end, compiler));
      if (!child.redefines) start = child.offset;
      end = std::max(end, child.offset + child.total_size());
    }
    // Each occurrence must be aligned like the first.
    item.size = item.occurs > 1 ? aligned(end - offset) : end - offset;
  }
  if (item.offset + item.total_size() > 2 * Picture::kLongest)
    refuse_item(item, "the record would be over 32 MiB");
  return alignment;
}

Error as_error(const Refusal& refusal, const std::string& name) {
  return {Status::kData, concat(name, ": line ", refusal.line, ": ", refusal.cause, "; ", refusal.fix)};
}

}  // namespace

std::optional<NumberStorage> Item::number() const {
  if (!picture || picture->kind != Picture::Kind::kNumber) return std::nullopt;
  NumberStorage storage{.picture = *picture, .usage = usage.value_or(Usage::kZoned), .width = size};
  if (storage.usage == Usage::kZoned && picture->is_signed) {
    storage.sign_leads = sign_leads.value_or(false);
    storage.sign_is_separate = sign_is_separate;
  }
  return storage;
}

Copybook read_copybook(std::string_view source, const std::string& name) {
  std::vector<Entry> entries;
  Refusal furthest;
  for (const SourceForm form : {SourceForm::kFixed, SourceForm::kFree}) {
    try {
      if (entries.empty()) entries = read_entries(read_tokens(source, form));
    } catch (const Refusal& refusal) {
      if (refusal.line > furthest.line) furthest = refusal;
    }
  }
  if (entries.empty() && furthest.line != 0) throw as_error(furthest, name);
  try {
    Copybook book = TreeBuilder().build(std::move(entries));
    // The widest layout first, so that no compiler's can be too large.
    place_items(book.root, {2, 8});
    place_items(book.root, {});
    return book;
  } catch (const Refusal& refusal) {
    throw as_error(refusal, name);
  }
}

void place_items(Item& root, const Compiler& compiler) {
  place_item(root, 0, compiler);
}

const Item* find_item(const Item& group, std::string_view name) {
  if (group.name == name) return &group;
  for (const Item& child : group.children) {
    if (const Item* found = find_item(child, name)) return found;
  }
  return nullptr;
}

}  // namespace maskfile::copybook
