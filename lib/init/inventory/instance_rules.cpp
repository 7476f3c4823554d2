#include "init/inventory/instance_rules.h"

#include <algorithm>

#include "base/text.h"
#include "json/document.h"
#include "values/date_pattern.h"

namespace maskfile::init {
namespace {

const Json* find_instance(std::string_view name) {
  static const Json instances = [] {
    Mistakes mistakes;
    return parse_document(embedded_text(inventory_data(), "instances.json"), mistakes).value();
  }();
  constexpr std::string_view kVendorPrefix = "dlpx-core:";
  if (equal_ignoring_case(name.substr(0, kVendorPrefix.size()), kVendorPrefix))
    name.remove_prefix(kVendorPrefix.size());
  const auto is_it = [wanted = squeezed(name)](const Json& known) { return squeezed(known.text) == wanted; };
  for (const Json& instance : instances.items) {
    if (std::ranges::any_of(instance.find("names")->items, is_it)) return &instance;
  }
  return nullptr;
}

FieldChoice with_rule(const std::string& name, const std::string& algorithm, const std::string& reason) {
  FieldChoice choice{.name = name, .rule = Json::object(), .algorithm = algorithm, .reason = reason};
  choice.rule->add("algorithm", Json::string(algorithm));
  choice.rule->add("description", Json::string(reason));
  return choice;
}

FieldChoice unmapped(const InventoryField& field, const std::string& why) {
  FieldChoice choice = redacted(field.name, concat("not mapped: ", why));
  choice.is_unsure = true;
  return choice;
}

}  // namespace

FieldChoice redacted(const std::string& name, const std::string& reason) {
  return with_rule(name, "redact", reason);
}

FieldChoice choose_for_row(const InventoryField& field, size_t width) {
  if (!field.is_masked) return {.name = field.name, .reason = "the inventory does not mask it"};
  if (!field.doubt.empty()) return unmapped(field, field.doubt);
  if (field.algorithm.empty()) return unmapped(field, "it is to be masked, but has no algorithm");
  const Json* instance = find_instance(field.algorithm);
  if (instance == nullptr)
    return unmapped(field, concat("the algorithm ", in_quotes(field.algorithm), " is not known"));
  if (const Json* refusal = instance->find("refusal")) return unmapped(field, refusal->text);

  const Json* algorithm = width != 0 ? instance->find("in_fixed_width") : nullptr;
  if (algorithm == nullptr) algorithm = instance->find("rule");
  FieldChoice choice =
      with_rule(field.name, algorithm->text,
                concat("Delphix: ", field.algorithm, field.notes.empty() ? "" : "; ", field.notes));
  if (instance->find("takes_date_format") != nullptr && !field.date_format.empty()) {
    try {
      const DatePattern checked(field.date_format);
    } catch (const Error& error) {
      return unmapped(field, concat("its Date Format cannot be used: ", error.what()));
    }
    choice.rule->add("format", Json::string(field.date_format));
  }
  const Json* fallback = instance->find("if_invalid");
  choice.rule->add("on_invalid", Json::string(fallback != nullptr ? fallback->text : "redact"));
  return choice;
}

}  // namespace maskfile::init
