#include "algorithms/lists/builtin_lists.h"

namespace maskfile::algorithms::lists {

const std::string_view first_names = embedded_text(files(), "first_names.txt");
const std::string_view last_names = embedded_text(files(), "last_names.txt");
const std::string_view street_names = embedded_text(files(), "street_names.txt");
const std::string_view street_types = embedded_text(files(), "street_types.txt");
const std::string_view cities = embedded_text(files(), "cities.txt");
const std::string_view company_names = embedded_text(files(), "company_names.txt");
const std::string_view company_trades = embedded_text(files(), "company_trades.txt");

}  // namespace maskfile::algorithms::lists
