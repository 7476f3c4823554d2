#include "init/layout_draft.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "formats/columns/column_map.h"

namespace maskfile::init {
namespace {

using Type = Outline::Type;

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
      return;
    }
    layout.fields.pop_back();
  }
  const auto is_void = [](const SurveyedField& field) {
    return field.name.empty() && field.profile.values == 0 && field.profile.nulls.empty();
  };
  while (!layout.fields.empty() && is_void(*layout.fields.back().surveyed)) layout.fields.pop_back();
}

LayoutDraft draft_layout(const Group& group, Section section, const Outline& outline, const Survey& survey) {
  LayoutDraft layout{&group, section};
  if (group.is_text) layout.fields.push_back({"$1", nullptr, {"redact", "a line of text may hold anything"}});
  if (group.is_text || group.is_copied) return layout;
  for (const SurveyedField& field : group.fields) layout.fields.push_back({field.name, &field});
  if (outline.type != Type::kJsonLines) {
    const bool has_names = section == Section::kBody && !outline.columns.empty();
    name_columns(layout, has_names);
    layout.ragged = outline.type == Type::kDelimited &&
                    group.narrowest < (has_names ? outline.columns.size() : group.fields.size());
    // If all go by position, only the list of columns can prove the names row.
    const bool names_none = std::ranges::none_of(
        layout.fields, [](const FieldDraft& field) { return can_name_column(field.name); });
    if (has_names && (!outline.has_names_row || names_none)) layout.columns = outline.columns;
    if (has_names) settle_extra_fields(layout, outline, survey);
  }
  TableFacts table{
      .name = survey.table, .has_paths = outline.type == Type::kJsonLines, .locale = survey.locale};
  choose_rules(layout.fields, table);
  layout.locale = table.locale;

  const bool is_tagged_edge =
      section != Section::kBody && std::ranges::any_of(group.fields, &SurveyedField::is_tag);
  for (FieldDraft& field : layout.fields) {
    if (field.name.ends_with(".."))
      field.proposal = Proposal{"redact", "records have more fields than there are names"}
                           .with("optional", Json::boolean(true))
                           .unsure();
    if (is_tagged_edge && field.clues.kind == FieldKind::kUnknown && field.profile().always(Look::kDate))
      field.proposal = {.reason = "the day on which the file was made"};
  }
  return layout;
}

// Are most of the values of `field` among those of `other`?
bool repeats_values_of(const FieldDraft& field, const FieldDraft& other) {
  std::set<std::string_view> known;
  for (const Profile::Example& example : other.profile().examples()) known.insert(example.text);
  const std::vector<Profile::Example>& examples = field.profile().examples();
  const auto repeated = std::ranges::count_if(
      examples, [&](const Profile::Example& example) { return known.contains(example.text); });
  return 2 * repeated > std::ssize(examples);
}

// A code that one type of record masks must not stay in another, where it may have looked harmless by
// recurring.
void mask_shared_codes(std::vector<LayoutDraft>& layouts) {
  constexpr size_t kMostCodes = 100;
  const auto is_code = [](const FieldDraft& field) {
    return field.is_single() && !field.surveyed->is_tag && field.profile().mostly(Look::kLongCode);
  };
  std::vector<std::pair<const LayoutDraft*, const FieldDraft*>> masked;
  for (const LayoutDraft& layout : layouts) {
    for (const FieldDraft& field : layout.fields) {
      const std::string& algorithm = field.proposal.algorithm;
      if ((algorithm == "fpe" || algorithm == "integer") && is_code(field) && masked.size() < kMostCodes)
        masked.emplace_back(&layout, &field);
    }
  }
  for (LayoutDraft& layout : layouts) {
    for (FieldDraft& field : layout.fields) {
      for (const auto& [home, source] : masked) {
        if (home == &layout || field.is_masked() || !is_code(field) || !repeats_values_of(field, *source))
          continue;
        field.proposal = source->proposal;
        field.proposal.reason = "another type of record masks the same values";
      }
    }
  }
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
  if (group->is_copied && section == Section::kBody) layout.add("keep", Json::string("*"));
  if (ragged) layout.add("ragged", Json::boolean(true));

  Json mask = Json::object();
  Json keep = Json::array();
  Json totals = Json::object();
  for (const FieldDraft& field : fields) {
    if (field.total) {
      totals.add(field.name, *field.total);
    } else if (!field.is_masked()) {
      keep.add(Json::string(field.name));
    } else {
      mask.add(field.name, field.proposal.rule());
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
    const Proposal& proposal = field.proposal;
    all.push_back({field.name, field.kind, field.is_masked() ? std::optional(proposal.rule()) : std::nullopt,
                   proposal.algorithm, proposal.reason, proposal.is_unsure});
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
  mask_shared_codes(layouts);
  return layouts;
}

std::string locale_of(const std::vector<LayoutDraft>& layouts) {
  const LayoutDraft* largest = nullptr;
  for (const LayoutDraft& layout : layouts) {
    const bool has_use = std::ranges::any_of(layout.fields, [](const FieldDraft& field) {
      const bool is_from_lists =
          is_person(field.kind) || (field.kind >= FieldKind::kStreet && field.kind <= FieldKind::kPostcode);
      return field.is_masked() &&
             (is_from_lists || field.kind == FieldKind::kDocument ||
              field.proposal.algorithm == "free_text" || field.proposal.algorithm == "address");
    });
    if (has_use && !layout.locale.empty() &&
        (largest == nullptr || layout.group->records > largest->group->records))
      largest = &layout;
  }
  return largest == nullptr ? "" : largest->locale;
}

}  // namespace maskfile::init
