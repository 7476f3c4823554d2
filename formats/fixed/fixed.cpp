#include "formats/fixed/fixed.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/column_fields.h"
#include "formats/columns/lines.h"
#include "formats/fixed/joined_lines.h"
#include "formats/fixed/reader.h"
#include "formats/mainframe/format.h"

namespace maskfile::fixed {
namespace {

class FixedFormat final : public Format {
 public:
  explicit FixedFormat(const FileSetting& setting) : grid_(setting), ruler_(setting) {}

  bool open(Chunk& chunk, bool at_end) override {
    if (grid_.settings.widths_in_bytes && grid_.setting.encoding.has_shifts()) {
      throw Error(Status::kUsage,
                  concat("widths in bytes cannot be followed through the shift sequences of ",
                         printable(grid_.setting.encoding.name()), "; use \"unit\": \"characters\""));
    }
    if (grid_.settings.record_length == 0) {
      const std::optional<std::string> terminator =
          choose_terminator(grid_.settings.lines, grid_.setting.encoding, chunk.bytes.view(), at_end);
      if (!terminator) return false;
      grid_.terminator = *terminator;
    }
    return frame_bom(chunk, at_end) && frame_headers(*this, grid_.setting.spec, chunk, at_end) &&
           check_for_joined_header(*this, grid_, chunk, at_end);
  }

  void frame(Chunk& chunk, const Framing& framing) const override {
    const size_t length = grid_.settings.record_length;
    if (length == 0) return frame_lines(chunk, framing, grid_.terminator);
    uint32_t begin = chunk.framed_size();
    for (size_t added = 0; added < framing.most && begin < framing.end; ++added) {
      const std::string_view rest = chunk.bytes.view(begin, framing.end);
      const size_t size = ruler_.counts_memory() ? std::min(length, rest.size())
                                                 : std::max<size_t>(ruler_.fit(rest, length).bytes, 1);
      // Near the end of the bytes, the last character may be only half there.
      if (!framing.at_end && rest.size() - size < 4) return;
      const auto end = static_cast<uint32_t>(begin + size);
      chunk.records.push_back({begin, end, end, chunk.lines++});
      begin = end;
    }
  }

  bool is_filler(const Chunk& chunk, const Record& record) const override {
    return grid_.is_filler(chunk.text(record));
  }
  bool must_occur(TargetId /*target*/) const override { return false; }
  bool has_column(Slot slot) const override { return grid_.slots[slot].position != UINT32_MAX; }
  bool lacks_field(Slot slot) const override { return !has_column(slot); }
  std::unique_ptr<Reader> make_reader() const override { return fixed::make_reader(grid_); }

 private:
  Grid grid_;
  Ruler ruler_;
};

class FixedFields final : public ColumnFields {
 public:
  size_t digits_of_number(const LayoutSpec& layout, const FieldRef& field) const override {
    return mainframe::digits_of_number(layout, field);
  }

  void remove_drops(FileSpec& spec, Mistakes& mistakes) const override {
    ColumnFields::remove_drops(spec, mistakes);
    for (LayoutSpec& layout : spec.layouts) {
      if (auto* shape = std::any_cast<mainframe::RecordShape>(&layout.own)) shape->keep_only(layout.columns);
    }
    // Records with no line ends are now as long as the widest layout, which is all of them if they dropped
    // alike.
    size_t& length = std::any_cast<Settings&>(spec.own).record_length;
    if (length == 0) return;
    size_t longest = 0;
    for (const LayoutSpec& layout : spec.layouts) {
      size_t width = 0;
      for (const ColumnSpec& column : layout.columns) width += column.width;
      longest = std::max(longest, layout.ragged || layout.plain || width == 0 ? length : width);
    }
    length = longest;
  }
};

bool has_mainframe_records(const FileSpec& spec) {
  return settings_of(spec).has_descriptors || std::ranges::any_of(spec.layouts, mainframe::declared_shape);
}

mainframe::Division division_of(const FileSpec& spec) {
  const Settings& settings = settings_of(spec);
  return {settings.has_descriptors, settings.record_length, settings.lines};
}

std::unique_ptr<Format> make(const FileSetting& setting) {
  if (has_mainframe_records(setting.spec)) return mainframe::make_format(setting, division_of(setting.spec));
  return std::make_unique<FixedFormat>(setting);
}

void validate(const FileSpec& spec, Mistakes& mistakes) {
  const size_t length = settings_of(spec).record_length;
  for (const LayoutSpec& layout : spec.layouts) {
    if (layout.columns.empty() && !layout.plain && !(layout.keep_all && layout.targets.empty())) {
      mistakes.add(layout.where, "a fixed-width layout needs \"columns\", each with a name and a width");
    }
    size_t width = 0;
    for (const ColumnSpec& column : layout.columns) width += column.width;
    if (length != 0 &&
        (width > length || (width < length && width != 0 && !layout.ragged && !layout.plain))) {
      mistakes.add(
          layout.where + ".columns",
          concat("the widths add up to ", width, ", but \"record_length\" is ", length, "; make them agree"));
    }
  }
  const auto check_position = [&](LayoutId layout, const FieldRef& field) {
    const bool is_position = field.kind == FieldRef::Kind::kPosition || field.kind == FieldRef::Kind::kRest;
    if (is_position && field.position >= spec.layouts[layout].columns.size()) {
      mistakes.add(field.where,
                   concat("the layout has no column ", field.name,
                          "; add it to \"columns\", or read the line with substr($0, start, length)"));
    }
  };
  for (const SlotSpec& slot : spec.slots) check_position(slot.layout, slot.field);
  for (const Target& target : spec.targets) check_position(target.layout, target.field);
  if (has_mainframe_records(spec)) return mainframe::validate(spec, division_of(spec), mistakes);
  std::vector<ColumnMap> maps;
  std::vector<SlotPlace> slots;
  bind_columns(spec, maps, slots, mistakes);
}

}  // namespace
}  // namespace maskfile::fixed

namespace maskfile {

FormatType fixed_format() {
  static const fixed::FixedFields fields{};
  return {.name = "fixed",
          .fields = &fields,
          .file_keys = fixed::file_keys(),
          .layout_keys = fixed::layout_keys(),
          .objects = {fixed::column_object()},
          .read_file_keys = fixed::read_file_keys,
          .read_layout_keys = fixed::read_layout_keys,
          .validate = fixed::validate,
          .make = fixed::make,
          .reads_own_bytes = fixed::has_mainframe_records};
}

}  // namespace maskfile
