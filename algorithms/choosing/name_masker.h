#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "algorithms/choosing/choice_list.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/choosing/sex_operand.h"
#include "api/algorithm.h"
#include "recognise/person_name.h"

namespace maskfile::algorithms {

// Masks a name part by part. Each part is chosen under the key of `first_name` or of `last_name`, whichever
// rule asks, so a whole name agrees with the columns that hold its parts.
class NameMasker final : public Cloneable<NameMasker> {
 public:
  NameMasker(Setup& setup, NameField field);

  void mask(const Batch& batch, Results& results) override;
  bool may_repeat() const override;

 private:
  // A part of the value at hand, and what it becomes.
  struct Chosen {
    NamePart part;
    const Block* digest;
    const ChoiceList* list;
    std::string_view result;
    size_t length;  // known only while shortening
  };
  struct Place {
    Context& context;
    CellId cell;
  };

  void gather(const Batch& batch);
  const ChoiceList& given_names_for(Sex sex, const Block& digest) const;
  std::string_view spell(const Chosen& chosen, size_t index, Place place);
  std::string_view other_initial(std::string_view initial, std::string_view name);
  void append(std::string_view value, Buffer& out) const;
  bool append_shorter(std::string_view value, Place place, Buffer& out);
  bool shorten(size_t room, Place place);

  size_t max_length_;
  std::shared_ptr<const Locale> given_locale_;
  // Without a locale both given lists are the one that has no sex.
  std::shared_ptr<const ChoiceList> female_names_, male_names_, surnames_;
  SexOperand sex_;
  NameReader reader_;
  KeyedChoice given_choice_;
  KeyedChoice surname_choice_;

  struct Division {
    size_t end;  // in parts_
    Sex sex;
  };
  std::vector<NamePart> parts_;
  std::vector<Division> divisions_;  // by value
  std::vector<std::string_view> given_texts_;
  std::vector<std::string_view> surname_texts_;
  std::vector<Chosen> chosen_;
  Arena arena_;
};

}  // namespace maskfile::algorithms
