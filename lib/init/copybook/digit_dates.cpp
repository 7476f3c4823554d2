#include "init/copybook/digit_dates.h"

#include <algorithm>
#include <bit>

#include "base/text.h"
#include "init/choose/proposal.h"
#include "init/copybook/record_kinds.h"
#include "values/date_pattern.h"

namespace maskfile::init {
namespace {

struct DigitForm {
  std::vector<std::string> patterns;
  size_t shortest;  // a packed or binary number shows no zeros in front
  size_t longest;
};

const std::vector<DigitForm>& digit_forms() {
  static const std::vector<DigitForm> forms = {{{"yyyyMMdd"}, 8, 8},
                                               {{"MMddyyyy"}, 7, 8},
                                               {{"ddMMyyyy"}, 7, 8},
                                               {{"yyMMdd"}, 3, 6},
                                               {{"'1'yyMMdd", "'0'yyMMdd", "yyMMdd"}, 6, 7},
                                               {{"yyyyDDD"}, 7, 7},
                                               {{"yyDDD"}, 1, 5}};
  return forms;
}

bool has_form(std::string_view value, const DigitForm& form) {
  if (value.size() < form.shortest || value.size() > form.longest) return false;
  const std::string padded = concat(std::string(form.longest - value.size(), '0'), value);
  return std::ranges::any_of(form.patterns, [&padded](const std::string& pattern) {
    const size_t year = pattern.find("yyyy");
    SpelledDate date;
    return (year == pattern.npos || padded.compare(year, 2, "19") == 0 ||
            padded.compare(year, 2, "20") == 0) &&
           DatePattern(pattern).read(padded, date, nullptr);
  });
}

bool is_named_like_date(std::string_view name) {
  constexpr std::string_view kWords[] = {"DATE", "DT", "DTE", "DOB", "JUL", "JULIAN"};
  const std::vector<std::string_view> parts = parts_of_name(name);
  return std::ranges::find_first_of(parts, kWords) != parts.end();
}

}  // namespace

void DigitDates::add(std::string_view value) {
  has_values_ = true;
  const std::vector<DigitForm>& forms = digit_forms();
  forms_ &= (1U << forms.size()) - 1;
  for (size_t i = 0; i < forms.size(); ++i) {
    if ((forms_ >> i & 1) != 0 && !has_form(value, forms[i])) forms_ &= ~(1U << i);
  }
}

void DigitDates::correct(FieldChoice& choice) const {
  if (!has_values_ || forms_ == 0 || !choice.rule) return;
  const Json* format = choice.rule->find("format");
  const bool is_date_rule = choice.algorithm.starts_with("date_");
  if (is_date_rule ? format == nullptr || !format->text.starts_with("epoch")
                   : !is_named_like_date(choice.name) && choice.kind != FieldKind::kBirthDate) {
    return;
  }
  Proposal shift{"date_shift", "the name suggests dates, and the digits can be read as such"};
  shift.with("format", text_or_list(digit_forms()[std::countr_zero(forms_)].patterns));
  if (const Json* by = is_date_rule ? choice.rule->find("by") : nullptr) shift.with("by", *by);
  shift.on_invalid = Json::string("fpe");
  choice.rule = shift.rule();
  choice.algorithm = shift.algorithm;
  choice.reason = shift.reason;
}

}  // namespace maskfile::init
