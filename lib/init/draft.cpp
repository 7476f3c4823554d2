// The top of the file gives its outline, and one pass over all of it surveys the fields. The draft made from
// that has `on_invalid` on every rule that could need it; a trial then shows which do. Of a long file only
// the two ends are surveyed, since the trial runs on all cores and the survey on one. If the trial meets
// anything that the ends did not show, the whole file is surveyed after all.
#include "init/draft.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "base/utf8.h"
#include "init/draft_text.h"
#include "init/encoding_guess.h"
#include "init/known_feed.h"
#include "init/totals_guess.h"
#include "init/trial.h"

namespace maskfile::init {
namespace {

std::string describe_draft(const Sample& sample, const Outline& outline,
                           const std::vector<FieldChoice>& fields) {
  std::string text = "Drafted by maskfile init. Check every rule, and that each kept field is safe to show.";
  if (sample.encoding().is_assumed() && !utf8::is_valid(sample.head()))
    text += " The file is not UTF-8, and is read as Windows-1252; set encoding if that is wrong.";
  if (outline.has_names_row && outline.titles != 0) text += " The lines above the names row are starred out.";
  std::vector<std::string> unsure;
  for (const FieldChoice& field : fields) {
    if (field.is_unsure && !field.rule) unsure.push_back(field.name);
  }
  return unsure.empty() ? text : concat(text, " Kept, though unsure: ", join(unsure, ", "), '.');
}

// bcp writes a zero byte for an empty text, and many of those look like UTF-16, where they stand beside
// letters.
std::optional<Sample> open_with_zero_bytes(const DraftRequest& request) {
  if (!request.encoding.empty() || request.open || !std::filesystem::is_regular_file(request.path))
    return std::nullopt;
  Sample sample(request.path, request.name, "UTF-8", request.limits);
  const std::string_view head = sample.head();
  const auto is_in_word = [](char a, char b) {
    return (a == '\0' && is_alphanumeric(b)) || (b == '\0' && is_alphanumeric(a));
  };
  if (head.find('\0') == head.npos || std::ranges::adjacent_find(head, is_in_word) != head.end())
    return std::nullopt;
  return sample;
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
    if (std::optional<Sample> sample = open_with_zero_bytes(request)) return std::move(*sample);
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
    for (FieldChoice& choice : layout.choices()) {
      if (layouts.size() > 1 && !layout.columns.empty()) choice.layout = layout.group->name;
      draft.fields.push_back(std::move(choice));
    }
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

void add_what_is_known(const DraftRequest& request, Survey& survey) {
  const std::string_view file = std::string_view(request.path).substr(request.path.rfind('/') + 1);
  survey.table = request.table.empty() ? file.substr(0, file.find('.')) : request.table;
  survey.locale = request.locale;
  for (Group& group : survey.body) {
    for (SurveyedField& field : group.fields) {
      const auto column = std::ranges::find_if(
          request.hints, [&](const Column& each) { return equal_ignoring_case(each.name, field.name); });
      if (column != request.hints.end()) field.hints = column->hints;
    }
  }
}

void finish_draft(FormatDraft& draft, const Sample& sample, const Outline& outline,
                  const std::vector<LayoutDraft>& layouts) {
  add_summary(draft, outline, layouts);
  draft.format = write_draft(outline, layouts, describe_draft(sample, outline, draft.fields));
  draft.locale = locale_of(layouts);
  // A locale's names have accents, which must be written as the file writes its own.
  if (!draft.locale.empty() && sample.is_windows1252()) {
    Json encoding = Json::string("Windows-1252");
    encoding.key = "encoding";
    draft.format.items.insert(draft.format.items.begin() + 2, std::move(encoding));
  }
}

// Nothing if the ends of the file do not speak for all of it.
std::optional<FormatDraft> draft_by_ends(Sample& sample, const Outline& outline,
                                         const DraftRequest& request) {
  if (!sample.is_long_file() || outline.has_record_types) return std::nullopt;
  Survey survey = survey_ends(sample, outline);
  add_what_is_known(request, survey);
  std::vector<LayoutDraft> layouts = draft_layouts(outline, survey);
  Trial trial(sample, layouts, [&] { return write_draft(outline, layouts, ""); });
  trial.reconsider();
  const std::optional<uint64_t> records = trial.confirm_whole();
  if (!records) return std::nullopt;
  survey.body.back().records = *records - outline.title_rows.size();
  guess_totals(layouts, outline.type == Outline::Type::kJsonLines);
  if (has_unexplained_figure(layouts)) return std::nullopt;
  FormatDraft draft;
  finish_draft(draft, sample, outline, layouts);
  return draft;
}

FormatDraft draft_by_outline(Sample& sample, const Outline& outline, const DraftRequest& request) {
  if (std::optional<FormatDraft> draft = draft_by_ends(sample, outline, request)) return std::move(*draft);
  Survey survey = survey_file(sample, outline);
  add_what_is_known(request, survey);
  std::vector<LayoutDraft> layouts = draft_layouts(outline, survey);
  Trial trial(sample, layouts, [&] { return write_draft(outline, layouts, ""); });
  trial.reconsider();
  guess_totals(layouts, outline.type == Outline::Type::kJsonLines);

  FormatDraft draft;
  if (!sample.can_run()) {
    draft.warnings.emplace_back(
        "a long pipe cannot be read twice, so the draft was not tried and keeps \"on_invalid\" on its rules");
  } else {
    try {
      trial.run_whole();
    } catch (const Error& error) {
      // With not one record understood, a draft would be of no use.
      if (std::ranges::all_of(survey.body, [](const Group& group) { return group.records == 0; })) throw;
      draft.flaw = error;
    }
  }
  finish_draft(draft, sample, outline, layouts);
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
std::optional<FormatDraft> draft_with_escapes(Sample& sample, Outline outline, const DraftRequest& request) {
  const bool could_help = !outline.is_stated && outline.type == Outline::Type::kDelimited &&
                          outline.keys.find("escape") == nullptr && outline.keys.find("dialect") == nullptr;
  if (!could_help || !sample.can_run()) return std::nullopt;
  outline.keys.add("escape", Json::string("\\"));
  outline.keys.add("nulls", Json::array()).add(Json::string("\\N"));
  try {
    FormatDraft draft = draft_by_outline(sample, outline, request);
    return draft.flaw ? std::nullopt : std::optional(std::move(draft));
  } catch (const Error&) {
    return std::nullopt;  // the first attempt's error says more
  }
}

FormatDraft draft_in_some_quoting(Sample& sample, const Outline& outline, const DraftRequest& request) {
  std::optional<FormatDraft> draft;
  std::exception_ptr failure;
  try {
    draft = draft_by_outline(sample, outline, request);
    if (!draft->flaw) return *draft;
  } catch (const Error& error) {
    if (error.status() != Status::kData) throw;
    failure = std::current_exception();
  }
  if (std::optional<FormatDraft> escaped = draft_with_escapes(sample, outline, request)) return *escaped;
  if (!draft) std::rethrow_exception(failure);
  return *draft;
}

}  // namespace

FormatDraft draft_format(const DraftRequest& request) {
  const auto listed = request.field_list ? read_field_list(*request.field_list) : std::vector<ColumnSpec>();
  Sample sample = open_sample(request);
  if (!request.file_keys && !request.field_list) {
    if (std::optional<FormatDraft> known = draft_known_feed(sample, request.encoding)) return *known;
  }
  const std::string guessed = sample.can_set_encoding() ? guess_encoding(sample) : "";
  if (!guessed.empty()) sample.set_encoding(guessed);
  const Outline outline = request.file_keys ? stated_outline(*request.file_keys, request.hints)
                                            : outline_file(sample, sample.stated_encoding(), listed);
  FormatDraft draft = draft_in_some_quoting(sample, outline, request);
  // A data set names its rules itself.
  if (request.table.empty()) name_rule_lists(draft.format);
  if (!guessed.empty())
    draft.warnings.push_back(concat("the file is read as ", guessed, ", by the words in its first line"));
  return draft;
}

}  // namespace maskfile::init
