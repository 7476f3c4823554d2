#include "find_wording.h"

#include <algorithm>

#include "base/text.h"
#include "console.h"
#include "json/value.h"

namespace maskfile::app {
namespace {

using verify::Finding;
using verify::Findings;

constexpr size_t kMostFindsShown = 20;

std::string describe_find(const Finding& find, const std::string& masked_name) {
  std::string text = printable(find.lines.empty() ? masked_name : find.lines[0].file);
  if (!find.lines.empty()) text += concat(", ", describe_lines(find.lines, find.count, find.line_noun));
  if (!find.field.table.empty()) text += concat(", table ", in_quotes(find.field.table));
  if (!find.field.layout.empty()) text += concat(", record type ", in_quotes(find.field.layout));
  return concat(text,
                find.field.field == verify::kCommentField ? ", a comment"
                                                          : concat(", field ", in_quotes(find.field.field)),
                ": ", describe_what(find));
}

std::string json_text(std::string_view text) {
  Buffer escaped;
  append_json_escaped(text, escaped);
  return concat('"', printable(escaped.view()), '"');
}

std::string accept_entry(const Finding& find) {
  const bool names_source =
      find.kind == Finding::Kind::kOwnRecord || find.kind == Finding::Kind::kOtherRecord;
  // Without its owner, `$4` would accept that field of every kind of record.
  const std::string& owner = find.field.table.empty() ? find.field.layout : find.field.table;
  const std::string field = owner.empty() ? find.field.field : concat(owner, '.', find.field.field);
  return concat("{\"field\": ", json_text(field),
                names_source ? concat(", \"from\": ", json_text(find.from.field)) : "",
                R"(, "description": "why"})");
}

std::string advice_to_accept(const std::vector<const Finding*>& finds) {
  std::vector<std::string> entries;
  for (const Finding* find : finds) {
    std::string entry = accept_entry(*find);
    if (entries.size() < kMostFindsShown && std::ranges::count(entries, entry) == 0)
      entries.push_back(std::move(entry));
  }
  return concat("if harmless, add to the format file: \"accept\": [", join(entries, ", "), ']');
}

std::string sum_of_failures(const std::vector<const Finding*>& failing) {
  uint64_t originals = 0;
  uint64_t identifiers = 0;
  bool has_masked_fields = false;
  for (const Finding* find : failing) {
    (find->kind == Finding::Kind::kIdentifiers ? identifiers : originals) += find->count;
    has_masked_fields = has_masked_fields || find->kind == Finding::Kind::kUnchanged ||
                        find->kind == Finding::Kind::kReordered;
  }
  const bool only_invalid = std::ranges::all_of(
      failing, [](const Finding* find) { return find->kind == Finding::Kind::kKeptInvalid; });
  const std::string_view fix =
      has_masked_fields ? "check that it was masked with this format file"
      : only_invalid    ? R"(give "on_invalid" another rule, such as redact)"
                        : R"(mask those fields (in prose, with free_text and its "fields"), or drop them)";
  return concat(originals != 0 ? counted(originals, "original value is", "original values are")
                               : counted(identifiers, "identifier is", "identifiers are"),
                " left; ", fix, "; ", advice_to_accept(failing));
}

std::string what_else(const Findings& findings) {
  uint64_t accepted = 0;
  for (const Finding& find : findings.finds) accepted += find.is_accepted ? find.count : 0;
  const uint64_t by_chance = findings.matches_by_chance();
  return concat(accepted != 0 ? concat(", besides ", with_commas(accepted), " accepted") : "", "; ",
                counted(by_chance, "match", "matches"), " put down to chance",
                by_chance != 0 && verbosity() != Verbosity::kVerbose ? " (-v lists them)" : "");
}

std::string unchanged_fields(const Findings& findings) {
  std::vector<std::string> names;
  for (const verify::FieldAccount& field : findings.fields) {
    if (!field.algorithm.empty() && field.values != 0 && field.unchanged == field.values)
      names.push_back(field.name.field);
  }
  return warning_of_unchanged(names);
}

}  // namespace

std::string counted(uint64_t count, std::string_view one, std::string_view many) {
  return concat(with_commas(count), ' ', count == 1 ? one : many);
}

std::string describe_lines(std::span<const verify::Line> lines, uint64_t count, std::string_view noun) {
  std::vector<std::string> numbers;
  numbers.reserve(lines.size());
  for (const verify::Line& line : lines)
    numbers.push_back(
        concat(line.number, line.file != lines[0].file ? concat(" of ", printable(line.file)) : ""));
  return concat(noun, lines.size() > 1 ? "s " : " ", join(numbers, ", "),
                lines.size() == 3 && count > 3 ? concat(" and ", with_commas(count - 3), " more") : "");
}

std::string describe_what(const Finding& find) {
  switch (find.kind) {
    case Finding::Kind::kUnchanged:
      return "still has its original value";
    case Finding::Kind::kReordered:
      return "holds the original values of other records";
    case Finding::Kind::kKeptInvalid:
      return R"(has an original that "on_invalid": "keep" let through)";
    case Finding::Kind::kIdentifiers:
      return concat("is kept, but holds what look like ", find.identifiers);
    default:
      return concat(
          "holds the original ", in_quotes(find.from.field), " of ",
          find.kind == Finding::Kind::kOwnRecord ? "the same record" : "another record",
          find.from.table != find.field.table ? concat(", in table ", in_quotes(find.from.table)) : "",
          find.from.layout != find.field.layout && !find.from.layout.empty()
              ? concat(", of type ", in_quotes(find.from.layout))
              : "");
  }
}

std::string describe_mismatch(const verify::Mismatch& mismatch) {
  if (mismatch.expected_records != mismatch.found_records) {
    return concat(printable(mismatch.file), " has ", counted(mismatch.found_records, "record", "records"),
                  ", but masking the original gives ", with_commas(mismatch.expected_records));
  }
  return concat(printable(mismatch.file), ", ",
                describe_lines(mismatch.lines, mismatch.unpaired, mismatch.line_noun),
                ": the kept fields are not those of the original record in that place");
}

std::string warning_of_unchanged(std::span<const std::string> names) {
  constexpr size_t kMostNamed = 5;
  std::vector<std::string> quoted;
  for (const std::string& name : names.first(std::min(names.size(), kMostNamed)))
    quoted.push_back(in_quotes(name));
  if (quoted.empty()) return "";
  return concat("; warning: no value changed in ", join(quoted, ", "),
                names.size() > kMostNamed ? concat(" and ", names.size() - kMostNamed, " more fields") : "");
}

std::string log_findings(const Findings& findings, const std::string& masked_name, bool warns_of_unchanged) {
  const size_t most_shown = verbosity() == Verbosity::kVerbose ? SIZE_MAX : kMostFindsShown;
  std::vector<const Finding*> failing;
  size_t doubts = 0;
  for (const Finding& find : findings.finds) {
    const std::string text = describe_find(find, masked_name);
    if (find.is_accepted) {
      log_detail(concat(text, "; accepted", find.reason.empty() ? "" : ": ", printable(find.reason)));
    } else if (find.fails) {
      failing.push_back(&find);
      if (failing.size() <= most_shown) log_error(text);
    } else if (++doubts <= most_shown) {
      log_doubt(concat(text, R"(; "version": 2 refuses this; mask it, or )", advice_to_accept({&find})));
    }
  }
  if (failing.size() > most_shown)
    log_error(concat("and ", failing.size() - most_shown, " more pairs of fields; -v lists them all"));
  for (const Finding& find : findings.by_chance)
    log_detail(describe_find(find, masked_name) + "; put down to chance");
  if (findings.spilled_bytes != 0)
    log_detail(concat(as_size(static_cast<double>(findings.spilled_bytes)),
                      " of encrypted hashes went to a temporary file"));
  if (const auto& risk = findings.risk) {
    log_info(concat(printable(masked_name), ": by ", printable(join(risk->fields, ", ")),
                    ", the smallest group has ", counted(risk->smallest_group(), "record", "records"),
                    ", and ", counted(risk->unique_records(), "record is", "records are"), " unique"));
  }

  if (!findings.mismatches.empty()) {
    for (size_t i = 1; i < std::min(findings.mismatches.size(), most_shown); ++i)
      log_error(describe_mismatch(findings.mismatches[i]));
    return describe_mismatch(findings.mismatches[0]) +
           "; check that it was made from that file, with this format file, and left in its order; if the "
           "run rejected "
           "records, give verify its key";
  }
  if (!failing.empty()) {
    if (const uint64_t by_chance = findings.matches_by_chance())
      log_info(concat(printable(masked_name), ": ", counted(by_chance, "other match", "other matches"),
                      " put down to chance"));
    return concat(printable(masked_name), ": ", sum_of_failures(failing));
  }
  log_info(concat(printable(masked_name), ": no original value found in ",
                  counted(findings.records, "record", "records"),
                  doubts != 0 ? ", but for the doubts above" : "", what_else(findings),
                  warns_of_unchanged ? unchanged_fields(findings) : ""));
  return "";
}

}  // namespace maskfile::app
