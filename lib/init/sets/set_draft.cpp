// Each table is drafted as a file would be, which shows its columns and lets its values be read. Then keys
// and references are settled, and the tables are drafted again knowing them. Last, the rules are made to
// agree across the tables, and the whole set is tried.
#include "init/sets/set_draft.h"

#include <algorithm>
#include <map>

#include "algorithms/algorithms.h"
#include "base/text.h"
#include "formats/formats.h"
#include "init/sets/column_values.h"
#include "init/sets/constraints.h"
#include "init/sets/key_search.h"
#include "init/sets/rule_editing.h"
#include "init/sets/set_text.h"
#include "init/sets/shared_rules.h"
#include "init/sets/sources.h"
#include "sets/load_set.h"
#include "sets/set_run.h"

namespace maskfile::init {
namespace {

void draft_table(SourceTable& table, const SetRequest& request, const std::string& locale) {
  const auto draft_from = [&](const std::function<std::unique_ptr<Input>()>& open) {
    return draft_format({.path = table.place,
                         .name = table.place,
                         .encoding = request.encoding,
                         .limits = request.limits,
                         .table = table.name,
                         .hints = hints_for(table),
                         .open = open,
                         .file_keys = table.file_keys,
                         .locale = locale});
  };
  const bool is_first_time = table.draft.format.is_null();
  table.draft = draft_from(is_first_time || !table.open_all ? table.open_first : table.open_all);
  // Parts that each have a header or a trailer do not make one file.
  for (const std::string_view key : {"header", "trailer", "records", "record_length", "terminator"}) {
    if (is_first_time && table.draft.format.find(key) != nullptr) table.open_all = nullptr;
  }
}

// A table without a byte has no columns yet. Listed with none, it stops the run once it has data.
void draft_or_leave_bare(SourceTable& table, const SetRequest& request, const std::string& locale) {
  char byte = 0;
  if (table.open_first()->read(&byte, 1) != 0) return draft_table(table, request, locale);
  table.draft.format = table.file_keys.value_or(Json::object());
  table.draft.format.add("columns", Json::array()).add(Json::string("unknown"));
  table.draft.format.add("mask", Json::object()).add("unknown", Json::string("redact"));
  table.notes = {"its file was empty, so draft it again once it has rows"};
}

// Such as a home page that spells out its company's name.
void mask_what_quotes_masked_fields(SourceTable& table) {
  for (const ColumnValues& column : table.values) {
    const sql::Domain* domain = table.domain_of(column.name);
    if (!column.quotes_masked_field || rule_of(table, column.name) ||
        table.draft.format.find("records") != nullptr ||
        (domain != nullptr && domain->type != sql::TypeClass::kText)) {
      continue;
    }
    Json rule = rule_of_algorithm(column.is_unique ? "fpe" : "redact");
    rule.add("description", Json::string("some values hold a masked field of their row"));
    if (column.is_unique && !column.are_ascii) rule.add("alphabet", Json::string("unicode"));
    set_rule(table, column.name, rule);
  }
}

// That of most masked fields.
std::string common_locale(const std::vector<SourceTable>& tables) {
  std::map<std::string, size_t> votes = {{"", 0}};
  for (const SourceTable& table : tables) {
    votes[table.draft.locale] += std::ranges::count_if(table.draft.fields, [](const FieldChoice& field) {
      return is_person(field.kind) || is_town(field.kind) || field.kind == FieldKind::kStreet;
    });
  }
  return std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first;
}

std::optional<Error> try_set(const Json& format, const SetRequest& request, bool can_read_again) {
  try {
    const sets::DataSet set = sets::compile_set(
        to_text(format), "the draft", {builtin_formats(), builtin_algorithms(), {}, Mode::kMask, true});
    const sets::SetJob job{{set, request.path, request.limits}};
    if (can_read_again) (set.is_dump ? sets::make_dump_run(job) : sets::make_folder_run(job))->run();
  } catch (const Error& error) {
    return error;
  }
  return std::nullopt;
}

SetDraft draft_set(SourceSet source, const SetRequest& request, bool can_read_again) {
  if (source.tables.empty()) {
    throw Error(Status::kData,
                concat(printable(request.path),
                       source.is_dump ? " has no COPY block, so no data to mask; dump the data too"
                                      : " holds no file of data; name the folder of the extract"));
  }
  for (SourceTable& table : source.tables) {
    draft_or_leave_bare(table, request, "");
    study_values(table, request.limits);
  }
  take_declared_keys(source);
  guess_keys(source);
  const std::string locale = common_locale(source.tables);
  for (SourceTable& table : source.tables) {
    draft_or_leave_bare(table, request, locale);
    mask_what_quotes_masked_fields(table);
    take_member(table.draft.format, "locale");
    if (!locale.empty()) table.draft.format.add("locale", Json::string(locale));
    for (const std::string& warning : table.draft.warnings)
      source.warnings.push_back(concat(printable(table.name), ": ", warning));
  }
  Json named = Json::object();
  share_key_rules(source, named);
  for (SourceTable& table : source.tables) respect_constraints(source, table);
  share_value_rules(source, named);

  SetDraft draft{.format = write_set(source, std::move(named)),
                 .tables = source.tables.size(),
                 .warnings = source.warnings};
  for (const SourceTable& table : source.tables) {
    draft.references += table.links.size();
    for (const FieldChoice& field : table.draft.fields) ++(field.rule ? draft.masked : draft.kept);
  }
  draft.flaw = try_set(draft.format, request, can_read_again);
  return draft;
}

}  // namespace

SetDraft draft_folder(const SetRequest& request) {
  return draft_set(find_tables_in_folder(request), request, true);
}

SetDraft draft_dump(const SetRequest& request, Input& dump) {
  return draft_set(find_tables_in_dump(request, dump), request, request.path != "-" && dump.stored_size());
}

}  // namespace maskfile::init
