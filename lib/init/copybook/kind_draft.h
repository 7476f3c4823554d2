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

// Gives a key the same rule in every layout, whether it is stored as text or as a number.
void align_keys(std::vector<KindDraft>& drafts);

// Replaces a choice by a rule that takes any value of the field, and reads no other.
void scramble_field(const mainframe::Field& field, const std::string& reason, FieldChoice& choice);

}  // namespace maskfile::init
