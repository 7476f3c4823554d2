// Each short field is tried as the type code: the records are grouped by its value, and each group is given
// the alternative that fits it best. The right field explains nearly all that can be explained; among those
// that do, the one that looks most like a code wins. A code is kept and is written into the draft, so a field
// qualifies only if its name says that it is one, or if it is tiny and its values repeat.
#include "init/copybook/code_search.h"

#include <algorithm>
#include <tuple>

#include "formats/mainframe/field_values.h"

namespace maskfile::init {
namespace {

using copybook::Item;

constexpr size_t kLongestTypeCode = 10;
constexpr size_t kMostTypeCodes = 100;
constexpr double kClearLead = 2;
constexpr double kNamesAgree = 40;

// 2 for a field that is plainly a record's type, 1 for one that may be.
int likeness_to_code(const Item& item) {
  const std::vector<std::string_view> parts = parts_of_name(item.name);
  const auto has = [&parts](std::initializer_list<std::string_view> words) {
    return std::ranges::find_first_of(parts, words) != parts.end();
  };
  const bool says_type =
      has({"TYPE", "TYP", "KIND", "RECTYPE", "RECTYP", "RECID", "LAYOUT", "FORMAT", "TAG"});
  const bool says_code = has({"CODE", "CD", "IND", "FLAG", "CLASS", "SW"});
  const bool says_record = has({"REC", "RECORD", "SEG", "SEGMENT"});
  if (says_record && (says_type || says_code || (has({"ID"}) && item.size <= 4))) return 2;
  const bool has_constant = !item.initial_value.empty() && !item.initial_value[0].first.empty();
  return (says_type ? 1 : 0) + (!item.named_values.empty() || has_constant || says_code ? 1 : 0);
}

// Does a part of `name` stand in this alternative's name and in no other's? CUST agrees with CUSTOMER.
bool names_alternative(std::string_view name, const Item& item, Alternatives area) {
  return std::ranges::any_of(parts_of_name(name), [&](std::string_view part) {
    const auto has_part = [part](const Item& other) {
      return std::ranges::any_of(parts_of_name(other.name), [part](std::string_view own) {
        return own == part ||
               (std::min(own.size(), part.size()) >= 3 && (own.starts_with(part) || part.starts_with(own)));
      });
    };
    return has_part(item) && std::ranges::count_if(area, has_part) == 1;
  });
}

const Item* field_starting_at(const Item& item, size_t offset) {
  if (item.occurs != 0 || offset < item.offset || offset >= item.offset + item.size) return nullptr;
  if (item.picture) return item.offset == offset && item.size <= kLongestTypeCode ? &item : nullptr;
  for (const Alternatives area : areas_of(item)) {
    if (const Item* found = area.size() == 1 ? field_starting_at(area[0], offset) : nullptr) return found;
  }
  return nullptr;
}

struct CodeTrial {
  CodeFinding finding;
  size_t explained = 0;  // records that fit the alternative of their group
  double weight = 0;
  int likeness = 0;
  size_t codes = 0;
};

class CodeSearch {
 public:
  CodeSearch(const AreaFits& fits, const mainframe::CodePage& page) : fits_(fits), page_(page) {}

  std::optional<CodeTrial> try_field(const Item& field, bool is_inside) {
    if (field.size > kLongestTypeCode) return std::nullopt;
    std::map<std::string_view, std::vector<size_t>> by_bytes;
    for (size_t i = 0; i < fits_.records.size(); ++i) {
      by_bytes[bytes_at(fits_.records[i], field.offset, field.size)].push_back(i);
      if (by_bytes.size() > kMostTypeCodes) return std::nullopt;
    }
    CodeTrial trial{.likeness = likeness_to_code(field), .codes = by_bytes.size()};
    const bool repeats = 2 * trial.codes <= fits_.records.size();
    if (trial.likeness == 0 && field.size > 1 && (field.size > 3 || !repeats)) return std::nullopt;
    trial.finding.is_declared = trial.likeness != 0;
    for (const auto& [bytes, members] : by_bytes) {
      if (!add_group(field, is_inside, members, trial)) return std::nullopt;
    }
    return trial;
  }

 private:
  std::optional<std::string> code_in(const Item& field, size_t record) {
    arena_.clear();
    const std::string_view bytes = bytes_at(fits_.records[record], field.offset, field.size);
    const std::optional<std::string_view> code =
        mainframe::read_value(field_of(field), bytes, 0, page_, arena_);
    return code ? std::optional(std::string(*code)) : std::nullopt;
  }

  struct Candidate {
    const Item* item;
    const Item* field;
    size_t fitting = 0;
    double weight = 0;  // for each record
  };

