#include "init/table_study.h"

#include "init/layout_draft.h"

namespace maskfile::init {

struct TableStudy::State {
  Outline outline;
  Survey survey;
};

TableStudy::TableStudy(std::string table, const std::vector<Column>& columns)
    : state_(std::make_unique<State>()) {
  state_->survey.table = std::move(table);
  Group& body = state_->survey.body.emplace_back(Group{"body"});
  for (const Column& column : columns) {
    state_->outline.columns.push_back({column.name});
    body.fields.push_back({.name = column.name, .hints = column.hints});
  }
  state_->outline.has_names_row = true;
}

TableStudy::~TableStudy() = default;

void TableStudy::add(std::span<const std::string> values) {
  Group& body = state_->survey.body[0];
  body.add(values.first(std::min(values.size(), body.fields.size())));
}

TableChoices TableStudy::choose() const {
  const std::vector<LayoutDraft> layouts = draft_layouts(state_->outline, state_->survey);
  return {layouts[0].choices(), locale_of(layouts)};
}

}  // namespace maskfile::init
