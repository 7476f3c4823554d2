#include "init/choose/addresses.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "init/choose/one_person.h"
#include "init/values/known_words.h"
#include "locales/locale.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

using enum FieldKind;
using Address = std::map<FieldKind, FieldDraft*>;

constexpr std::pair<FieldKind, std::string_view> kParts[] = {{kCity, "city"},
                                                             {kCounty, "county"},
                                                             {kPostcode, "postcode"},
                                                             {kLatitude, "latitude"},
                                                             {kLongitude, "longitude"}};

double share_of(const FieldDraft* field, const auto& holds) {
  if (field == nullptr || field->profile().examples().empty()) return 0;
  const auto& examples = field->profile().examples();
  return static_cast<double>(std::ranges::count_if(examples, holds, &Profile::Example::text)) /
         static_cast<double>(examples.size());
}

FieldDraft* part_of(const Address& address, FieldKind kind) {
  const auto found = address.find(kind);
  return found == address.end() ? nullptr : found->second;
}

bool is_region_of(const Locale& locale, const std::string& text) {
  const std::string plain = plain_spelling(text);
  std::string_view last;
  return std::ranges::any_of(locale.places(), [&](const Place& place) {
    return std::exchange(last, place.region) != place.region &&
           (equal_ignoring_case(place.region_code, text) || plain_spelling(place.region) == plain);
  });
}

// A file's people may live anywhere, whatever their names. Its places must be the locale's own.
bool lies_in(const Address& address, const Locale& locale, double in_regions) {
  const auto& locales = builtin_locales();
  const uint32_t bit =
      1U << (std::ranges::find(locales, &locale, [](const auto& each) { return each.get(); }) -
             locales.begin());
  const auto towns = [](const std::string& text) {
    return listings_of(plain_spelling(text)).town & ~Listings::kElsewhere;
  };
  const double own =
      share_of(part_of(address, kCity), [&](const std::string& text) { return (towns(text) & bit) != 0; });
  const double foreign = share_of(part_of(address, kCity), [&](const std::string& text) {
    return towns(text) != 0 && (towns(text) & bit) == 0;
  });
  const std::string_view usual = locale.places()[0].postcode;
  const FieldDraft* postcode = part_of(address, kPostcode);
  const double alike = share_of(postcode, [&](const std::string& text) {
    const auto digits = std::ranges::count_if(text, is_digit);
    return is_digit(text[0]) == is_digit(usual[0]) &&
           (!is_digit(usual[0]) || digits == std::ranges::count_if(usual, is_digit) || digits == 9);
  });
  return (postcode == nullptr || alike >= 0.7) && (in_regions >= 0.9 || (own >= 0.1 && own > 4 * foreign));
}

void take_from_place(FieldDraft& field, std::string_view part, const std::string& by,
                     const std::string& scope) {
  Proposal proposal = Proposal{"address", field.proposal.reason}
                          .with("part", part)
                          .with("by", by)
                          .unsure(field.proposal.is_unsure);
  if (!scope.empty()) proposal.with("scope", scope);
  Proposal alone = field.proposal;
  if (!alone.takes_all()) alone.on_invalid = Json::string("redact");
  proposal.on_invalid = alone.nested_rule();
  proposal.if_invalid = {std::move(field.proposal)};
  field.proposal = std::move(proposal);
}

void make_agree(const Address& address, const std::string& scope, const std::vector<FieldDraft>& fields,
                const TableFacts& table, const Locale& locale) {
  std::vector<std::pair<FieldDraft*, std::string_view>> parts;
  for (const auto& [kind, part] : kParts) {
    FieldDraft* field = part_of(address, kind);
    if (field != nullptr && field->is_masked() && field->profile().values != 0 &&
        !field->surveyed->is_json_number)
      parts.emplace_back(field, part);
  }
  const FieldDraft* region = part_of(address, kRegion);
  const double in_regions =
      share_of(region, [&](const std::string& text) { return is_region_of(locale, text); });
  if (parts.empty() || parts.size() + (in_regions >= 0.9) < 2 || !lies_in(address, locale, in_regions))
    return;
  // Without a key, those who share a street or a town still share a place.
  const FieldDraft* by = person_key_for(*parts[0].first, fields, table);
  const FieldDraft* street = part_of(address, kStreet);
  if (by == nullptr)
    by = street != nullptr && street->profile().values >= parts[0].first->profile().values ? street
                                                                                           : parts[0].first;
  for (const auto& [field, part] : parts) {
    take_from_place(*field, part, operand_for(by->name, table.has_paths), scope);
    if (in_regions >= 0.9) field->proposal.with("within", operand_for(region->name, table.has_paths));
  }
}

}  // namespace

void make_addresses_agree(std::vector<FieldDraft>& fields, const TableFacts& table) {
  const std::shared_ptr<const Locale> locale = find_builtin_locale(table.locale);
  if (!locale) return;
  std::map<std::string, Address> by_owner;
  for (FieldDraft& field : fields) {
    if (!field.is_single()) continue;
    const bool is_part =
        field.kind == kRegion || field.kind == kStreet ||
        std::ranges::find(kParts, field.kind, &std::pair<FieldKind, std::string_view>::first) !=
            std::end(kParts);
    if (field.kind == kStreet && field.profile().mostly(Look::kWholeAddress) &&
        field.proposal.algorithm == "street") {
      take_from_place(field, "full", operand_for(field.name, table.has_paths), "");
    } else if (is_part) {
      by_owner[field.clues.owner].try_emplace(field.kind, &field);
    }
  }
  bool is_first = true;
  for (const auto& [owner, address] : by_owner) {
    if (address.size() < 2) continue;
    // A second address of the same person must not come out as the first, unless it is that one's earlier
    // state.
    make_agree(address, is_first || table.has_paths ? "" : owner, fields, table, *locale);
    is_first = false;
  }
}

}  // namespace maskfile::init
