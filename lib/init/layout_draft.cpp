#include "init/layout_draft.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "formats/columns/column_map.h"
#include "init/totals_guess.h"

namespace maskfile::init {
namespace {

using Type = Outline::Type;

Proposal propose_for(const SurveyedField& field, const Outline& outline, bool in_tagged_edge) {
  if (field.is_tag) return {};
  if (field.is_opaque) {
    return {"redact",
            "its keys are data or its shape varies; keys are never masked, so consider dropping it"};
  }
  const bool is_json = outline.type == Type::kJsonLines;
  const Meaning meaning = is_json ? meaning_of_path(field.name) : meaning_of_name(field.name);
  // The day on which the file was made.
  if (in_tagged_edge && meaning == Meaning::kUnknown && field.profile.always(Trait::kDate)) return {};
  return propose_rule({field.profile, meaning, field.width, is_json, is_person_key(field.name)});
}

bool can_name_column(const std::string& name) {
  return !name.empty() && name != "*" && !(name.size() > 1 && name[0] == '$' && is_digit(name[1]));
}

// A name applies to every column that bears it, so columns that share one go by their positions.
void name_columns(LayoutDraft& layout, bool has_names) {
  std::map<std::string, size_t> bearers;
  for (const SurveyedField& field : layout.group->fields) ++bearers[loose_name(field.name)];
  for (size_t i = 0; i < layout.fields.size(); ++i) {
    const SurveyedField& field = *layout.fields[i].surveyed;
    std::string& name = layout.fields[i].name;
    if (!has_names) {
      name = field.is_tag ? "type" : concat("field", i + 1);
      layout.columns.push_back({name, field.width});
    } else if (!can_name_column(field.name) || bearers[loose_name(field.name)] > 1) {
      name = concat('$', i + 1);
    }
  }
}

// Fields beyond the names: left unlisted, and so refused, if they come from a few records with a stray
// delimiter.
void settle_extra_fields(LayoutDraft& layout, const Outline& outline, const Survey& survey) {
  const size_t named = outline.columns.size();
  if (layout.fields.size() > named) {
    layout.fields.resize(named + 1);
    if (survey.overlong == 0 || 2 * survey.overlong > layout.group->records) {
      layout.ragged = true;
      layout.fields.back().name = concat('$', named + 1, "..");
      layout.fields.back().proposal = {"redact", "in doubt: records have more fields than there are names"};
      return;
    }
    layout.fields.pop_back();
  }
  const auto is_void = [](const SurveyedField& field) {
    return field.name.empty() && field.profile.values == 0 && field.profile.nulls.empty();
  };
  while (!layout.fields.empty() && is_void(*layout.fields.back().surveyed)) layout.fields.pop_back();
}

// Lets free_text find the record's own names and numbers.
void point_texts_at_fields(LayoutDraft& layout) {
  constexpr size_t kMostSought = 24;
  Json sought = Json::array();
  for (const FieldDraft& field : layout.fields) {
    const bool is_single = field.name.find('*') == std::string::npos && !field.name.ends_with("..");
    const bool is_name = field.proposal.algorithm.ends_with("_name");
    const Profile& profile = field.surveyed->profile;
    if (field.proposal.is_worth_seeking() && is_single &&
        (is_name ? profile.longest > 1 : profile.shortest >= 5) && profile.values != 0 &&
        sought.items.size() < kMostSought) {
      sought.add(Json::string(field.name));
    }
  }
  for (FieldDraft& field : layout.fields) {
    if (field.proposal.algorithm == "free_text" && !sought.items.empty())
      field.proposal.options.add("fields", sought);
  }
}

LayoutDraft draft_layout(const Group& group, Section section, const Outline& outline, const Survey& survey) {
  LayoutDraft layout{&group, section};
  if (group.is_text) {
    layout.fields.push_back({"$1", nullptr, {"redact", "in doubt: a line of text may hold anything"}});
    return layout;
  }
  const bool is_tagged_edge =
      section != Section::kBody && std::ranges::any_of(group.fields, &SurveyedField::is_tag);
  for (const SurveyedField& field : group.fields)
    layout.fields.push_back({field.name, &field, propose_for(field, outline, is_tagged_edge)});
  if (outline.type != Type::kJsonLines) {
    const bool has_names = section == Section::kBody && !outline.columns.empty();
    name_columns(layout, has_names);
    layout.ragged = outline.type == Type::kDelimited &&
                    group.narrowest < (has_names ? outline.columns.size() : group.fields.size());
    if (has_names && !outline.has_names_row) layout.columns = outline.columns;
    if (has_names) settle_extra_fields(layout, outline, survey);
  }
  point_texts_at_fields(layout);
  return layout;
}

Json rule_of(const FieldDraft& field) {
  Json rule = Json::object();
  rule.add("algorithm", Json::string(field.proposal.algorithm));
  for (const Json& option : field.proposal.options.items) rule.add(option);
  if (!field.fallback.empty()) rule.add("on_invalid", Json::string(field.fallback));
  if (field.name.ends_with("..")) rule.add("optional", Json::boolean(true));
  rule.add("description", Json::string(field.proposal.reason));
  return rule;
}

}  // namespace

void LayoutDraft::write(Json& layout) const {
  if (!group->when.empty()) layout.add("when", Json::string(group->when));
  if (section == Section::kHeader && group->records > 1) layout.add("lines", Json::count(group->records));
  if (!columns.empty() && columns[0].width != 0) {
    layout.add("columns", fixed_columns(columns));
  } else if (!columns.empty()) {
    Json& names = layout.add("columns", Json::array());
    for (const ColumnSpec& column : columns) names.add(Json::string(column.name));
  }
  if (ragged) layout.add("ragged", Json::boolean(true));

  Json mask = Json::object();
  Json keep = Json::array();
  Json totals = Json::object();
  for (const FieldDraft& field : fields) {
    if (field.total) {
      totals.add(field.name, *field.total);
    } else if (field.proposal.algorithm.empty()) {
      keep.add(Json::string(field.name));
    } else {
      mask.add(field.name, rule_of(field));
    }
  }
  if (!mask.items.empty()) layout.add("mask", std::move(mask));
  if (!keep.items.empty()) layout.add("keep", std::move(keep));
  if (!totals.items.empty()) layout.add("totals", std::move(totals));
}

std::vector<FieldChoice> LayoutDraft::choices() const {
  std::vector<FieldChoice> all;
  for (const FieldDraft& field : fields) {
    if (field.total) continue;
    all.push_back(
        {.name = field.name, .algorithm = field.proposal.algorithm, .reason = field.proposal.reason});
    if (!field.proposal.algorithm.empty()) all.back().rule = rule_of(field);
  }
  return all;
}

std::vector<LayoutDraft> draft_layouts(const Outline& outline, const Survey& survey) {
  std::vector<LayoutDraft> layouts;
  for (const auto& [groups, section] : {std::pair(&survey.headers, Section::kHeader),
                                        {&survey.body, Section::kBody},
                                        {&survey.trailers, Section::kTrailer}}) {
    for (const Group& group : *groups) layouts.push_back(draft_layout(group, section, outline, survey));
  }
  guess_totals(layouts, outline.type == Type::kJsonLines);
  for (LayoutDraft& layout : layouts) {
    for (FieldDraft& field : layout.fields) {
      if (field.fallback.empty() && !field.proposal.is_infallible()) field.fallback = "redact";
    }
  }
  return layouts;
}

}  // namespace maskfile::init
