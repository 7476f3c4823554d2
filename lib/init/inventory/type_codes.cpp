// The code is a field that no type masks, at the same place in all of them. The rows with one value of it go
// to the type that has their shape; between types of one shape, the type's name decides. A tie is left open,
// since the wrong type would keep what the right one masks.
#include "init/inventory/type_codes.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "base/utf8.h"
#include "init/choose/proposal.h"

namespace maskfile::init {
namespace {

// What the rows with one code are like.
struct CodeRows {
  size_t count = 0;
  size_t first = 0;            // the number of the first of them
  size_t smallest = SIZE_MAX;  // in fields, or characters
  size_t largest = 0;
};

struct CodePlace {
  size_t position = 0;
  std::map<std::string, CodeRows> codes;
  bool has_too_many = false;
};

bool may_hold_code(const FileLayout& layout, size_t position) {
  return std::ranges::all_of(layout.types, [&](const TypeLayout& type) {
    return position < type.places.size() && !type.places[position].choice.rule &&
           type.places[position].offset == layout.types[0].places[position].offset;
  });
}

// HDR abbreviates Header.
bool abbreviates(std::string_view code, std::string_view name) {
  if (code.empty() || !name.starts_with(code[0])) return false;
  size_t matched = 0;
  for (const char letter : name) matched += matched < code.size() && code[matched] == letter ? 1 : 0;
  return matched == code.size();
}

// Below 0 if the rows cannot be of the type.
int weigh_type(const TypeLayout& type, const std::string& code, const CodeRows& rows, size_t all_rows,
               bool is_fixed) {
  const size_t size = is_fixed ? type.width() : type.places.size();
  if (rows.largest > size || (!is_fixed && rows.smallest != size)) return -1;
  const std::string name = squeezed(type.type->name);
  const auto says = [&name](std::string_view word) { return name.find(word) != name.npos; };
  const bool is_header = says("header");
  const bool is_trailer = says("trailer") || says("footer");
  int weight = rows.smallest == size ? 13 : 10;
  const std::string letters = squeezed(code);
  if (!letters.empty())
    weight += name == letters ? 20 : abbreviates(letters, name) || name.ends_with(letters) ? 8 : 0;
  if (is_header) weight += rows.first == 0 ? 5 : -5;
  if (is_trailer) weight += rows.count == 1 && rows.first + 1 == all_rows ? 5 : -5;
  return weight + (name.empty() ? 1 : 0);
}

// For each type, its codes. Those that no one type takes are left out.
std::vector<std::vector<std::string>> share_out(const FileLayout& layout, const CodePlace& place,
                                                size_t all_rows) {
  std::vector<std::vector<std::string>> shares(layout.types.size());
  for (const auto& [code, rows] : place.codes) {
    std::vector<int> weights;
    weights.reserve(layout.types.size());
    for (const TypeLayout& type : layout.types)
      weights.push_back(weigh_type(type, code, rows, all_rows, layout.is_fixed));
    const auto best = std::ranges::max_element(weights);
    if (*best >= 0 && std::ranges::count(weights, *best) == 1 && !code.empty())
      shares[best - weights.begin()].push_back(code);
  }
  return shares;
}

std::string condition_on(const FileLayout& layout, const CodePlace& place, size_t width,
                         std::vector<std::string> codes) {
  if (codes.empty()) return {};
  for (std::string& code : codes) code = text_constant(code);
  const TypeLayout::Place& first = layout.types[0].places[place.position];
  const bool is_alike = std::ranges::all_of(
      layout.types, [&](const TypeLayout& type) { return type.places[place.position].width == width; });
  const std::string field =
      is_alike ? concat('$', place.position + 1) : concat("substr($0, ", first.offset + 1, ", ", width, ')');
  return codes.size() == 1 ? concat(field, " = ", codes[0]) : concat(field, " in (", join(codes, ", "), ')');
}

size_t narrowest_at(const FileLayout& layout, size_t position) {
  size_t width = SIZE_MAX;
  for (const TypeLayout& type : layout.types) width = std::min(width, type.places[position].width);
  return width;
}

void note_row(const FileLayout& layout, const Row& row, size_t number, CodePlace& place) {
  constexpr size_t kMostCodes = 50;
  if (place.has_too_many) return;
  std::string_view code =
      place.position < row.cells.size() ? std::string_view(row.cells[place.position]) : "";
  if (layout.is_fixed) {
    const size_t begin = utf8::advance(row.text, 0, layout.types[0].places[place.position].offset);
    code = std::string_view(row.text).substr(
        begin, utf8::advance(row.text, begin, narrowest_at(layout, place.position)) - begin);
  }
  CodeRows& rows =
      place.codes.try_emplace(std::string(trim_spaces(code)), CodeRows{.first = number}).first->second;
  const size_t size = layout.is_fixed ? utf8::length(row.text) : row.cells.size();
  rows = {rows.count + 1, rows.first, std::min(rows.smallest, size), std::max(rows.largest, size)};
  place.has_too_many = place.codes.size() > kMostCodes;
}

}  // namespace

void find_type_conditions(Sample& sample, FileLayout& layout) {
  std::vector<CodePlace> places;
  for (size_t position = 0; position < layout.types[0].places.size(); ++position) {
    if (may_hold_code(layout, position)) places.push_back({position});
  }
  size_t rows = 0;
  sample.read_all(layout.dialect, [&](Row& row) {
    for (CodePlace& place : places) note_row(layout, row, rows, place);
    ++rows;
  });
  std::erase_if(places, [](const CodePlace& place) { return place.has_too_many; });
  if (places.empty()) return;

  // The place that leaves the fewest codes open and the fewest types without one, with the fewest codes.
  const CodePlace& best = *std::ranges::min_element(places, {}, [&](const CodePlace& place) {
    size_t open = place.codes.size();
    for (const std::vector<std::string>& codes : share_out(layout, place, rows))
      open += (codes.empty() ? 1 : 0) - codes.size();
    return std::pair(open, place.codes.size());
  });
  const std::vector<std::vector<std::string>> shares = share_out(layout, best, rows);
  for (size_t id = 0; id < shares.size(); ++id)
    layout.types[id].when = condition_on(layout, best, narrowest_at(layout, best.position), shares[id]);
}

}  // namespace maskfile::init
