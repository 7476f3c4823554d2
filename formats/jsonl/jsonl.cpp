#include "formats/jsonl/jsonl.h"

#include <algorithm>

#include "formats/columns/lines.h"
#include "formats/jsonl/line.h"
#include "formats/jsonl/path_fields.h"
#include "formats/jsonl/plan.h"
#include "formats/jsonl/reader.h"

namespace maskfile {
namespace jsonl {
namespace {

PathPlan validated_plan(const FileSpec& spec) {
  Mistakes mistakes;
  PathPlan plan(spec, mistakes);
  mistakes.throw_if_any("the format file");
  return plan;
}

class JsonLinesFormat final : public Format {
 public:
  explicit JsonLinesFormat(const FileSetting& setting)
      : plan_(validated_plan(setting.spec)),
        encoding_(setting.encoding),
        max_record_size_(setting.max_record_size) {}

  bool open(Chunk& chunk, bool at_end) override {
    return frame_bom(chunk, at_end) && frame_headers(*this, plan_.spec, chunk, at_end) &&
           check_first_line(chunk, at_end);
  }

  void frame(Chunk& chunk, const Framing& framing) const override { frame_json_lines(chunk, framing); }

  bool is_filler(const Chunk& chunk, const Record& record) const override {
    return is_blank(chunk.text(record)) || is_tombstone(plan_.spec, chunk.text(record));
  }

  // Without `keep: "*"` a misspelt path shows itself anyway, as an unlisted key.
  bool must_occur(TargetId id) const override {
    const Target& target = plan_.spec.targets[id];
    const auto is_wildcard = [](const json::Step& step) { return step.kind == json::Step::Kind::kWildcard; };
    const json::Path& path = plan_.targets[id];
    if (target.action == Target::Action::kDrop && std::any_of(path.begin(), path.end(), is_wildcard))
      return false;
    return plan_.spec.layouts[target.layout].keep_all && !target.optional;
  }

  std::unique_ptr<Reader> make_reader() const override {
    return make_json_reader(plan_, encoding_, max_record_size_);
  }

 private:
  // Frames the body's first line, as a bad record, if it shows that the file is not JSON Lines. It looks at a
  // fixed number of bytes, so that an array of any size on one line gets this message. False if it needs
  // more.
  static bool check_first_line(Chunk& chunk, bool at_end) {
    constexpr size_t kWindow = 4096;
    const size_t framed = chunk.records.size();
    const size_t limit = chunk.framed_size() + kWindow;
    const bool window_is_full = chunk.bytes.size() >= limit;
    const Framing one_line{
        .end = std::min(limit, chunk.bytes.size()), .at_end = at_end || window_is_full, .most = 1};
    for (size_t line = framed;; ++line) {
      frame_json_lines(chunk, one_line);
      if (chunk.records.size() == line) {
        chunk.unframe(framed);
        return one_line.at_end;
      }
      const Record& record = chunk.records.back();
      const std::string_view text = chunk.text(record);
      if (is_blank(text)) continue;
      // Cut short by the window, any object may seem to stop where a pretty-printer would.
      const bool can_tell = record.end < limit || text.find('[') < text.find('{');
      if (const auto problem = can_tell ? whole_document_problem(text) : std::nullopt) {
        chunk.reject(line, *problem);
      } else {
        chunk.unframe(framed);
      }
      return true;
    }
  }

  PathPlan plan_;
  const Encoding& encoding_;
  size_t max_record_size_;
};

}  // namespace
}  // namespace jsonl

FormatType jsonl_format() {
  return {.name = "jsonl",
          .fields = &jsonl::path_fields(),
          .layout_keys = jsonl::layout_keys(),
          .objects = {jsonl::extract_object()},
          .read_file_keys = [](const Members&, FileSpec& spec, Mistakes&) { spec.has_plain_numbers = true; },
          .read_layout_keys = jsonl::read_layout_keys,
          .validate = [](const FileSpec& spec,
                         Mistakes& mistakes) { const jsonl::PathPlan plan(spec, mistakes); },
          .make = [](const FileSetting& setting) -> std::unique_ptr<Format> {
            return std::make_unique<jsonl::JsonLinesFormat>(setting);
          }};
}

}  // namespace maskfile
