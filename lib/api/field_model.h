#pragma once

#include <string>
#include <string_view>

#include "api/file_spec.h"
#include "json/mistakes.h"

namespace maskfile {

enum class Overlap { kNo, kUnknown, kYes };

// What a field is in one type of file: a column, say, or a path. The loader asks these questions before any
// data is read, so that nothing outside formats/ needs to know one kind of field from another.
class FieldModel {
 public:
  // A field as `mask`, `keep`, `drop` and `totals` spell it: a name, `$3`, `$7..` or `$0`. Throws an Error
  // for one that cannot be.
  virtual FieldRef parse(std::string_view spelling, std::string where) const;
  // The same as a condition spells it, where a name may stand in double quotes.
  virtual FieldRef parse_in_condition(std::string_view spelling, std::string where) const {
    return parse(spelling, std::move(where));
  }
  // An option such as `by` in the syntax of conditions, if it may also be spelled as in `mask`.
  virtual std::string as_operand(std::string_view text) const { return std::string(text); }

  // May one spelling stand in two of `mask`, `keep` and `drop`, with an order of precedence to decide?
  virtual bool may_list_twice() const = 0;
  // Does the format file itself say that the layout has the field?
  virtual bool is_declared(const LayoutSpec& layout, const FieldRef& field) const = 0;
  // Will only the top of the file tell whether the layout has it?
  virtual bool is_named_by_file(const LayoutSpec& /*layout*/, const FieldRef& /*field*/) const {
    return false;
  }
  // Do the two share bytes, as far as the format file alone can tell?
  virtual Overlap overlap(const LayoutSpec& layout, const FieldRef& field, const Target& target) const = 0;
  // What to check when no record had a field that should be masked or dropped.
  virtual std::string_view advice_on_absent_field() const = 0;

  // Of a field that can hold only numbers, as a packed one does: how many digits it has. Otherwise 0.
  virtual size_t digits_of_number(const LayoutSpec& /*layout*/, const FieldRef& /*field*/) const { return 0; }

  // The rest is for reading a masked file.

  // Does the value at `other` decide which values `field` leads to, as it does for a selector?
  virtual bool is_selected_by(const FieldRef& /*field*/, const FieldRef& /*other*/) const { return false; }
  // Could `field` lead to another value once `dropped` is gone, in a way that remove_drops() cannot mend?
  virtual bool is_displaced_by(const FieldRef& /*field*/, const FieldRef& /*dropped*/) const { return false; }
  // How many characters of a record are sure to precede the field.
  virtual size_t characters_before(const LayoutSpec& /*layout*/, const FieldRef& /*field*/) const {
    return 0;
  }
  // Turns the spec of an input into that of its output, which lacks the dropped fields.
  virtual void remove_drops(FileSpec& spec, Mistakes& mistakes) const = 0;

 protected:
  ~FieldModel() = default;

  // Takes the drops out of the layouts' targets, and returns them by layout.
  static std::vector<std::vector<TargetId>> take_drops(FileSpec& spec);
};

}  // namespace maskfile
