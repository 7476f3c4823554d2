#pragma once

#include "api/field_model.h"

namespace maskfile {

// Fields that are columns, known by a name or a position.
class ColumnFields : public FieldModel {
 public:
  FieldRef parse_in_condition(std::string_view spelling, std::string where) const override;
  std::string as_operand(std::string_view text) const override;

  bool may_list_twice() const override { return false; }
  bool is_declared(const LayoutSpec& layout, const FieldRef& field) const override;
  bool is_named_by_file(const LayoutSpec& layout, const FieldRef& field) const override {
    return layout.columns.empty() && field.kind == FieldRef::Kind::kName;
  }
  Overlap overlap(const LayoutSpec& layout, const FieldRef& field, const Target& target) const override;
  std::string_view advice_on_absent_field() const override { return "check the position and the delimiter"; }

  size_t characters_before(const LayoutSpec& layout, const FieldRef& field) const override;
  void remove_drops(FileSpec& spec, Mistakes& mistakes) const override;

 protected:
  ~ColumnFields() = default;
};

}  // namespace maskfile
