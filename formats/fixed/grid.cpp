#include "formats/fixed/grid.h"

#include <algorithm>

#include "base/machine_word.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/columns/lines.h"

namespace maskfile::fixed {

Ruler::Reach Ruler::walk(std::string_view text, size_t units) const {
  Reach reach;
  while (true) {
    const size_t plain = count_plain(text.substr(reach.bytes, units - reach.units));
    reach = {reach.bytes + plain, reach.units + plain};
    if (reach.bytes == text.size() || reach.units == units) break;
    size_t next = reach.bytes;
    const char32_t character = utf8::next(text, next);
    const size_t width = !in_bytes_        ? 1
                         : counts_memory() ? next - reach.bytes
                                           : std::max<size_t>(encoding_.width(character), 1);
    if (width > units - reach.units) break;
    reach = {next, reach.units + width};
  }
  return reach;
}

size_t Ruler::count_plain(std::string_view text) const {
  if (ascii_width_ != 1) return 0;
  const auto high_bits = [&](size_t at) {
    return load_word<std::endian::little>(&text[at]) & 0x80 * kEachByte;
  };
  size_t at = 0;
  while (at + 32 <= text.size() &&
         (high_bits(at) | high_bits(at + 8) | high_bits(at + 16) | high_bits(at + 24)) == 0)
    at += 32;
  for (; at + 8 <= text.size(); at += 8) {
    if (const uint64_t bits = high_bits(at); bits != 0) return at + std::countr_zero(bits) / 8;
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
  return at;
}

// Most columns lie between two accents, and need no walk.
void Ruler::measure(std::string_view line, std::span<const size_t> edges, std::span<Reach> reaches) const {
  Reach at;
  size_t plain = count_plain(line);
  for (size_t i = 0; i < edges.size(); ++i) {
    const size_t units = edges[i] - at.units;
    const Reach step = units <= plain ? Reach{units, units} : walk(line.substr(at.bytes), units);
    reaches[i] = at = {at.bytes + step.bytes, at.units + step.units};
    plain = step.bytes <= plain ? plain - step.bytes : count_plain(line.substr(at.bytes));
  }
}

std::vector<std::string> Ruler::cut(std::string_view line, std::span<const size_t> edges) const {
  std::vector<std::string> values;
  values.reserve(edges.size());
  for (size_t i = 1; i < edges.size(); ++i) {
    const size_t size = fit(line, edges[i] - edges[i - 1]).bytes;
    values.emplace_back(trim_spaces(line.substr(0, size)));
    line.remove_prefix(size);
  }
  return values;
}

std::vector<std::string> Ruler::cut_tail(std::string_view line, std::span<const size_t> edges) const {
  const size_t length = fit(line, SIZE_MAX).units;
  if (length <= edges.back()) return {};
  return cut(line.substr(fit(line, length - edges.back()).bytes), edges);
}

void bind_columns(const FileSpec& spec, std::vector<ColumnMap>& maps, std::vector<SlotPlace>& slots,
                  Mistakes& mistakes) {
  for (size_t id = 0; id < spec.layouts.size(); ++id) {
    maps.push_back(map_columns(spec, id, ColumnNames(spec.layouts[id].columns), true, mistakes));
  }
  for (const SlotSpec& slot : spec.slots) slots.push_back(place_slot(slot, maps[slot.layout], mistakes));
}

Grid::Grid(const FileSetting& file) : setting(file), settings(settings_of(file.spec)) {
  Mistakes mistakes;  // none: the spec has been validated
  bind_columns(file.spec, maps, slots, mistakes);
  for (const LayoutSpec& layout : file.spec.layouts) {
    std::vector<size_t>& starts = edges.emplace_back(1, 0);
    for (const ColumnSpec& column : layout.columns) starts.push_back(starts.back() + column.width);
  }
}

bool Grid::seems_padded_by_bytes(std::string_view line, LayoutId layout) const {
  if (settings.states_unit || setting.encoding.width(' ') != 1) return false;
  if (setting.encoding.is_utf8()) return line.size() == edges[layout].back() && !utf8::is_ascii(line);
  size_t bytes = 0;
  size_t characters = 0;
  for (size_t at = 0; at < line.size(); ++characters) bytes += setting.encoding.width(utf8::next(line, at));
  return bytes == edges[layout].back() && characters != bytes;
}

bool Grid::is_filler(std::string_view line) const {
  return is_blank(line) || (!setting.spec.comment.empty() && line.starts_with(setting.spec.comment));
}

}  // namespace maskfile::fixed
