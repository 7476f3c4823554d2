#include "init/known_feed.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "formats/edi/envelope.h"
#include "json/document.h"

namespace maskfile::init {
namespace {

// The layout that takes the segments which a format does not know.
constexpr std::string_view kOtherSegments = "other";
constexpr size_t kNachaWidth = 94;

Json parsed(std::string_view text) {
  Mistakes none;
  return parse_document(text, none).value();
}

Json shipped(std::string_view folder) {
  return parsed(embedded_text(shipped_formats(), concat(folder, "/format.json")));
}

Json& member_of(Json& object, std::string_view key) {
  return *std::ranges::find(object.items, key, &Json::key);
}

void put_member_early(Json& object, std::string_view key, Json value) {
  value.key = key;
  std::erase_if(object.items, [key](const Json& old) { return old.key == key; });
  // Before the long members, where a reader will see it.
  object.items.insert(
      std::ranges::find_if(object.items, [](const Json& old) { return old.is_array() || old.is_object(); }),
      std::move(value));
}

Json& layout_named(Json& format, std::string_view name) {
  return *std::ranges::find_if(member_of(format, "records").items,
                               [name](const Json& layout) { return layout.find("name")->text == name; });
}

// Is the tag, with an element separator after it, among the first segments?
bool has_segment(std::string_view head, const edi::Envelope& envelope, std::string_view tag) {
  std::string start(head.substr(0, edi::kLongestEnvelope));
  std::ranges::replace_if(start, edi::is_line_break, envelope.terminator == 0 ? '\0' : '\n');
  std::erase(start, '\n');
  const std::string opening = concat(tag, envelope.element);
  return start.starts_with(opening) || start.find(envelope.terminator + opening) != std::string::npos;
}

// UNZ counts the groups if there are any, and else the messages. A bare message has no UNZ.
Json edifact_format(std::string_view head, const edi::Envelope& envelope) {
  Json format = shipped("edifact");
  if (has_segment(head, envelope, "UNG")) {
    layout_named(format, "UNE") = parsed(R"({"name": "UNE", "when": "$1 = 'UNE'", "keep": ["$1", "$3"],
                                             "totals": {"$2": {"count": "UNH", "since": "UNG"}}})");
    member_of(member_of(member_of(layout_named(format, "UNZ"), "totals"), "$2"), "count").text = "UNG";
  } else if (!has_segment(head, envelope, "UNB")) {
    std::erase_if(member_of(format, "records").items,
                  [](const Json& layout) { return layout.find("name")->text == "UNZ"; });
  }
  return format;
}

bool is_nacha(std::string_view head) {
  constexpr size_t kSizesAt = 34;  // of the record size, the blocking factor and the format code
  return head.starts_with('1') && head.size() > kSizesAt && head.substr(kSizesAt).starts_with("094101");
}

Json nacha_format(std::string_view head) {
  Json format = shipped("nacha");
  if (head.find_first_of("\r\n") >= 2 * kNachaWidth)
    put_member_early(format, "record_length", Json::count(kNachaWidth));
  return format;
}

// A file header of nine fields that ends in the version, 2, and a slash.
bool is_bai2(std::string_view head) {
  constexpr ptrdiff_t kHeaderCommas = 8;
  const size_t end = head.find_first_of("/\r\n");
  const std::string_view header = head.substr(0, end);
  return header.starts_with("01,") && header.ends_with(",2") && end != head.npos && head[end] == '/' &&
         std::ranges::count(header, ',') == kHeaderCommas;
}

struct Feed {
  std::string_view name;
  Json format;
  bool lists_its_segments = false;  // the shipped format stops at an unknown one
};

std::optional<Feed> recognise_feed(std::string_view head) {
  head.remove_prefix(edi::padding_before_segment(head));
  if (edi::read_envelope(edi::Standard::kX12, head)) return Feed{"X12", shipped("x12"), true};
  if (const auto envelope = edi::read_envelope(edi::Standard::kEdifact, head))
    return Feed{"EDIFACT", edifact_format(head, *envelope), true};
  if (edi::read_envelope(edi::Standard::kHl7, head)) return Feed{"HL7 v2", shipped("hl7v2")};
  if (is_nacha(head)) return Feed{"NACHA", nacha_format(head)};
  if (is_bai2(head)) return Feed{"BAI2", shipped("bai2")};
  return std::nullopt;
}

class UnknownTags final : public Observer {
 public:
  explicit UnknownTags(const Plan& plan) : plan_(plan) {}

  bool see(const SeenRecord& record) override {
    if (record.layout != kNoLayout && !record.fields.empty() &&
        plan_.file.layouts[record.layout].name == kOtherSegments)
      tags_.emplace(record.fields[0].field.value);
    return true;
  }
  std::vector<std::string> tags() const { return {tags_.begin(), tags_.end()}; }

 private:
  const Plan& plan_;
  std::set<std::string> tags_;
};

std::vector<FieldChoice> listed_fields(const Plan& plan) {
  std::vector<FieldChoice> fields;
  for (const LayoutSpec& layout : plan.file.layouts) {
    for (const TargetId id : layout.targets) {
      if (!plan.rules[id].rule) continue;
      FieldChoice& field = fields.emplace_back(FieldChoice{plan.file.targets[id].field.name});
      if (plan.rules[id].algorithm == "keep") continue;
      field.rule = Json::string(plan.rules[id].label);
      field.algorithm = plan.rules[id].algorithm;
    }
    for (const FieldRef& kept : layout.keep) fields.push_back({kept.name});
  }
  return fields;
}

}  // namespace

std::optional<FormatDraft> draft_known_feed(Sample& sample, const std::string& encoding) {
  std::optional<Feed> feed = recognise_feed(sample.head());
  if (!feed) return std::nullopt;
  FormatDraft draft{std::move(feed->format)};
  if (!encoding.empty()) put_member_early(draft.format, "encoding", Json::string(encoding));
  std::vector<Json>& layouts = member_of(draft.format, "records").items;
  if (feed->lists_its_segments) {
    layouts.push_back(parsed(concat(R"({"name": ")", kOtherSegments, R"(", "when": "true",
        "description": "CHECK: segments that the shipped format does not know. Their codes are masked too",
        "mask": {"$2..": "scramble"}, "keep": ["$1"]})")));
  }

  const Plan plan = compile_draft(draft.format);
  draft.fields = listed_fields(plan);
  UnknownTags unknown(plan);
  try {
    Tally tally;
    sample.run(plan, tally, draft.format.find("dialect") != nullptr ? &unknown : nullptr);
  } catch (const Error& error) {
    if (error.status() != Status::kData) throw;
    draft.flaw = error;
  }

  const std::vector<std::string> tags = unknown.tags();
  if (!tags.empty()) {
    draft.warnings.push_back(
        concat("the shipped ", feed->name, " format does not know ", printable(join(tags, ", ")),
               ", so the layout \"other\" masks all that they hold, codes too; give a segment a "
               "layout of its own if your loader reads it"));
  }
  if (feed->lists_its_segments && tags.empty()) {
    layouts.pop_back();
  } else if (feed->lists_its_segments) {
    member_of(layouts.back(), "when").text = concat("$1 in ('", join(tags, "', '"), "')");
  }
  return draft;
}

}  // namespace maskfile::init
