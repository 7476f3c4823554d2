#include "formats/edi/edi.h"

#include "base/text.h"
#include "formats/columns/column_fields.h"
#include "formats/columns/line_keys.h"
#include "formats/columns/lines.h"
#include "formats/edi/reader.h"
#include "formats/edi/segments.h"

namespace maskfile::edi {
namespace {

Standard standard_of(const FileSpec& spec) {
  return std::any_cast<Standard>(spec.own);
}

void bind_elements(const FileSpec& spec, std::vector<ColumnMap>& maps, std::vector<SlotPlace>& slots,
                   Mistakes& mistakes) {
  for (size_t id = 0; id < spec.layouts.size(); ++id)
    maps.push_back(map_columns(spec, id, ColumnNames(spec.layouts[id].columns), true, mistakes));
  for (const SlotSpec& slot : spec.slots) slots.push_back(place_slot(slot, maps[slot.layout], mistakes));
}

Problem missing_envelope(Standard standard) {
  const std::string_view tags = standard == Standard::kX12       ? "ISA"
                                : standard == Standard::kEdifact ? "UNA, UNB or UNH"
                                                                 : "MSH, BHS or FHS";
  return {concat("the file does not start with a sound ", tags, " segment, so its separators are not known"),
          "check \"dialect\" and \"encoding\", and that the top of the file is whole"};
}

class EdiFormat final : public Format {
 public:
  explicit EdiFormat(const FileSetting& setting) : interchange_{setting, {standard_of(setting.spec)}} {
    Mistakes none;
    bind_elements(setting.spec, interchange_.maps, interchange_.slots, none);
  }

  bool open(Chunk& chunk, bool at_end) override {
    const std::string_view bytes = chunk.bytes.view();
    const std::string_view top = bytes.substr(padding_before_segment(bytes));
    if (top.size() < std::max(kLongestEnvelope, kWrappingWindow) && !at_end) return false;
    const Standard standard = interchange_.envelope.standard;
    if (const std::optional<Envelope> envelope = read_envelope(standard, top)) {
      interchange_.envelope = *envelope;
      wrapping_ = find_wrapping(*envelope, top);
    } else if (!top.empty()) {
      const auto end = static_cast<uint32_t>(bytes.size() - top.size() + 1);
      chunk.records.push_back({.end = end, .next = end});
      chunk.reject(0, missing_envelope(standard));
      return true;
    }
    return frame_headers(*this, interchange_.setting.spec, chunk, at_end);
  }

  void frame(Chunk& chunk, const Framing& framing) const override {
    frame_segments(interchange_.envelope, chunk, framing);
  }
  bool is_filler(const Chunk& chunk, const Record& record) const override {
    return is_filler_segment(interchange_.envelope, chunk.text(record));
  }
  // Most elements are optional.
  bool must_occur(TargetId /*target*/) const override { return false; }
  bool has_column(Slot slot) const override { return interchange_.slots[slot].position != UINT32_MAX; }
  bool lacks_field(Slot slot) const override { return !has_column(slot); }
  const Wrapping* wrapping() const override { return wrapping_ ? &*wrapping_ : nullptr; }
  std::unique_ptr<Reader> make_reader() const override { return edi::make_reader(interchange_); }

 private:
  Interchange interchange_;
  std::optional<Wrapping> wrapping_;
};

class ElementFields final : public ColumnFields {};

void read_dialect(const Members& keys, FileSpec& spec, Mistakes& /*mistakes*/) {
  const std::string dialect = keys.text("dialect");
  spec.own = dialect == "hl7" ? Standard::kHl7 : dialect == "edifact" ? Standard::kEdifact : Standard::kX12;
  spec.has_segments = true;
  if (dialect == "hl7") spec.nulls.emplace_back("\"\"");
}

void read_element_names(const Members& keys, LayoutSpec& layout, Mistakes& /*mistakes*/) {
  layout.ragged = keys.flag("ragged");
  for (const Json* name : keys.texts("columns")) layout.columns.push_back({name->text});
}

void validate_segments(const FileSpec& spec, Mistakes& mistakes) {
  for (const Target& target : spec.targets) {
    if (target.action == Target::Action::kDrop)
      mistakes.add(target.field.where,
                   "dropping an element would move those after it; mask it with \"blank\"");
  }
  std::vector<ColumnMap> maps;
  std::vector<SlotPlace> slots;
  bind_elements(spec, maps, slots, mistakes);
}

}  // namespace
}  // namespace maskfile::edi

namespace maskfile {

FormatType edi_format() {
  static const edi::ElementFields fields{};
  return {
      .name = "edi",
      .fields = &fields,
      .file_keys = {{.name = "dialect",
                     .summary = "The EDI standard, whose envelope names the separators. It implies the type",
                     .required = true,
                     .choices = {"x12", "edifact", "hl7"}}},
      .layout_keys = {{.name = "columns",
                       .type = OptionType::kTextList,
                       .summary = "The names of the tag and the elements, in order",
                       .min = 1},
                      ragged_key()},
      .read_file_keys = edi::read_dialect,
      .read_layout_keys = edi::read_element_names,
      .validate = edi::validate_segments,
      .make = [](const FileSetting& setting) -> std::unique_ptr<Format> {
        return std::make_unique<edi::EdiFormat>(setting);
      }};
}

}  // namespace maskfile
