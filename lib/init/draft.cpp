// The top of the file gives its outline. One pass over all of it surveys the fields. The draft made from that
// has a fallback on every rule that could need one; a trial run then shows which do, and the rest are
// removed.
#include "init/draft.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "base/utf8.h"
#include "init/known_feed.h"
#include "init/layout_draft.h"

namespace maskfile::init {
namespace {

std::set<std::string> nulls_of(const Outline& outline, const std::vector<LayoutDraft>& layouts) {
  std::set<std::string> nulls;
  if (const Json* known = outline.keys.find("nulls")) nulls.insert(known->items[0].text);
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

Json write_draft(const Outline& outline, const std::vector<LayoutDraft>& layouts,
                 const std::string& description) {
  Json root = Json::object();
  root.add("version", Json::count(1));
  root.add("description", Json::string(description));
  for (const Json& key : outline.keys.items) {
    if (key.key != "columns" && key.key != "nulls") root.add(key);
  }
  if (const std::set<std::string> nulls = nulls_of(outline, layouts); !nulls.empty()) {
    Json& list = root.add("nulls", Json::array());
    for (const std::string& null : nulls) list.add(Json::string(null));
  }
  if (outline.type == Outline::Type::kDelimited) root.add("names_row", Json::boolean(outline.has_names_row));
  add_layouts(root, "header", Section::kHeader, layouts);
  if (outline.has_record_types) {
    add_layouts(root, "records", Section::kBody, layouts);
  } else {
    std::ranges::find(layouts, Section::kBody, &LayoutDraft::section)->write(root);
  }
  add_layouts(root, "trailer", Section::kTrailer, layouts);
  return root;
}

std::string describe_draft(const Sample& sample, const Outline& outline) {
  std::string text = "Drafted by maskfile init. Check every rule, and that each kept field is safe to show.";
  if (sample.encoding().is_assumed() && !utf8::is_valid(sample.head()))
    text += " The file is not UTF-8, and is read as Windows-1252; set encoding if that is wrong.";
  if (outline.has_names_row && outline.titles != 0) text += " The lines above the names row are starred out.";
  return text;
}

void remove_unused_fallbacks(std::vector<LayoutDraft>& layouts, const Plan& plan, const Tally& tally) {
  std::set<std::pair<size_t, std::string_view>> used;
  for (TargetId id = 0; id < plan.file.targets.size(); ++id) {
    const Target& target = plan.file.targets[id];
    if (tally.targets[id].fallbacks != 0) used.emplace(target.layout, target.field.name);
  }
  for (size_t id = 0; id < layouts.size(); ++id) {
    for (FieldDraft& field : layouts[id].fields) {
      if (used.contains({id, field.name})) {
        field.proposal.reason += "; some values do not fit the rule";
      } else if (!field.proposal.needs_fallback) {
        field.fallback.clear();
      }
    }
  }
}

Sample open_sample(const DraftRequest& request) {
  if (!request.encoding.empty() && !is_known_encoding(request.encoding)) {
    throw Error(Status::kUsage,
                concat("unknown encoding ", in_quotes(request.encoding), "; `iconv -l` lists the names"));
  }
  try {
    return {request.path, request.name, request.encoding, request.limits, request.open};
  } catch (const Error& error) {
    if (error.status() != Status::kData) throw;
    throw Error(Status::kData, concat(error.what(), "; for init, give the encoding with --encoding"));
  }
}

void add_summary(FormatDraft& draft, const Outline& outline, const std::vector<LayoutDraft>& layouts) {
  if (outline.type == Outline::Type::kDelimited && outline.columns.empty() && !outline.has_record_types) {
    draft.warnings.emplace_back(
        "no row of column names was found, so rules were chosen by values alone; to name the columns, list "
        "them "
        "in a file and pass --fields FILE");
  }
  for (const LayoutDraft& layout : layouts) {
    for (FieldChoice& choice : layout.choices()) draft.fields.push_back(std::move(choice));
    if (layout.ragged && !outline.has_record_types) {
      draft.warnings.emplace_back(
          "records differ in their number of fields, so the draft says \"ragged\"; check that none is "
          "damaged, or a trailer");
    }
    for (const FieldDraft& field : layout.fields) {
      if (field.surveyed != nullptr && field.surveyed->is_opaque)
        draft.warnings.push_back(concat("field ", in_quotes(field.name), ": ", field.proposal.reason));
    }
  }
}

FormatDraft draft_by_outline(Sample& sample, const Outline& outline) {
  const Survey survey = survey_file(sample, outline);
  std::vector<LayoutDraft> layouts = draft_layouts(outline, survey);
  const std::string description = describe_draft(sample, outline);

  FormatDraft draft;
  const Plan plan = compile_draft(write_draft(outline, layouts, description));
  if (!sample.can_run()) {
    draft.warnings.emplace_back(
        "a long pipe cannot be read twice, so the draft was not tried and keeps \"on_invalid\" on its rules");
  } else {
    try {
      Tally tally;
      sample.run(plan, tally);
      remove_unused_fallbacks(layouts, plan, tally);
    } catch (const Error& error) {
      // With not one record understood, a draft would be of no use.
      if (std::ranges::all_of(survey.body, [](const Group& group) { return group.records == 0; })) throw;
      draft.flaw = error;
    }
  }
  draft.format = write_draft(outline, layouts, description);
  add_summary(draft, outline, layouts);
  return draft;
}

Outline stated_outline(const Json& keys, const std::vector<Column>& columns) {
  Outline outline{.width = columns.size(), .is_stated = true};
  for (const Json& key : keys.items) {
    if (key.key == "names_row") {
      outline.has_names_row = key.is_true();
    } else {
      outline.keys.add(key);
    }
  }
  for (const Column& column : columns) outline.columns.push_back({column.name});
  return outline;
}

// Quoting that the top of the file gave no sign of.
std::optional<FormatDraft> draft_with_escapes(Sample& sample, Outline outline) {
  const bool could_help = !outline.is_stated && outline.type == Outline::Type::kDelimited &&
                          outline.keys.find("escape") == nullptr;
  if (!could_help || !sample.can_run()) return std::nullopt;
  outline.keys.add("escape", Json::string("\\"));
  outline.keys.add("nulls", Json::array()).add(Json::string("\\N"));
  try {
    FormatDraft draft = draft_by_outline(sample, outline);
    return draft.flaw ? std::nullopt : std::optional(std::move(draft));
  } catch (const Error&) {
    return std::nullopt;  // the first attempt's error says more
  }
}

}  // namespace

FormatDraft draft_format(const DraftRequest& request) {
  const auto listed = request.field_list ? read_field_list(*request.field_list) : std::vector<ColumnSpec>();
  Sample sample = open_sample(request);
  if (!request.file_keys && !request.field_list) {
    if (std::optional<FormatDraft> known = draft_known_feed(sample, request.encoding)) return *known;
  }
  const Outline outline = request.file_keys ? stated_outline(*request.file_keys, request.hints)
                                            : outline_file(sample, request.encoding, listed);
  std::optional<FormatDraft> draft;
  std::exception_ptr failure;
  try {
    draft = draft_by_outline(sample, outline);
    if (!draft->flaw) return *draft;
  } catch (const Error& error) {
    if (error.status() != Status::kData) throw;
    failure = std::current_exception();
  }
  if (std::optional<FormatDraft> escaped = draft_with_escapes(sample, outline)) return *escaped;
  if (!draft) std::rethrow_exception(failure);
  return *draft;
}

}  // namespace maskfile::init
