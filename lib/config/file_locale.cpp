#include "config/file_locale.h"

#include "rules/locale_folder.h"

namespace maskfile {

std::shared_ptr<const Locale> read_file_locale(const Json* name, const std::string& folder, Plan& plan,
                                               Mistakes& mistakes) {
  if (name == nullptr) return nullptr;
  try {
    std::shared_ptr<const Locale> locale = open_locale(name->text, folder, &plan.sources);
    // Packed and zoned numbers are decoded with a point, whatever the country.
    const bool decodes_numbers =
        plan.type->reads_own_bytes != nullptr && plan.type->reads_own_bytes(plan.file);
    if (plan.file.has_plain_numbers || decodes_numbers) return locale->without_decimal_mark();
    if (locale->decimal_mark() == ',') plan.file.decimal_mark = ',';
    return locale;
  } catch (const Error& error) {
    mistakes.add(*name, error.what());
    return nullptr;
  }
}

}  // namespace maskfile
