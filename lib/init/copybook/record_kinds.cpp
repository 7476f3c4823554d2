// REDEFINES has two uses. It gives one record several kinds, chosen by a code; or it gives a second view of
// one value, such as a date's parts. The copybook does not say which, so the records decide, one area after
// another: where a code divides them among the alternatives, each share becomes a kind and goes on to the
// next area alone. Otherwise one alternative gives the columns, and the others that fit are noted as sharing
// its bytes.
#include "init/copybook/record_kinds.h"

#include <algorithm>

#include "base/text.h"
#include "formats/mainframe/field_values.h"
#include "init/copybook/code_search.h"

namespace maskfile::init {
namespace {

using copybook::Item;

// What a walk through the alternatives chosen so far comes upon.
struct OpenAreas {
  Alternatives first;               // that has no choice yet; empty if all have
  bool has_fixed_place = true;      // of that area: it is in no table, and after none that varies
  std::vector<const Item*> fields;  // that have a fixed place, whatever is still to be chosen
  bool varies = false;

  void walk(const Item& group, const RecordKind& kind, bool is_in_table) {
    for (const Alternatives area : areas_of(group)) {
      const auto choice = kind.chosen.find(area.data());
      if (area.size() > 1 && choice == kind.chosen.end()) {
        if (first.empty()) {
          first = area;
          has_fixed_place = !is_in_table && !varies;
        }
        continue;
      }
      const Item* item = area.size() == 1 ? area.data() : choice->second;
      if (item == nullptr) continue;
      varies |= !item->depending_on.empty();
      if (item->picture && item->occurs == 0 && !is_in_table && !varies) fields.push_back(item);
      walk(*item, kind, is_in_table || item->occurs != 0);
    }
  }
};

class KindSearch {
 public:
  KindSearch(const Item& root, const mainframe::CodePage& page, const FitJudge& judge)
      : root_(root), page_(page), judge_(judge) {}

  void settle(RecordKind kind) {
    for (;;) {
      OpenAreas open;
      open.walk(root_, kind, false);
      if (open.first.empty()) return found.kinds.push_back(std::move(kind));
      const AreaFits fits = weigh(open, kind);
      constexpr size_t kMostKinds = 200;
      if (open.has_fixed_place && kinds_ < kMostKinds && divide(fits, open.fields, kind)) return;
      choose_for_all(fits, kind);
    }
  }

  RecordKinds found;

 private:
  AreaFits weigh(const OpenAreas& open, const RecordKind& kind) const {
    AreaFits fits{open.first, kind.records};
    for (const Item& item : open.first) {
      std::vector<int>& weights = fits.weights.emplace_back();
      weights.reserve(kind.records.size());
      for (const std::string_view record : kind.records)
        weights.push_back(open.has_fixed_place ? judge_.judge(item, open.first, record) : 0);
    }
    return fits;
  }

  static size_t first_described(Alternatives area) { return only_reserves(area[0], area) ? 1 : 0; }

  bool divide(const AreaFits& fits, const std::vector<const Item*>& fields, const RecordKind& kind) {
    const size_t first = first_described(fits.area);
    const bool is_lone = first + 1 == fits.area.size();
    if (is_lone && fits.fitting(first) == fits.records.size()) return false;
    const std::optional<CodeFinding> finding = find_type_code(fits, fields, page_);
    if (!finding || finding->groups.empty()) return false;
    // If the file has one kind only, a code is still worth testing: tomorrow's file may have another.
    const CodeGroup& one = finding->groups[0];
    if (finding->groups.size() == 1 && (is_lone || !finding->is_declared || one.item == nullptr ||
                                        !one.rivals.empty() || one.test.codes.size() > 2)) {
      return false;
    }
    kinds_ += finding->groups.size();
    for (const CodeGroup& group : finding->groups) settle(narrowed(kind, fits.area, group));
    for (const Item& item : fits.area.subspan(first)) {
      if (std::ranges::count(finding->groups, &item, &CodeGroup::item) == 0)
        warn(concat("no record was found to be a ", mention(item),
                    ", so it has no layout; one would stop the run"));
    }
    return true;
  }

