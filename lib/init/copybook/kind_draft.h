#pragma once

#include <string>
#include <vector>

#include "init/copybook/item_study.h"

namespace maskfile::init {

// One layout of the draft.
struct KindDraft {
  const RecordKind* kind = nullptr;
  std::string name;
  KindColumns columns;
  ColumnStudy study;            // its choices are the draft's
  std::vector<bool> must_stay;  // by field: a type code, or a table's count
  Json totals = Json::object();
};

KindDraft draft_kind(const copybook::Copybook& book, const RecordKind& kind, size_t record_length,
                     const mainframe::CodePage& page);

// Replaces the choice's rule by the algorithm with no options.
void set_rule(std::string_view algorithm, const std::string& reason, FieldChoice& choice);
// Makes the rule give only numbers that fit.
void fit_to_number(const NumberStorage& number, FieldChoice& choice);

// Replaces a choice by a rule that takes any value of the field, and reads no other.
void scramble_field(const mainframe::Field& field, const std::string& reason, FieldChoice& choice);

}  // namespace maskfile::init
