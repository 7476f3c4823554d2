#include "init/choose/derived_fields.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "base/utf8.h"
#include "init/choose/derived_dates.h"
#include "init/choose/field_rule.h"
#include "init/values/word_looks.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

using enum FieldKind;
using Texts = std::vector<std::string_view>;

// How often two fields bear each other out, among the records that have both.
struct Agreement {
  size_t records = 0;
  size_t agreeing = 0;
  std::set<std::string_view> values;  // that agreed

  void note(std::string_view value, bool agrees) {
    ++records;
    agreeing += agrees;
    if (agrees && values.size() < 3) values.insert(value);
  }
  bool reaches(double share) const {
    return values.size() >= 2 && static_cast<double>(agreeing) >= share * static_cast<double>(records);
  }
};

Agreement compare_fields(const Texts& own, const Texts& other, const auto& agrees) {
  Agreement agreement;
  for (size_t i = 0; i < own.size(); ++i) {
    if (!own[i].empty() && !other[i].empty()) agreement.note(own[i], agrees(own[i], other[i], i));
  }
  return agreement;
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, utf8::advance(text, 0, 1));
}

bool contains_value(std::string_view text, std::string_view value) {
  return value.size() >= 4 && text.size() >= value.size() &&
         plain_spelling(text).find(plain_spelling(value)) != std::string::npos;
}

// As `cv_Ida_Fenn.pdf` and `/home/fenn` do with `Ida Fenn`.
bool share_a_word(std::string_view text, std::string_view name) {
  const std::vector<std::string> words = plain_words(text);
  return std::ranges::any_of(plain_words(name), [&](const std::string& word) {
    return word.size() > 2 && std::ranges::find(words, word) != words.end() &&
           !looks_of(word).has(Look::kHasTerm);
  });
}

bool can_stand_in_template(const FieldDraft& field) {
  return field.name.find_first_of("{}") == std::string::npos;
}

class Follower {
 public:
  explicit Follower(std::vector<FieldDraft>& fields) : fields_(fields) {
    constexpr size_t kMostSources = 60;
    for (size_t i = 0; i < fields.size(); ++i) {
      const FieldDraft& field = fields[i];
      if (field.is_masked() && field.is_single() && field.proposal.branches.is_null() &&
          field.profile().values != 0 && sources_.size() < kMostSources)
        sources_.push_back({&field, field.profile().by_record(kComparedRecords)});
    }
  }

  void run() {
    for (FieldDraft& field : fields_) {
      if (!field.is_single() || field.surveyed->is_tag || field.profile().values == 0) continue;
      const Texts own = field.profile().by_record(kComparedRecords);
      if (follow_names(field, own)) continue;
      const bool is_open = !field.is_masked() || field.kind == kUnknown || field.kind == kThingKey;
      if (is_open && !follow_copy(field, own) && !field.is_masked()) follow_mention(field, own);
      if (!field.is_masked() && (field.kind == kPersonKey || field.clues.kind == kRole)) follow_key(field);
    }
  }

 private:
  struct Source {
    const FieldDraft* field;
    Texts texts;
  };

  bool follow_copy(FieldDraft& field, const Texts& own) const {
    for (const auto& [source, texts] : sources_) {
      const bool is_settled = source->kind != kUnknown && source->kind != kThingKey;
      if (source == &field || (field.is_masked() && !is_settled) ||
          source->proposal.algorithm == "date_shift")
        continue;
      // Small numbers are often equal by chance, and a state may have its capital's name.
      const bool is_telling = source->profile().shortest >= 4 && !may_look_like_names(field.kind);
      const auto is_same = [](std::string_view a, std::string_view b, size_t) {
        return equal_ignoring_case(a, b);
      };
      const Agreement agreement = compare_fields(own, texts, is_same);
      if (!agreement.reaches(is_telling ? 0.08 : 0.9) || (!is_telling && agreement.values.size() < 3))
        continue;
      field.proposal = source->proposal;
      field.proposal.reason = concat("it repeats ", in_quotes(source->name));
      field.proposal.is_unsure = false;
      return true;
    }
    return false;
  }

  // Such as `manager_id` beside a masked `employee_id`.
  void follow_key(FieldDraft& field) const {
    for (const Source& source : sources_) {
      if (source.field->kind != kPersonKey) continue;
      std::set<std::string_view> keys;
      for (const Profile::Example& example : source.field->profile().examples()) keys.insert(example.text);
      const auto& examples = field.profile().examples();
      const auto known = std::ranges::count_if(
          examples, [&](const Profile::Example& example) { return keys.contains(example.text); });
      if (2 * static_cast<size_t>(known) < examples.size() || field.profile().distinct_share() > 0.9)
        continue;
      field.proposal = source.field->proposal;
      field.proposal.reason = concat("it refers to ", in_quotes(source.field->name));
      return;
    }
  }

