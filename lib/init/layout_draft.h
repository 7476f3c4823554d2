#pragma once

#include <optional>
#include <string>
#include <vector>

#include "init/proposal.h"
#include "init/survey.h"

namespace maskfile::init {

struct FieldDraft {
  std::string name;  // as the format file spells it
  const SurveyedField* surveyed = nullptr;
  Proposal proposal;
  std::optional<Json> total;
  std::string fallback;  // the rule for invalid values, if any
};

struct LayoutDraft {
  const Group* group = nullptr;
  Section section = Section::kBody;
  std::vector<ColumnSpec> columns;  // none if the file names them
  std::vector<FieldDraft> fields;
  bool ragged = false;

  // Adds its keys to an object.
  void write(Json& layout) const;
  std::vector<FieldChoice> choices() const;
};

// A layout for each group, in the order of a plan's. Every rule that could meet an invalid value has a
// fallback.
std::vector<LayoutDraft> draft_layouts(const Outline& outline, const Survey& survey);

}  // namespace maskfile::init
