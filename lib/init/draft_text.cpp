#include "init/draft_text.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace maskfile::init {
namespace {

std::set<std::string> nulls_of(const Outline& outline, const std::vector<LayoutDraft>& layouts) {
  std::set<std::string> nulls;
  if (const Json* known = outline.keys.find("nulls")) {
    for (const Json& null : known->items) nulls.insert(null.text);
  }
  for (const LayoutDraft& layout : layouts) {
    for (const SurveyedField& field : layout.group->fields)
      nulls.insert(field.profile.nulls.begin(), field.profile.nulls.end());
  }
  return nulls;
}

void add_layouts(Json& root, std::string_view key, Section section, const std::vector<LayoutDraft>& layouts) {
  Json list = Json::array();
  for (const LayoutDraft& layout : layouts) {
    if (layout.section != section) continue;
    Json& entry = list.add(Json::object());
    if (section == Section::kBody) entry.add("name", Json::string(layout.group->name));
    layout.write(entry);
  }
  if (!list.items.empty())
    root.add(key, list.items.size() == 1 && section != Section::kBody ? list.items[0] : list);
}

// With several layouts, any line break in a kept field would be refused.
bool needs_multiline(const Outline& outline, const std::vector<LayoutDraft>& layouts) {
  return !outline.title_rows.empty() &&
         std::ranges::any_of(layouts.back().fields, [](const FieldDraft& field) {
           return field.surveyed != nullptr && !field.is_masked() && field.profile().spans_lines;
         });
}

void move_rule_lists(Json& layout, Json& rules) {
  for (Json& member : layout.items) {
    if (member.key == "records") {
      for (Json& inner : member.items) move_rule_lists(inner, rules);
    }
    if (member.key != "mask") continue;
    for (Json& rule : member.items) {
      if (!rule.is_array()) continue;
      const std::string name = rules.items.empty() ? "by_key" : concat("by_key", rules.items.size() + 1);
      rules.add(name, rule);
      rule = {.type = Json::Type::kString, .text = name, .key = rule.key};
    }
  }
}

}  // namespace

Json write_draft(const Outline& outline, const std::vector<LayoutDraft>& layouts,
                 const std::string& description) {
  Json root = Json::object();
  root.add("version", Json::count(2));
  root.add("description", Json::string(description));
  if (const std::string locale = locale_of(layouts); !locale.empty())
    root.add("locale", Json::string(locale));
  for (const Json& key : outline.keys.items) {
    if (key.key != "columns" && key.key != "nulls") root.add(key);
  }
  if (const std::set<std::string> nulls = nulls_of(outline, layouts); !nulls.empty()) {
    Json& list = root.add("nulls", Json::array());
    for (const std::string& null : nulls) list.add(Json::string(null));
  }
  if (outline.type == Outline::Type::kDelimited) root.add("names_row", Json::boolean(outline.has_names_row));
  if (needs_multiline(outline, layouts)) root.add("multiline", Json::boolean(true));
  add_layouts(root, "header", Section::kHeader, layouts);
  if (outline.has_record_types || !outline.title_rows.empty()) {
    add_layouts(root, "records", Section::kBody, layouts);
  } else {
    std::ranges::find(layouts, Section::kBody, &LayoutDraft::section)->write(root);
  }
  add_layouts(root, "trailer", Section::kTrailer, layouts);
  return root;
}

void name_rule_lists(Json& format) {
  Json rules = Json::object();
  move_rule_lists(format, rules);
  if (!rules.items.empty()) format.add("rules", std::move(rules));
}

}  // namespace maskfile::init
