#pragma once

#include <vector>

#include "init/choose/table.h"
#include "init/survey.h"

namespace maskfile::init {

struct LayoutDraft {
  const Group* group = nullptr;
  Section section = Section::kBody;
  std::vector<ColumnSpec> columns;  // none if the file names them
  std::vector<FieldDraft> fields;
  bool ragged = false;
  std::string locale;

  // Adds its keys to an object.
  void write(Json& layout) const;
  std::vector<FieldChoice> choices() const;
};

// A layout for each group, in the order of a plan's. Every rule that could meet an invalid value has
// `on_invalid`. Control totals are not sought yet.
std::vector<LayoutDraft> draft_layouts(const Outline& outline, const Survey& survey);

// For the top of the format file; empty if none fits, or no rule needs one.
std::string locale_of(const std::vector<LayoutDraft>& layouts);

}  // namespace maskfile::init
