#include "formats/delimited/delimited.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/column_fields.h"
#include "formats/columns/lines.h"
#include "formats/delimited/joined_lines.h"
#include "formats/delimited/lone_records.h"
#include "formats/delimited/merged_names.h"
#include "formats/delimited/preamble.h"
#include "formats/delimited/reader.h"
#include "formats/delimited/scanner.h"

namespace maskfile::delimited {
namespace {

// Do the names row and `columns` name the same fields in the same order, nameless last ones aside?
bool names_agree(const ColumnNames& row, const std::vector<ColumnSpec>& columns) {
  for (size_t i = 0; i < std::max(row.size(), columns.size()); ++i) {
    if (loose_name(i < row.size() ? row.all()[i] : "") !=
        loose_name(i < columns.size() ? columns[i].name : "")) {
      return false;
    }
  }
  return true;
}

class DelimitedFormat final : public Format {
 public:
  explicit DelimitedFormat(const FileSetting& setting) : table_{setting, settings_of(setting.spec)} {}

  bool open(Chunk& chunk, bool at_end) override {
    if (!frame_preamble(*this, table_, chunk, at_end)) return false;
    titles_ =
        std::ranges::count_if(chunk.records, [](const Record& record) { return record.notes == kTitle; });
    table_.first_counts.resize(table_.setting.spec.layouts.size());
    Mistakes mistakes;
    bind(mistakes);
    if (table_.names_row.names().size() != 0 && !mistakes.empty()) {
      const std::optional<bool> is_sound = next_record_fits_names(*this, table_, chunk, at_end);
      if (!is_sound) return false;
      if (!*is_sound) {
        // The row may have taken in a record, so the message must name none of its columns.
        table_.names_row.distrust();
        bind(mistakes = {});
      }
      constexpr size_t kMostShown = 20;
      const std::span<const std::string> lines(mistakes.lines());
      chunk.reject(
          chunk.records.size() - 1,
          {concat("the names row does not fit the format file:\n  ",
                  join(lines.first(std::min(lines.size(), kMostShown)), "\n  "),
                  lines.size() > kMostShown ? concat("\n  and ", lines.size() - kMostShown, " more") : "")});
    }
    if (table_.names_row.names().size() == 0) return check_for_joined_header(*this, table_, chunk, at_end);
    return !mistakes.empty() || check_for_merged_record(*this, table_, chunk, at_end);
  }

  void frame(Chunk& chunk, const Framing& framing) const override {
    if (!framing.as_lines) {
      return scan(table_.dialect,
                  {chunk.bytes.view(0, framing.end), chunk.framed_size(), framing.at_end, framing.most},
                  chunk);
    }
    const size_t first = chunk.records.size();
    frame_lines(chunk, framing, table_.dialect.terminator);
    Chunk line;
    for (Record& record : std::span(chunk.records).subspan(first)) {
      scan_one(table_.dialect, chunk.text(record), line);
      record.first_cut = chunk.cuts.size();
      record.cut_count = line.cuts.size();
      record.notes = line.records[0].notes & kComment;
      for (const uint32_t cut : line.cuts) chunk.cuts.push_back(record.begin + cut);
    }
  }

  bool is_filler(const Chunk& chunk, const Record& record) const override {
    Record unmarked = record;
    skip_bom(chunk, unmarked);
    const Row row(table_.dialect, chunk, unmarked);
    Arena arena;
    return (record.notes & kComment) != 0 || row.is_blank_from(0) ||
           table_.names_row.compare(table_.dialect, row, arena) == NamesRow::Likeness::kRepeat;
  }

  bool must_occur(TargetId id) const override {
    const Target& target = table_.setting.spec.targets[id];
    return target.action != Target::Action::kTotal && target.field.kind != FieldRef::Kind::kName &&
           !target.optional;
  }

  bool has_column(Slot slot) const override { return table_.slots[slot].position != UINT32_MAX; }
  bool lacks_field(Slot slot) const override { return !has_column(slot); }

  std::vector<std::string> warnings() const override {
    if (titles_ == 0) return {};
    size_t lines = titles_;
    for (const LayoutSpec& layout : table_.setting.spec.layouts) {
      lines += layout.section == Section::kHeader ? layout.lines : 0;
    }
    return {concat("letters and digits were hidden in ", titles_, titles_ == 1 ? " line" : " lines",
                   " above the names row; to keep them, declare \"header\": {\"lines\": ", lines, "}")};
  }

