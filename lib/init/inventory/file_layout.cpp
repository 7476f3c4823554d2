#include "init/inventory/file_layout.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/columns/column_map.h"
#include "init/inventory/instance_rules.h"

namespace maskfile::init {
namespace {

[[noreturn]] void refuse_position(const InventoryField& field, std::string_view cause) {
  throw Error(Status::kData, concat("row ", field.row, " of the inventory: ", in_quotes(field.name), ' ',
                                    cause, "; check Position and Length"));
}

void add_gap(size_t offset, size_t width, TypeLayout& layout) {
  const std::string name = concat("unlisted_", layout.places.size() + 1);
  layout.places.push_back({nullptr, offset, width, redacted(name, "the inventory does not list it")});
}

void add_place(const InventoryField& field, size_t offset, size_t width, TypeLayout& layout) {
  layout.places.push_back({&field, offset, width, choose_for_row(field, width)});
}

// Some inventories count positions from 0.
size_t first_position(const InventoryType& type) {
  return type.fields[0].position == 0 ? 0 : 1;
}

TypeLayout lay_out_delimited(const InventoryType& type) {
  TypeLayout layout{&type};
  for (const InventoryField& field : type.fields) {
    if (field.position > kMaxFields)
      refuse_position(field, "lies beyond the most fields that a record can have");
    while (layout.places.size() + first_position(type) < field.position) add_gap(0, 0, layout);
    add_place(field, 0, 0, layout);
  }
  return layout;
}

// A position is either a field's number or that of its first character.
TypeLayout lay_out_fixed(const InventoryType& type) {
  const std::vector<InventoryField>& fields = type.fields;
  const size_t first = first_position(type);
  const bool are_numbered =
      fields.back().position == 0 || fields.back().position + 1 == fields.size() + first;
  TypeLayout layout{&type};
  size_t end = 0;
  for (const InventoryField& field : fields) {
    const size_t offset = are_numbered ? end : field.position - first;
    if (field.length == 0) refuse_position(field, "has no length, though other fields have");
    if (offset < end)
      refuse_position(field, "overlaps the field before it, or a row between them is missing");
    if (offset > end) add_gap(end, offset - end, layout);
    add_place(field, offset, field.length, layout);
    end = offset + field.length;
  }
  return layout;
}

size_t count_rows(const std::vector<Row>& rows, const auto& holds) {
  return std::ranges::count_if(rows, holds);
}

// The share of rows that have as many fields as some type, or failing that as many as the first row.
double agreement(const std::vector<Row>& rows, const std::vector<TypeLayout>& types) {
  const size_t exact = count_rows(rows, [&types](const Row& row) {
    return std::ranges::any_of(
        types, [&row](const TypeLayout& type) { return type.places.size() == row.cells.size(); });
  });
  const size_t even = count_rows(rows, [&rows](const Row& row) {
    return row.cells.size() > 1 && row.cells.size() == rows[0].cells.size();
  });
  return rows.empty() ? 0
                      : (static_cast<double>(exact) + 0.25 * static_cast<double>(even)) /
                            static_cast<double>(rows.size());
}

std::vector<Row> choose_delimiter(const Sample& sample, FileLayout& layout, double& best) {
  std::vector<Row> best_rows;
  for (const std::string_view mark : {",", "|", "\t", ";", "~", "^", ":", "\x01", "\x1F", "||"}) {
    Json dialect = Json::object();
    dialect.add("delimiter", Json::string(mark));
    std::vector<Row> rows = sample.probe(dialect).rows;
    const double share = agreement(rows, layout.types);
    if (share <= best && mark != ",") continue;
    best = share;
    best_rows = std::move(rows);
    layout.dialect = std::move(dialect);
  }
  return best_rows;
}

// With a names row the names decide, as the inventory may have no positions, or those of an older file.
bool follow_names_row(const Row& row, TypeLayout& layout) {
  const std::vector<InventoryField>& fields = layout.type->fields;
  const auto field_named = [&fields](const std::string& name) {
    return std::ranges::find(fields, squeezed(name),
                             [](const InventoryField& field) { return squeezed(field.name); });
  };
  const size_t known = std::ranges::count_if(
      row.cells, [&](const std::string& name) { return field_named(name) != fields.end(); });
  if (known == 0 || 2 * known < fields.size()) return false;
  TypeLayout named{layout.type};
  for (const std::string& name : row.cells) {
    if (const auto field = field_named(name); field != fields.end()) {
      add_place(*field, 0, 0, named);
    } else {
      add_gap(0, 0, named);
      // A renamed column is masked as its position says, but never kept on that evidence.
      const size_t at = named.places.size() - 1;
      if (at < layout.places.size() && layout.places[at].choice.rule) named.places[at] = layout.places[at];
    }
    named.places.back().choice.name = name;
  }
  layout = std::move(named);
  return true;
}

void settle_delimited(const std::vector<Row>& rows, FileLayout& layout) {
  if (layout.types.size() != 1 || rows.empty()) return;
  TypeLayout& type = layout.types[0];
  layout.has_names_row = follow_names_row(rows[0], type);
  const size_t count = rows[0].cells.size();
  const bool is_even =
      count_rows(rows, [count](const Row& row) { return row.cells.size() == count; }) == rows.size();
  while (is_even && type.places.size() < count) add_gap(0, 0, type);
}

void settle_fixed(const Sample* sample, FileLayout& layout) {
  layout.is_fixed = true;
  layout.dialect = Json::object();
  layout.dialect.add("type", Json::string("fixed"));
  if (sample == nullptr) return;
  const size_t width = std::ranges::max_element(layout.types, {}, &TypeLayout::width)->width();
  const std::string_view head = sample->head();
  if (head.find_first_of("\r\n") >= head.size() - 2 && head.find("\xC2\x85") == head.npos &&
      head.size() >= 2 * width) {
    layout.dialect.add("record_length", Json::count(width));
    for (TypeLayout& type : layout.types) {
      if (type.width() < width) add_gap(type.width(), width - type.width(), type);
    }
    return;
  }
  const std::vector<Row> rows = sample->probe(layout.dialect).rows;
  const size_t by_characters =
      count_rows(rows, [width](const Row& row) { return utf8::length(row.text) == width; });
  const size_t by_bytes = count_rows(rows, [width](const Row& row) { return row.text.size() == width; });
  if (sample->encoding().is_utf8() && by_bytes != by_characters)
    layout.dialect.add("unit", Json::string(by_bytes > by_characters ? "bytes" : "characters"));
  const size_t longest = rows.empty() ? 0 : utf8::length(rows[0].text);
  const bool is_even = count_rows(rows, [longest](const Row& row) {
                         return utf8::length(row.text) == longest;
                       }) == rows.size();
  for (TypeLayout& type : layout.types) {
    if (is_even && longest > type.width()) add_gap(type.width(), longest - type.width(), type);
  }
}

// A rule applies to every column of its name, so a name must not be both masked and kept.
void make_names_distinct(TypeLayout& type) {
  std::set<std::string> taken;
  for (size_t i = 0; i < type.places.size(); ++i) {
    std::string& name = type.places[i].choice.name;
    if (name.starts_with('$') || name.find('*') != name.npos) name = concat("field_", i + 1);
    while (!taken.insert(loose_name(name)).second) name = concat(name, '_', i + 1);
  }
}

}  // namespace

FileLayout lay_out_file(const InventoryFile& file, const Sample* sample) {
  FileLayout layout;
  bool has_lengths = false;
  bool has_offsets = false;
  for (const InventoryType& type : file.types) {
    has_lengths |=
        std::ranges::any_of(type.fields, [](const InventoryField& field) { return field.length != 0; });
    has_offsets |= type.fields.back().position > type.fields.size();
  }
  if (!has_lengths || !has_offsets) {
    for (const InventoryType& type : file.types) layout.types.push_back(lay_out_delimited(type));
    double share = 0;
    const std::vector<Row> rows =
        sample != nullptr ? choose_delimiter(*sample, layout, share) : std::vector<Row>();
    // A delimited file's inventory may give lengths too.
    if (has_lengths && (share < 0.9 || layout.types[0].places.size() == 1)) {
      layout.types.clear();
    } else {
      settle_delimited(rows, layout);
    }
  }
  if (layout.types.empty()) {
    for (const InventoryType& type : file.types) layout.types.push_back(lay_out_fixed(type));
    settle_fixed(sample, layout);
  }
  if (!layout.has_names_row) std::ranges::for_each(layout.types, make_names_distinct);
  return layout;
}

}  // namespace maskfile::init
