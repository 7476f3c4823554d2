#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/format.h"
#include "base/utf8.h"
#include "formats/columns/column_map.h"
#include "formats/columns/first_records.h"
#include "formats/fixed/broken_lines.h"
#include "formats/fixed/keys.h"

namespace maskfile::fixed {

// Measures text in the unit that the widths are given in: characters, or bytes of the file's own encoding.
class Ruler {
 public:
  struct Reach {
    size_t bytes = 0;  // of the text in memory
    size_t units = 0;
  };

  explicit Ruler(const FileSetting& setting)
      : encoding_(setting.encoding),
        in_bytes_(settings_of(setting.spec).widths_in_bytes),
        ascii_width_(in_bytes_ ? setting.encoding.width(' ') : 1) {}

  size_t ascii_width() const { return ascii_width_; }
  // Is a unit always one byte in memory?
  bool counts_memory() const { return in_bytes_ && encoding_.is_utf8(); }
  // The longest start of `text` that has whole characters and at most `units`.
  Reach fit(std::string_view text, size_t units) const {
    const std::string_view head = text.substr(0, units);
    return ascii_width_ == 1 && utf8::is_ascii(head) ? Reach{head.size(), head.size()} : walk(text, units);
  }
  // How far the line reaches at each edge.
  void measure(std::string_view line, std::span<const size_t> edges, std::span<Reach> reaches) const;
  // The values between the edges, without their padding.
  std::vector<std::string> cut(std::string_view line, std::span<const size_t> edges) const;
  // The same with the last edge at the end of the line. None unless the line is longer than that.
  std::vector<std::string> cut_tail(std::string_view line, std::span<const size_t> edges) const;

 private:
  Reach walk(std::string_view text, size_t units) const;
  // How many of the first bytes are characters of one unit each.
  size_t count_plain(std::string_view text) const;

  const Encoding& encoding_;
  bool in_bytes_;
  size_t ascii_width_;
};

// Where a fixed-width file's fields lie. Workers share it and never change it.
struct Grid {
  explicit Grid(const FileSetting& file);

  FileSetting setting;
  const Settings settings;
  std::string terminator;
  std::vector<ColumnMap> maps;             // by layout
  std::vector<std::vector<size_t>> edges;  // by layout: where each column starts, and where the last one ends
  std::vector<SlotPlace> slots;
  // The exceptions: these change, in Reader::check_in_order() alone.
  mutable BrokenLines broken_lines;
  mutable FirstRecords first_records{setting.spec};

  bool is_filler(std::string_view line) const;
  // With no `unit`: has the line the layout's width in bytes of its encoding, but not in characters?
  bool seems_padded_by_bytes(std::string_view line, LayoutId layout) const;
};

// Fills in maps and slots, for validation and for a Grid.
void bind_columns(const FileSpec& spec, std::vector<ColumnMap>& maps, std::vector<SlotPlace>& slots,
                  Mistakes& mistakes);

}  // namespace maskfile::fixed