  std::optional<Problem> check_end() const override {
    std::optional<Problem> problem = find_outvoted_first(table_.setting.spec, table_.first_counts);
    return problem ? problem : find_damaged_lone_record(table_);
  }

  std::unique_ptr<Reader> make_reader() const override { return delimited::make_reader(table_); }

 private:
  void bind(Mistakes& mistakes) {
    table_.maps.clear();
    table_.slots.clear();
    table_.names_layout = kNoLayout;
    const FileSpec& spec = table_.setting.spec;
    const ColumnNames& row = table_.names_row.names();
    for (size_t id = 0; id < spec.layouts.size(); ++id) {
      const LayoutSpec& layout = spec.layouts[id];
      const bool is_body = layout.section == Section::kBody;
      const bool takes_row = layout.columns.empty() || (is_body && names_agree(row, layout.columns));
      ColumnNames names = layout.columns.empty() ? row : ColumnNames(layout.columns);
      if (takes_row && !layout.columns.empty()) {
        std::vector<std::string> padded = names.all();
        padded.resize(row.size());
        names = ColumnNames(std::move(padded));
      }
      const ColumnMap& map = table_.maps.emplace_back(
          map_columns(spec, id, std::move(names), is_body || !layout.columns.empty(), mistakes));
      if (is_body && takes_row && row.size() != 0) adopt_names_row(id, map, mistakes);
    }
    for (const SlotSpec& slot : spec.slots)
      table_.slots.push_back(place_slot(slot, table_.maps[slot.layout], mistakes));

    const auto is_body = [](const LayoutSpec& layout) { return layout.section == Section::kBody; };
    if (row.size() != 0 && table_.names_layout == kNoLayout) {
      mistakes.add(std::ranges::find_if(spec.layouts, is_body)->where + ".columns",
                   "the names row has other columns, or another order; make the two agree");
    } else if (row.size() == 0 && std::ranges::count_if(spec.layouts, is_body) == 1) {
      table_.names_layout = std::ranges::find_if(spec.layouts, is_body) - spec.layouts.begin();
    }
  }

  void adopt_names_row(LayoutId id, const ColumnMap& map, Mistakes& mistakes) {
    if (table_.names_layout == kNoLayout) table_.names_layout = id;
    const auto drops = [](const ColumnMap& of) {
      std::vector<uint32_t> positions;
      for (const ColumnMap::Step& step : of.steps) {
        if (step.action == Target::Action::kDrop) positions.push_back(step.position);
      }
      return positions;
    };
    if (drops(map) != drops(table_.maps[table_.names_layout])) {
      mistakes.add(table_.setting.spec.layouts[id].where + ".drop",
                   "layouts that share the names row must drop the same columns");
    }
  }

  Table table_;
  size_t titles_ = 0;
};

class DelimitedFields final : public ColumnFields {
 public:
  void remove_drops(FileSpec& spec, Mistakes& mistakes) const override {
    // The names that showed that there is a names row may all be gone.
    auto& settings = std::any_cast<Settings&>(spec.own);
    settings.names_row = expects_names_row(spec);
    settings.names_row_is_proven = true;
    ColumnFields::remove_drops(spec, mistakes);
  }
};

void validate(const FileSpec& spec, Mistakes& mistakes) {
  const bool has_names_row = expects_names_row(spec);
  std::vector<std::optional<ColumnMap>> maps(spec.layouts.size());
  for (size_t id = 0; id < spec.layouts.size(); ++id) {
    const LayoutSpec& layout = spec.layouts[id];
    if (layout.columns.empty() && has_names_row) continue;
    maps[id] = map_columns(spec, id, ColumnNames(layout.columns), true, mistakes);
  }
  for (const SlotSpec& slot : spec.slots) {
    if (maps[slot.layout]) place_slot(slot, *maps[slot.layout], mistakes);
  }
}

}  // namespace
}  // namespace maskfile::delimited

namespace maskfile {

FormatType delimited_format() {
  static const delimited::DelimitedFields fields{};
  return {.name = "delimited",
          .fields = &fields,
          .file_keys = delimited::file_keys(),
          .layout_keys = delimited::layout_keys(),
          .read_file_keys = delimited::read_file_keys,
          .read_layout_keys = delimited::read_layout_keys,
          .validate = delimited::validate,
          .make = [](const FileSetting& setting) -> std::unique_ptr<Format> {
            return std::make_unique<delimited::DelimitedFormat>(setting);
          },
          .has_names_row = delimited::expects_names_row};
}

}  // namespace maskfile
