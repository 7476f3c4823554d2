#include "init/copybook/stated_lengths.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::init {
namespace {

bool may_change_length(const FieldChoice& choice) {
  constexpr std::string_view kSteady[] = {"fpe",  "redact", "blank",       "us_ssn", "card",
                                          "iban", "phone",  "aba_routing", "integer"};
  return choice.rule && std::ranges::count(kSteady, choice.algorithm) == 0 &&
         !choice.algorithm.starts_with("date_");
}

}  // namespace

void keep_stated_lengths(const mainframe::CodePage& page, KindDraft& draft) {
  const std::vector<mainframe::Field>& fields = draft.columns.shape.fields();
  std::vector<size_t> texts(fields.size());
  std::vector<size_t> agreeing(fields.size());
  read_records(draft.columns.shape, *draft.kind, page, [&](const RecordValues& values) {
    for (size_t id = 1; id < fields.size(); ++id) {
      if (values[id].empty() || values[id - 1].empty() || values[id][0].empty()) continue;
      ++texts[id];
      agreeing[id] += values[id - 1][0] == std::to_string(values[id][0].size()) ? 1 : 0;
    }
  });
  constexpr int kVarcharLevel = 49;
  std::vector<FieldChoice>& choices = draft.study.choices.fields;
  for (size_t id = 1; id < fields.size(); ++id) {
    const copybook::Item* before = draft.columns.sources[id - 1].item;
    if (fields[id].number || !fields[id - 1].number || before == nullptr) continue;
    const bool is_varchar = before->level == kVarcharLevel && fields[id - 1].number->is_binary();
    if (!is_varchar && 2 * agreeing[id] <= texts[id]) continue;
    if (is_varchar) choices[id - 1] = {fields[id - 1].name};
    if (!may_change_length(choices[id]) || fields[id].width == 1) continue;
    scramble_field(fields[id], concat(choices[id].reason, ", and ", fields[id - 1].name, " holds its length"),
                   choices[id]);
  }
}

}  // namespace maskfile::init