  RecordKind narrowed(const RecordKind& kind, Alternatives area, const CodeGroup& group) {
    RecordKind narrow{kind.name, kind.tests, kind.chosen, kind.sharers, kind.guessed, group.records};
    narrow.name = group.item != nullptr ? group.item->name : "UNKNOWN";
    narrow.tests.push_back(group.test);
    narrow.chosen[area.data()] = group.item;
    if (!group.rivals.empty()) note_guess(*group.item, group.rivals, narrow);
    return narrow;
  }

  void choose_for_all(const AreaFits& fits, RecordKind& kind) {
    const auto total = [&fits](size_t i) {
      int64_t sum = 0;
      for (const int weight : fits.weights[i]) sum += weight;
      return sum;
    };
    // A damaged record is no reason to give up a description.
    const auto holds = [&fits](size_t i) { return 50 * fits.fitting(i) >= 49 * fits.records.size(); };
    const size_t first = first_described(fits.area);
    size_t best = first;
    for (size_t i = first; i < fits.area.size(); ++i) best = total(i) > total(best) ? i : best;
    if (!holds(best)) best = 0;
    const Item* const item = holds(best) ? &fits.area[best] : nullptr;
    kind.chosen[fits.area.data()] = item;
    if (item == nullptr) return;

    std::vector<const Item*> rivals;
    for (size_t i = first; i < fits.area.size(); ++i) {
      if (i != best && (fits.fitting(i) != 0 || fits.records.empty())) rivals.push_back(&fits.area[i]);
    }
    if (best != 0 && first != 0) kind.sharers.push_back(fits.area.data());
    if (!rivals.empty()) note_guess(*item, rivals, kind);
  }

  void note_guess(const Item& item, const std::vector<const Item*>& rivals, RecordKind& kind) {
    kind.guessed.insert(&item);
    kind.sharers.insert(kind.sharers.end(), rivals.begin(), rivals.end());
    warn(concat("could not work out which records are a ", mention(item), " and which a ",
                mention(*rivals[0]),
                "; the draft has the columns of the first, and masks what either would. If a code tells them "
                "apart, give each a layout"));
  }

  void warn(const std::string& warning) {
    if (std::ranges::count(found.warnings, warning) == 0) found.warnings.push_back(warning);
  }

  const Item& root_;
  const mainframe::CodePage& page_;
  const FitJudge& judge_;
  size_t kinds_ = 0;
};

}  // namespace

RecordKinds find_record_kinds(const Item& root, std::vector<std::string_view> records,
                              const mainframe::CodePage& page, const FitJudge& judge) {
  KindSearch search(root, page, judge);
  search.settle({.name = root.children[0].name, .records = std::move(records)});
  return std::move(search.found);
}

bool is_of_kind(const RecordKind& kind, std::string_view record, const mainframe::CodePage& page,
                Arena& arena) {
  return std::ranges::all_of(kind.tests, [&](const CodeTest& test) {
    const std::optional<std::string_view> code = mainframe::read_value(
        field_of(*test.item), bytes_at(record, test.item->offset, test.item->size), 0, page, arena);
    return code && std::ranges::count(test.codes, *code) != 0;
  });
}

std::vector<std::string_view> parts_of_name(std::string_view name) {
  std::vector<std::string_view> parts;
  while (!name.empty()) {
    parts.push_back(name.substr(0, name.find_first_of("-_")));
    name.remove_prefix(std::min(parts.back().size() + 1, name.size()));
  }
  return parts;
}

std::string mention(const Item& item) {
  return concat(item.name.empty() ? "FILLER" : item.name, " (line ", item.line, ')');
}

}  // namespace maskfile::init