  std::optional<Candidate> weigh(size_t alternative, const Item* field, const std::vector<size_t>& members) {
    Candidate candidate{&fits_.area[alternative], field};
    for (const size_t record : members) {
      const int weight = fits_.weights[alternative][record];
      if (weight == FitJudge::kMisfit) continue;
      ++candidate.fitting;
      candidate.weight += weight;
    }
    const std::optional<std::string> code = field != nullptr ? code_in(*field, members[0]) : std::nullopt;
    if (!code || 10 * candidate.fitting < 7 * members.size()) return std::nullopt;
    candidate.weight /= static_cast<double>(members.size());
    for (const copybook::NamedValues& named : field->named_values) {
      if (holds_value(named.values, *code, field->number().has_value()) &&
          names_alternative(named.name, *candidate.item, fits_.area)) {
        candidate.weight += kNamesAgree;
        break;
      }
    }
    return candidate;
  }

  bool add_group(const Item& field, bool is_inside, const std::vector<size_t>& members, CodeTrial& trial) {
    std::vector<Candidate> candidates;
    for (size_t i = 0; i < fits_.area.size(); ++i) {
      const Item* own = is_inside ? field_starting_at(fits_.area[i], field.offset) : &field;
      if (const std::optional<Candidate> candidate = weigh(i, own, members)) candidates.push_back(*candidate);
    }
    if (candidates.size() > 1 && only_reserves(*candidates[0].item, fits_.area))
      candidates.erase(candidates.begin());
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::weight);
    if (candidates.empty() && is_inside) return false;
    const Candidate best = candidates.empty() ? Candidate{nullptr, &field} : candidates[0];
    std::vector<CodeGroup>& groups = trial.finding.groups;
    auto group = std::ranges::find(groups, best.item, &CodeGroup::item);
    if (group == groups.end()) group = groups.insert(group, {{best.field}, best.item});
    for (const Candidate& rival : candidates) {
      if (rival.item != best.item && rival.weight > best.weight - kClearLead &&
          std::ranges::count(group->rivals, rival.item) == 0) {
        group->rivals.push_back(rival.item);
      }
    }
    for (const size_t record : members) {
      const std::optional<std::string> code = code_in(*best.field, record);
      if (!code || group->test.codes.size() > std::min(kMostTypeCodes, trial.codes)) return false;
      group->test.codes.insert(*code);
      group->records.push_back(fits_.records[record]);
    }
    if (best.item != nullptr && !only_reserves(*best.item, fits_.area)) trial.explained += best.fitting;
    trial.weight += best.weight * static_cast<double>(members.size());
    return true;
  }

  const AreaFits& fits_;
  const mainframe::CodePage& page_;
  Arena arena_;
};

// Codes that the records lacked, but that a level 88 lists beside one that they had.
void add_declared_codes(CodeFinding& finding, Alternatives area) {
  for (CodeGroup& group : finding.groups) {
    const Item& field = *group.test.item;
    for (const copybook::NamedValues& named : field.named_values) {
      const auto is_among = [&](const CodeGroup& other) {
        return std::ranges::any_of(other.test.codes, [&](const std::string& code) {
          return holds_value(named.values, code, field.number().has_value());
        });
      };
      if (group.item == nullptr || !names_alternative(named.name, *group.item, area) || !is_among(group) ||
          std::ranges::count_if(finding.groups, is_among) != 1) {
        continue;
      }
      for (const copybook::ValueRange& range : named.values) {
        if (range.first == range.last && !field.number()) group.test.codes.insert(range.first);
      }
    }
  }
}

}  // namespace

size_t AreaFits::fitting(size_t alternative) const {
  return records.size() - std::ranges::count(weights[alternative], FitJudge::kMisfit);
}

std::optional<CodeFinding> find_type_code(const AreaFits& fits, const std::vector<const Item*>& outside,
                                          const mainframe::CodePage& page) {
  constexpr size_t kFarthestInside = 64;
  CodeSearch search(fits, page);
  std::vector<CodeTrial> trials;
  const auto add = [&](const Item* field, bool is_inside) {
    if (field == nullptr) return;
    if (std::optional<CodeTrial> trial = search.try_field(*field, is_inside))
      trials.push_back(std::move(*trial));
  };
  for (const Item* field : outside) add(field, false);
  for (size_t offset = 0; offset < kFarthestInside; ++offset) {
    for (const Item& item : fits.area) add(field_starting_at(item, item.offset + offset), true);
  }
  if (trials.empty()) return std::nullopt;

  const size_t most = std::ranges::max_element(trials, {}, &CodeTrial::explained)->explained;
  std::erase_if(trials, [most](const CodeTrial& trial) { return trial.explained < most; });
  const double heaviest = std::ranges::max_element(trials, {}, &CodeTrial::weight)->weight;
  const double enough = heaviest - 0.02 * std::abs(heaviest);
  CodeTrial& best = *std::ranges::max_element(trials, {}, [enough](const CodeTrial& trial) {
    return std::tuple(trial.weight >= enough, trial.finding.groups.size() > 1, trial.likeness,
                      SIZE_MAX - trial.codes);
  });
  add_declared_codes(best.finding, fits.area);
  return std::move(best.finding);
}

}  // namespace maskfile::init
