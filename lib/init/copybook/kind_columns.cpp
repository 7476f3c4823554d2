#include "init/copybook/kind_columns.h"

#include <algorithm>

#include "base/text.h"
#include "formats/mainframe/column_field.h"
#include "init/choose/proposal.h"

namespace maskfile::init {
namespace {

using copybook::Item;

bool is_all_zoned_digits(const Item& item) {
  const std::optional<NumberStorage> number = item.number();
  if (!item.picture) return std::ranges::all_of(item.children, is_all_zoned_digits);
  return number && number->usage == Usage::kZoned && !number->picture.is_signed;
}

size_t count_named(const Item& group, std::string_view name) {
  size_t count = group.name == name ? 1 : 0;
  for (const Item& child : group.children) count += count_named(child, name);
  return count;
}

class ColumnWriter {
 public:
  ColumnWriter(const RecordKind& kind, const std::set<const Item*>& wholes) : kind_(kind), wholes_(wholes) {}

  void write_items(const Item& group, Json& list) {
    if (group.level == 1) record_ = &group;
    for (const Alternatives area : areas_of(group)) {
      const Item* item = area.size() == 1 ? area.data() : kind_.chosen.at(area.data());
      fill_to(area[0].offset, list);
      if (item != nullptr) {
        write_item(*item, group, list);
      } else {
        add_bytes({KindColumns::Origin::kUnexplained, area.data()}, area[0].name, size_of(area), list);
      }
    }
  }

  void fill_to(size_t offset, Json& list) {
    if (offset > offset_) add_bytes({KindColumns::Origin::kSlack}, "", offset - offset_, list);
  }

  std::vector<KindColumns::Source> sources;

 private:
  void write_item(const Item& item, const Item& group, Json& list) {
    const bool is_column = item.picture || wholes_.contains(&item);
    if (!is_column && item.occurs == 0) return write_items(item, list);
    Json column = Json::object();
    // Two STREETs are told apart by their groups, as in COBOL.
    const bool is_shared =
        !item.name.empty() && !group.name.empty() && group.level > 1 && count_named(*record_, item.name) > 1;
    const std::string name = unused_name(is_shared ? concat(group.name, '-', item.name) : item.name);
    latest_names_[item.name] = name;
    column.add("name", Json::string(name));
    if (is_column) write_picture(item, column);
    if (item.occurs != 0) column.add("occurs", Json::count(item.occurs));
    if (!item.depending_on.empty())
      column.add("depending_on", Json::string(latest_names_[item.depending_on]));
    if (!is_column) {
      Json& inner = column.add("columns", Json::array());
      write_items(item, inner);
      fill_to(item.offset + item.size, inner);
    }
    offset_ = item.offset + item.total_size();
    list.add(std::move(column));
  }

  void write_picture(const Item& item, Json& column) {
    sources.push_back({.item = &item});
    const bool is_digits = item.size <= Picture::kMostDigits && is_all_zoned_digits(item);
    column.add("pic", Json::string(item.picture ? item.picture_text
                                                : concat(is_digits ? "9(" : "X(", item.size, ')')));
    if (const std::optional<NumberStorage> number = item.number()) mainframe::write_storage(*number, column);
    if (item.is_justified) column.add("align", Json::string("right"));
  }

  void add_bytes(KindColumns::Source source, const std::string& name, size_t size, Json& list) {
    sources.push_back(source);
    Json& column = list.add(Json::object());
    column.add("name", Json::string(unused_name(name)));
    column.add("pic", Json::string(concat("X(", size, ')')));
    offset_ += size;
  }

  std::string unused_name(const std::string& wanted) {
    const std::string stem = wanted.empty() ? "FILLER" : wanted;
    for (size_t& uses = uses_[stem];;) {
      std::string name = ++uses == 1 ? stem : concat(stem, '-', uses);
      if (taken_.insert(name).second) return name;
    }
  }

  const RecordKind& kind_;
  const std::set<const Item*>& wholes_;
  const Item* record_ = nullptr;
  size_t offset_ = 0;
  std::map<std::string, size_t> uses_;
  std::set<std::string> taken_;
  std::map<std::string, std::string> latest_names_;  // from the copybook's to the draft's
};

}  // namespace

const std::string& KindColumns::name_of(const Item& item) const {
  return shape.fields().at(std::ranges::find(sources, &item, &Source::item) - sources.begin()).name;
}

std::string as_operand(std::string_view name) {
  const bool needs_no_quotes = is_letter(name[0]) && name.find('-') != name.npos && !name.ends_with('-');
  return needs_no_quotes ? std::string(name) : operand_for(name, false);
}

KindColumns write_columns(const Item& root, const RecordKind& kind, const std::set<const Item*>& wholes,
                          size_t record_length) {
  Json list = Json::array();
  ColumnWriter writer(kind, wholes);
  writer.write_items(root, list);
  const Item* record =
      root.children.size() == 1 ? root.children.data() : kind.chosen.at(root.children.data());
  writer.fill_to(std::max(record_length, record != nullptr ? record->size : 0), list);
  Mistakes mistakes;
  mainframe::RecordShape shape(list, mistakes);
  mistakes.throw_if_any("the draft");
  return {std::move(list), std::move(shape), std::move(writer.sources)};
}

}  // namespace maskfile::init
