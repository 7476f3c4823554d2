#include "init/choose/nested_rules.h"

#include <algorithm>

#include "base/text.h"
#include "init/choose/field_rule.h"
#include "init/json_fields.h"
#include "json/document.h"
#include "json/path.h"

namespace maskfile::init {
namespace {

constexpr size_t kMostDepth = 4;

double share_of_examples(const Profile& profile, const auto& holds) {
  const auto count = std::ranges::count_if(profile.examples(), holds, &Profile::Example::text);
  return static_cast<double>(count) / static_cast<double>(std::max<size_t>(profile.examples().size(), 1));
}

double share_holding(const Profile& profile, char mark) {
  return share_of_examples(profile, [mark](const std::string& text) { return text.find(mark) != text.npos; });
}

void for_each_item(std::string_view text, char separator, const auto& visit) {
  for (size_t at = 0; at <= text.size();) {
    const size_t end = std::min(text.find(separator, at), text.size());
    visit(trim_spaces(text.substr(at, end - at)));
    at = end + 1;
  }
}

// A field of the same name, whose values `cut` takes out of this one's.
SurveyedField part_of(const FieldDraft& field, const auto& cut) {
  SurveyedField part{field.surveyed->name};
  for (const Profile::Example& example : field.profile().examples())
    cut(std::string_view(example.text),
        [&](std::string_view piece) { part.profile.add(piece, example.record); });
  return part;
}

SurveyedField items_of(const FieldDraft& field, char separator) {
  return part_of(
      field, [separator](std::string_view text, const auto& add) { for_each_item(text, separator, add); });
}

// A rule around `inner`, which lends it its reason. Parts that are kept leave the whole field kept.
Proposal around(const Proposal& inner, std::string algorithm, std::string_view what) {
  if (inner.keeps()) return inner;
  return Proposal{std::move(algorithm), concat(what, ": ", inner.reason)}.unsure(inner.is_unsure);
}

Proposal in_group(const Proposal& inner, std::string_view pattern, std::string_view what) {
  Json groups = Json::array();
  groups.add(inner.nested_rule());
  return around(inner, "regex", what).with("pattern", pattern).with("groups", std::move(groups));
}

Proposal in_list(const Proposal& item, char separator, std::string_view what) {
  return around(item, "split", what)
      .with("separator", std::string_view(&separator, 1))
      .with("each", item.nested_rule());
}

// Hive parts the items of a list with the byte 2, and a key from its value with the byte 3.
std::optional<Proposal> rule_for_hive_list(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  const bool is_map = share_holding(profile, '\3') > 0;
  if (is_map && share_holding(profile, '\2') == 0 && table.is_nested) {
    const SurveyedField keys =
        part_of(field, [](std::string_view text, const auto& add) { add(text.substr(0, text.find('\3'))); });
    const SurveyedField values =
        part_of(field, [](std::string_view text, const auto& add) { add(text.substr(text.find('\3') + 1)); });
    const Proposal key = keys.profile.is_category() && !keys.profile.holds_identifier
                             ? Proposal{}
                             : choose_rule_for_part(keys, table).proposal;
    const Proposal value = choose_rule_for_part(values, table).proposal;
    Json first = Json::array();
    first.add(key.nested_rule());
    return around(value.keeps() ? key : value, "split", "keys and values")
        .with("separator", "\3")
        .with("parts", first)
        .with("each", value.nested_rule());
  }
  if (!is_map && share_holding(profile, '\2') == 0) return std::nullopt;
  return in_list(choose_rule_for_part(items_of(field, '\2'), table).proposal, '\2', "a list");
}

std::optional<Proposal> rule_for_identifier_list(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  if (!profile.holds_identifier || profile.mostly(Look::kJson)) return std::nullopt;
  for (const char separator : {';', ',', '|'}) {
    if (share_holding(profile, separator) == 0) continue;
    const SurveyedField items = items_of(field, separator);
    if (items.profile.mostly(Look::kEmail) || items.profile.mostly(Look::kPhone) ||
        items.profile.mostly(Look::kIp))
      return in_list(choose_rule_for_part(items, table).proposal, separator, "a list");
  }
  return std::nullopt;
}

// The length of `USER#` in DynamoDB's `USER#1042`; 0 if there is no such prefix.
size_t entity_prefix(std::string_view text) {
  const size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  return end != text.npos && end != 0 && text[end] == '#' ? end + 1 : 0;
}

std::optional<Proposal> rule_for_prefixed_keys(const FieldDraft& field, const TableFacts& table) {
  if (share_of_examples(field.profile(), entity_prefix) < 0.3) return std::nullopt;
  SurveyedField rest = part_of(field, [](std::string_view text, const auto& add) {
    if (entity_prefix(text) != 0) add(text.substr(entity_prefix(text)));
  });
  // Whatever the column is called, the same key must get the same rule.
  rest.name = "member id";
  Proposal inner = choose_rule_for_part(rest, table).proposal;
  if (inner.algorithm != "email" && inner.algorithm != "uuid") inner = {"fpe", "keys that may be people's"};
  inner.on_invalid = Json::string(inner.algorithm == "fpe" ? "redact" : "fpe");
  // A bare word, such as PROFILE, names the kind of an item.
  const SurveyedField bare = part_of(field, [](std::string_view text, const auto& add) {
    if (entity_prefix(text) == 0) add(text);
  });
  const bool keeps_bare = bare.profile.is_category() && bare.profile.distinct() <= 4;
  return in_group(inner, keeps_bare ? "#?[A-Z_]+(?:#(.*))?" : "[A-Z_]+#(.*)", "after a prefix");
}

void flatten(const Json& value, const std::string& path, Row& row) {
  if (value.items.empty()) {
    row.paths.push_back(path);
    row.cells.push_back(value.text);
    row.are_numbers.push_back(value.is_number());
  }
  for (const Json& item : value.items) {
    std::string below = path;
    value.is_object() ? json::append_key(item.key, below) : void(below += "[*]");
    flatten(item, below, row);
  }
}

std::optional<Proposal> rule_for_json(const FieldDraft& field, const TableFacts& table) {
  JsonFields paths;
  size_t read = 0;
  for (const Profile::Example& example : field.profile().examples()) {
    Mistakes mistakes;
    const std::optional<Json> document = parse_document(example.text, mistakes);
    if (!document) continue;
    ++read;
    Row row;
    // Under the field's own name, which says what the items of an array are.
    if (!document->items.empty()) flatten(*document, "root", row);
    paths.add(row);
  }
  if (10 * read < 9 * field.profile().examples().size()) return std::nullopt;
  std::vector<SurveyedField> surveyed = paths.finish();
  std::vector<FieldDraft> fields;
  fields.reserve(surveyed.size());
  for (SurveyedField& inner : surveyed) {
    const std::string below = inner.name.substr(std::min<size_t>(4, inner.name.size()));
    if (below.empty()) return std::nullopt;
    fields.push_back({below.substr(below[0] == '.' ? 1 : 0), &inner});
    inner.name = field.surveyed->name + below;
  }
  TableFacts nested = table;
  nested.is_nested = nested.has_paths = true;
  ++nested.depth;
  choose_rules(fields, nested);

  Json mask = Json::object();
  Json keep = Json::array();
  bool is_unsure = false;
  for (const FieldDraft& inner : fields) {
    inner.is_masked() ? mask.add(inner.name, inner.proposal.nested_rule())
                      : keep.add(Json::string(inner.name));
    is_unsure = is_unsure || inner.proposal.is_unsure;
  }
  if (mask.items.empty())
    return Proposal{.reason = "JSON in which nothing personal was found", .is_unsure = table.has_people};
  Proposal proposal =
      Proposal{"json", "the values hold JSON, which is masked inside"}.with("mask", mask).unsure(is_unsure);
  if (!keep.items.empty()) proposal.with("keep", keep);
  // A document with a new key is emptied, and is still JSON.
  proposal.on_invalid =
      Proposal{"constant"}.with("value", fields[0].name[0] == '[' ? "[]" : "{}").nested_rule();
  return proposal;
}

// PostgreSQL's `{a,"b c"}` and Python's `['a', 'b']`.
Proposal rule_for_array(const FieldDraft& field, const TableFacts& table) {
  const SurveyedField items = part_of(field, [](std::string_view text, const auto& add) {
    if (text.size() < 2) return;
    for_each_item(text.substr(1, text.size() - 2), ',', [&](std::string_view item) {
      add(item.size() >= 2 && (item[0] == '"' || item[0] == '\'') ? item.substr(1, item.size() - 2) : item);
    });
  });
  Proposal item = choose_rule_for_part(items, table).proposal;
  const bool is_quoted = share_holding(field.profile(), '"') + share_holding(field.profile(), '\'') > 0;
  if (is_quoted) item = in_group(item, R"((?s)["']?(.*?)["']?)", "quoted");
  return in_group(in_list(item, ',', "items"), R"((?s)[{\[](.*)[}\]])", "an array");
}

}  // namespace

