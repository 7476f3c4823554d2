#include "formats/jsonl/keys.h"

namespace maskfile::jsonl {
namespace {

ExtractSpec::Type extract_type(std::string_view name) {
  using enum ExtractSpec::Type;
  return name == "integer" ? kInteger : name == "number" ? kNumber : name == "boolean" ? kBoolean : kString;
}

}  // namespace

std::span<const ExtractSpec> extracts_of(const LayoutSpec& layout) {
  if (!layout.writes_metadata) return {};
  return std::any_cast<const std::vector<ExtractSpec>&>(layout.own);
}

Options layout_keys() {
  return {{.name = "extract",
           .type = OptionType::kObjectMap,
           .summary = "Values that are copied to `--metadata`",
           .object = "extract"}};
}

const ObjectKind& extract_object() {
  static const ObjectKind kind = {
      "extract",
      {
          {.name = "path", .summary = "Where the value stands", .required = true},
          {.name = "type",
           .summary = "What it must be",
           .required = true,
           .choices = {"integer", "number", "string", "boolean"}},
          {"nullable", OptionType::kBoolean, "May it, or what holds it, be null?", "false"},
          {.name = "description", .summary = "A note for people"},
      }};
  return kind;
}

void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& mistakes) {
  const Json* declared = keys.find("extract");
  if (declared == nullptr) return;
  std::vector<ExtractSpec> extracts;
  for (const Json& member : declared->items) {
    const Members own(member, extract_object().keys, mistakes);
    const Json* path = own.find("path");
    if (path == nullptr) continue;
    ExtractSpec& extract = extracts.emplace_back();
    extract.name = member.key;
    extract.path.name = path->text;
    extract.path.where = path->path();
    extract.type = extract_type(own.text("type"));
    extract.nullable = own.flag("nullable");
  }
  layout.writes_metadata = !extracts.empty();
  layout.own = std::move(extracts);
}

}  // namespace maskfile::jsonl