  void follow_mention(FieldDraft& field, const Texts& own) const {
    if (field.profile().mostly(Look::kNumber) || field.profile().mostly(Look::kDate)) return;
    // Now and then a Virginia lives in Virginia.
    const double telling_share = may_look_like_names(field.kind) ? 0.3 : 0.1;
    for (const auto& [source, texts] : sources_) {
      if (!is_person(source->kind) && source->kind < kSsn) continue;
      const bool is_name = is_person(source->kind);
      bool holds_whole_name = false;  // which is no chance, even once
      const auto holds = [&](std::string_view text, std::string_view value, size_t) {
        if (!contains_value(text, value)) return is_name && share_a_word(text, value);
        holds_whole_name = holds_whole_name || (is_name && looks_of(value).has(Look::kBothNames));
        return true;
      };
      const Agreement agreement = compare_fields(own, texts, holds);
      if (!agreement.reaches(telling_share) && !holds_whole_name) continue;
      const std::string reason = concat("it holds the values of ", in_quotes(source->name));
      const auto is_one_word = [](std::string_view text) { return text.find(' ') == text.npos; };
      if (std::ranges::any_of(agreement.values, is_one_word)) {
        field.proposal = scramble(field, reason);
      } else {
        field.proposal = search_text(reason).with("find", "all");
        field.proposal.if_unchanged = {scramble(field, reason)};
      }
      return;
    }
  }

  // Initials, and whole names that `full_name` would not read as their parts: `Fenn Ida`.
  bool follow_names(FieldDraft& field, const Texts& own) const {
    if (field.kind == kFirstName || field.kind == kLastName) return false;
    if (field.kind != kFullName && (field.profile().longest > 8 || !field.profile().mostly(Look::kWords)))
      return false;
    for (const Source& first : sources_) {
      if (first.field->kind == kFullName && field.kind != kFullName && follow_whole_name(field, own, first))
        return true;
      for (const Source& last : sources_) {
        if (first.field == &field || last.field == &field) continue;
        if (first.field->kind != kFirstName || last.field->kind != kLastName ||
            !can_stand_in_template(*first.field) || !can_stand_in_template(*last.field))
          continue;
        if (field.kind == kFullName ? join_names(field, own, first, last)
                                    : take_initials(field, own, first, last))
          return true;
      }
    }
    return false;
  }

  static bool join_names(FieldDraft& field, const Texts& own, const Source& first, const Source& last) {
    for (const std::string_view gap : {" ", "", "\u3000"}) {
      const auto is_joined = [&](std::string_view name, std::string_view given, size_t i) {
        return name == concat(last.texts[i], gap, given);
      };
      if (!compare_fields(own, first.texts, is_joined).reaches(0.9)) continue;
      field.proposal = Proposal{"template", "it joins the surname and the given name"}.with(
          "text", concat('{', last.field->name, '}', gap, '{', first.field->name, '}'));
      field.proposal.on_invalid = Json::string("full_name");
      return true;
    }
    return false;
  }

  // The masked names are written out, and then all but their first letters is blanked.
  static void write_initials(FieldDraft& field, const std::string& text, const std::string& pattern,
                             size_t groups) {
    Json blanks = Json::array();
    blanks.items.assign(groups, Json::string("blank"));
    Json steps = Json::array();
    steps.add(Proposal{"template"}.with("text", text).nested_rule());
    steps.add(Proposal{"regex"}.with("pattern", pattern).with("groups", std::move(blanks)).nested_rule());
    field.kind = kInitials;
    field.proposal =
        Proposal{"chain", "it holds the initials of a masked name"}.with("steps", std::move(steps));
  }

  static bool take_initials(FieldDraft& field, const Texts& own, const Source& first, const Source& last) {
    const std::string given = concat('{', first.field->name, '}');
    for (const auto& [between, after] : {std::pair("", ""), {".", "."}, {". ", "."}, {" ", ""}}) {
      const std::string_view gap = between;
      const std::string_view end = after;
      const auto are_both = [&](std::string_view text, std::string_view name, size_t i) {
        return text == concat(first_character(name), gap, first_character(last.texts[i]), end);
      };
      if (compare_fields(own, first.texts, are_both).reaches(0.8)) {
        write_initials(field, concat(given, '|', gap, '{', last.field->name, "}|", end),
                       R"([^|]([^|]*\|)[. ]*[^|]([^|]*\|)\.?)", 2);
        return true;
      }
      const auto is_first = [&](std::string_view text, std::string_view name, size_t) {
        return text == concat(first_character(name), end);
      };
      if (field.profile().distinct() < 3 || !compare_fields(own, first.texts, is_first).reaches(0.9))
        continue;
      write_initials(field, concat(given, '|', end), R"([^|]([^|]*\|)\.?)", 1);
      return true;
    }
    return false;
  }

  static bool follow_whole_name(FieldDraft& field, const Texts& own, const Source& whole) {
    const auto are_ends = [](std::string_view text, std::string_view name, size_t) {
      return text == concat(first_character(name), first_character(name.substr(name.rfind(' ') + 1)));
    };
    if (!can_stand_in_template(*whole.field) || !compare_fields(own, whole.texts, are_ends).reaches(0.8))
      return false;
    write_initials(field, concat('{', whole.field->name, '}'), R"(\S(.* )\S(\S*))", 2);
    return true;
  }

  std::vector<FieldDraft>& fields_;
  std::vector<Source> sources_;
};

}  // namespace

void follow_masked_fields(std::vector<FieldDraft>& fields, const TableFacts& table) {
  follow_birth_dates(fields, table);
  Follower(fields).run();
}

}  // namespace maskfile::init