std::optional<Proposal> rule_for_parts(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  if (table.depth >= kMostDepth) return std::nullopt;
  for (const auto attempt : {rule_for_hive_list, rule_for_prefixed_keys, rule_for_identifier_list}) {
    if (std::optional<Proposal> proposal = attempt(field, table)) return proposal;
  }
  if (!profile.mostly(Look::kHoldsUuid) || field.kind == FieldKind::kDocument || profile.mostly(Look::kProse))
    return std::nullopt;
  return in_group({"uuid", "UUIDs, which are masked as they are elsewhere"},
                  "(?i)[a-z:/_-]*([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", "after a prefix");
}

Proposal rule_for_document(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  if (profile.longest <= 2) {
    return Proposal{"constant", "the documents were all empty, so nothing shows what they may hold"}
        .with("value", share_holding(profile, '[') > 0.5 ? "[]" : "{}")
        .unsure();
  }
  if (profile.mostly(Look::kMarkup)) {
    if (field.clues.kind == FieldKind::kDescription && !table.has_people)
      return {.reason = "descriptions of things"};
    return {"redact", "the values hold markup, which no rule can mask inside"};
  }
  if (table.depth >= kMostDepth) return {"redact", "the values nest too deep"};
  if (std::optional<Proposal> proposal = rule_for_json(field, table)) return std::move(*proposal);
  if (share_holding(profile, ':') < 0.5) return rule_for_array(field, table);
  return Proposal{"redact", "the values hold something like JSON, whose keys could not be listed"}.unsure();
}

}  // namespace maskfile::init
