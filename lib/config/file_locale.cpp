#include "config/file_locale.h"

#include "locales/locale.h"

namespace maskfile {
namespace {

bool has_binary_fields(const Plan& plan) {
  return plan.type->reads_own_bytes != nullptr && plan.type->reads_own_bytes(plan.file);
}

}  // namespace

std::shared_ptr<const Locale> apply_file_locale(const std::shared_ptr<const Locale>& locale, Plan& plan) {
  if (!locale) return nullptr;
  // Packed and zoned numbers are decoded with a point, whatever the country.
  if (plan.file.has_plain_numbers || has_binary_fields(plan)) return locale->without_decimal_mark();
  if (locale->word(LocaleList::kDecimalMark) == ",") plan.file.decimal_mark = ',';
  return locale;
}

bool assumes_utf8(const Plan& plan) {
  return plan.encoding.name.empty() && !has_binary_fields(plan);
}

}  // namespace maskfile
