#include "formats/mainframe/format.h"

#include <algorithm>

#include "formats/columns/lines.h"
#include "formats/mainframe/reader.h"

namespace maskfile::mainframe {
namespace {

class MainframeFormat final : public Format {
 public:
  MainframeFormat(const FileSetting& setting, const Division& division, Mistakes& mistakes)
      : layouts_(setting.spec, division, mistakes),
        page_(setting.encoding),
        framer_(layouts_, page_),
        may_have_bom_(setting.encoding.is_utf8() && division.has_line_ends() &&
                      layouts_.binary_spans.empty()) {}

  bool open(Chunk& chunk, bool at_end) override {
    return framer_.open(chunk.bytes.view(), at_end) && (!may_have_bom_ || frame_bom(chunk, at_end)) &&
           frame_headers(*this, layouts_.spec, chunk, at_end);
  }
  void frame(Chunk& chunk, const Framing& framing) const override { framer_.frame(chunk, framing); }
  bool is_filler(const Chunk& chunk, const Record& record) const override {
    return framer_.is_filler(chunk, record);
  }

  bool must_occur(TargetId /*target*/) const override { return false; }
  bool has_column(Slot slot) const override { return layouts_.slots[slot].position != UINT32_MAX; }
  bool lacks_field(Slot slot) const override { return !has_column(slot); }
  std::unique_ptr<Reader> make_reader() const override {
    return mainframe::make_reader(layouts_, page_, framer_);
  }

 private:
  Layouts layouts_;
  CodePage page_;
  Framer framer_;
  bool may_have_bom_;
};

}  // namespace

void validate(const FileSpec& spec, const Division& division, Mistakes& mistakes) {
  const Layouts layouts(spec, division, mistakes);
  for (size_t id = 0; id < spec.layouts.size() && division.has_descriptors; ++id) {
    if (layouts.bound[id].shape.width() + kDescriptorSize > kLongestDescribed)
      mistakes.add(spec.layouts[id].where,
                   "its columns are wider than a descriptor word can say; check them");
  }
}

size_t digits_of_number(const LayoutSpec& layout, const FieldRef& field) {
  const RecordShape* shape = declared_shape(layout);
  if (shape == nullptr || field.kind > FieldRef::Kind::kPosition) return 0;
  const bool is_name = field.kind == FieldRef::Kind::kName;
  size_t digits = 0;
  for (const size_t at :
       is_name ? ColumnNames(layout.columns).match(field.name) : std::vector{field.position}) {
    if (at < shape->fields().size() && shape->fields()[at].number)
      digits = std::max(digits, shape->fields()[at].number->picture.size);
  }
  return digits;
}

std::unique_ptr<Format> make_format(const FileSetting& setting, const Division& division) {
  Mistakes mistakes;  // none: the spec has been validated
  return std::make_unique<MainframeFormat>(setting, division, mistakes);
}

}  // namespace maskfile::mainframe
