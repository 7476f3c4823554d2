#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "copybook/copybook.h"
#include "formats/mainframe/code_page.h"
#include "formats/mainframe/record_shape.h"

namespace maskfile::init {

// An item and those that redefine it: descriptions of the same bytes.
using Alternatives = std::span<const copybook::Item>;

// A group's items, with each run of redefinitions together.
std::vector<Alternatives> areas_of(const copybook::Item& group);
size_t size_of(Alternatives area);
// Is it the usual first alternative, one text that only reserves the room?
bool only_reserves(const copybook::Item& item, Alternatives area);

// An item as the format reads it. A group is a text.
mainframe::Field field_of(const copybook::Item& item);
bool holds_value(const std::vector<copybook::ValueRange>& values, std::string_view value, bool is_number);

// Weighs the evidence that a record's bytes are what an item describes.
class FitJudge {
 public:
  // At or below this, they cannot be.
  static constexpr int kMisfit = -100'000;

  // `may_be_short`: lines lose their spaces at the end.
  FitJudge(const mainframe::CodePage& page, bool may_be_short) : page_(page), may_be_short_(may_be_short) {}

  // Of one alternative for the area.
  int judge(const copybook::Item& item, Alternatives area, std::string_view record) const;
  int judge_best(Alternatives area, std::string_view record) const;
  // The last item that was found not to fit.
  const copybook::Item* misfit() const { return misfit_; }

 private:
  int judge_item(const copybook::Item& item, size_t shift, std::string_view record, bool& varies) const;
  int judge_number(const copybook::Item& item, std::string_view bytes) const;
  int judge_text(const copybook::Item& item, size_t offset, std::string_view record) const;
  int judge_named_values(const copybook::Item& item, std::string_view bytes) const;

  const mainframe::CodePage& page_;
  bool may_be_short_;
  mutable Arena arena_;
  mutable const copybook::Item* misfit_ = nullptr;
};

// As much of it as the record has.
inline std::string_view bytes_at(std::string_view record, size_t offset, size_t size) {
  return record.substr(std::min(offset, record.size()), size);
}

}  // namespace maskfile::init
