#include "init/copybook/across_kinds.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::init {
namespace {

// CUST-ID for EXP-XREF-CUST-ID.
std::string last_two_parts(std::string_view name) {
  const std::vector<std::string_view> parts = parts_of_name(name);
  return parts.size() < 2 ? std::string(name) : concat(parts[parts.size() - 2], '-', parts.back());
}

}  // namespace

void align_keys(std::vector<KindDraft>& drafts) {
  std::set<std::string> keys;
  for (const bool is_second_pass : {false, true}) {
    for (KindDraft& draft : drafts) {
      for (size_t id = 0; id < draft.must_stay.size(); ++id) {
        const mainframe::Field& field = draft.columns.shape.fields()[id];
        FieldChoice& choice = draft.study.choices.fields[id];
        if (!is_second_pass) {
          if (choice.algorithm == "integer") keys.insert(last_two_parts(field.name));
        } else if (keys.contains(last_two_parts(field.name)) && draft.study.is_all_digits[id] &&
                   !draft.must_stay[id] && (!choice.rule || choice.algorithm == "fpe")) {
          set_rule("integer", "a field of this name is masked so elsewhere, and the two should join", choice);
          if (field.number) fit_to_number(*field.number, choice);
          if (!field.number) choice.rule->add("on_invalid", Json::string("fpe"));
        }
      }
    }
  }
}

void mask_places_of_people(std::vector<KindDraft>& drafts) {
  const auto has_people = [](const KindDraft& draft) {
    return std::ranges::any_of(draft.study.choices.fields, [](const FieldChoice& choice) {
      return choice.rule && is_person(choice.kind);
    });
  };
  if (std::ranges::none_of(drafts, has_people)) return;
  const std::string reason = "it is a place, and other records are about people";
  for (KindDraft& draft : drafts) {
    for (size_t id = 0; id < draft.must_stay.size(); ++id) {
      const mainframe::Field& field = draft.columns.shape.fields()[id];
      FieldChoice& choice = draft.study.choices.fields[id];
      if (choice.rule || !choice.is_unsure || draft.must_stay[id]) continue;
      if (is_town(choice.kind) && !field.number) {
        set_rule("city", reason, choice);
        choice.rule->add("max_length", Json::count(field.width));
        choice.rule->add("on_invalid", Json::string("redact"));
      } else if (choice.kind == FieldKind::kPostcode) {
        scramble_field(field, reason, choice);
      }
    }
  }
}

void mask_repeated_names(std::vector<KindDraft>& drafts) {
  std::set<std::string> names;
  for (const KindDraft& draft : drafts) {
    for (size_t id = 0; id < draft.must_stay.size(); ++id) {
      const FieldChoice& choice = draft.study.choices.fields[id];
      if (choice.rule && is_person(choice.kind))
        names.insert(draft.study.words[id].begin(), draft.study.words[id].end());
    }
  }
  const auto is_name = [&names](const std::string& word) { return names.contains(word); };
  for (KindDraft& draft : drafts) {
    for (size_t id = 0; id < draft.must_stay.size(); ++id) {
      FieldChoice& choice = draft.study.choices.fields[id];
      // One shared word may be chance.
      if (choice.rule || draft.must_stay[id] || may_look_like_names(choice.kind) ||
          std::ranges::count_if(draft.study.words[id], is_name) < 2) {
        continue;
      }
      scramble_field(draft.columns.shape.fields()[id], "it holds names that are masked in another field",
                     choice);
    }
  }
}

}  // namespace maskfile::init
