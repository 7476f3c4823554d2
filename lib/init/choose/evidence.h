#pragma once

#include <span>
#include <string_view>

#include "init/choose/table.h"

namespace maskfile::init {

// How far values speak for a kind. The name counts 1 if it says so plainly; kinds.cpp adds the two up.
inline constexpr double kProof = 2.5;
inline constexpr double kRuledOut = -3;

struct KindEvidence {
  FieldKind kind;
  std::string_view what;  // for a reason: "the name suggests ..."
  double (*of_values)(const Profile& profile);
};

// The kinds that are worth masking, or that other rules read.
std::span<const KindEvidence> kind_evidence();

// Are they mostly distinct and long enough to tell a person from all others?
bool are_long_and_distinct(const Profile& profile);
// The share of the values that the lists know as people's names.
double name_share(const Profile& profile);
// Do people's names stand in its text, as in a bank's `TFR TO IDA FENN`? A product may be called after
// anyone.
bool mentions_people(const FieldDraft& field);
// Such as airports and schools, many of which are called after someone.
bool look_like_names_of_things(const Profile& profile);
// Do the dates spread over decades, and lie as far back as grown people's births?
bool look_like_birthdays(const Profile& profile);
// The `kind` of national_id that the values pass as; empty if none. A name that says so lowers the bar.
std::string_view national_id_kind(const Profile& profile, bool is_named);

}  // namespace maskfile::init
