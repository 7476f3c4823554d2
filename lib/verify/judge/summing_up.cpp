#include "verify/judge/summing_up.h"

#include <algorithm>
#include <tuple>

#include "base/doubts.h"

namespace maskfile::verify {
namespace {

FieldName name_in(const Table& table, const Plan& plan, LayoutId layout, const std::string& field) {
  const std::vector<LayoutSpec>& layouts = plan.file.layouts;
  return {table.name, layouts.size() > 1 && layout != kNoLayout ? layouts[layout].name : "", field};
}

FieldName name_of(const SearchState& state, const Source& source) {
  const Table& table = state.tables[source.table].table;
  return name_in(table, *table.masking, source.layout, source.name);
}

FieldName name_of(const SearchState& state, const Place& place) {
  const Table& table = state.tables[place.table].table;
  return name_in(table, *table.reading, place.layout, place.label);
}

std::vector<Line> lines_of(const SearchState& state, const Sightings& seen) {
  std::vector<Line> lines;
  for (const Location location : seen.first) {
    if (location != Sightings::kNowhere)
      lines.push_back({state.files[location >> kLineBits].name, location & ((Location{1} << kLineBits) - 1)});
  }
  return lines;
}

// A field may be named alone, or after its table or record type and a dot.
bool is_named(const std::string& given, const FieldName& name) {
  const auto is_within = [&](const std::string& owner) {
    return !owner.empty() && is_same_name(given, concat(owner, '.', name.field));
  };
  return is_same_name(given, name.field) || is_within(name.table) || is_within(name.layout);
}

Finding finding_for(const SearchState& state, const Verdict& verdict) {
  Finding find{.kind = verdict.kind, .count = verdict.seen.count, .lines = lines_of(state, verdict.seen)};
  if (verdict.source != kNoSource) find.from = name_of(state, state.sources[verdict.source]);
  find.identifiers = verdict.identifiers;
  const Place* place = verdict.place != kNoPlace ? &state.places[verdict.place] : nullptr;
  find.field = place != nullptr ? name_of(state, *place) : find.from;
  const Plan& plan =
      *state.tables[place != nullptr ? place->table : state.sources[verdict.source].table].table.masking;
  find.line_noun = plan.file.record_noun();
  if (verdict.is_chance) return find;

  const auto accepted = std::ranges::find_if(plan.accepted, [&](const AcceptedFind& entry) {
    return is_named(entry.field, find.field) &&
           (entry.from.empty() || (verdict.source != kNoSource && is_named(entry.from, find.from)));
  });
  find.is_accepted = accepted != plan.accepted.end();
  if (find.is_accepted) find.reason = accepted->description;
  find.fails = !find.is_accepted && (!find.is_doubt() || refuses_doubts(plan.file.version));
  return find;
}

void add_finds(const SearchState& state, const std::vector<Verdict>& verdicts, Findings& findings) {
  std::map<std::tuple<PlaceId, SourceId, Finding::Kind, std::string_view, bool>, Verdict> merged;
  for (const Verdict& verdict : verdicts) {
    const auto [entry, is_new] = merged.try_emplace(
        {verdict.place, verdict.source, verdict.kind, verdict.identifiers, verdict.is_chance}, verdict);
    if (!is_new) entry->second.seen.add(verdict.seen);
  }
  std::vector<Verdict> sorted;
  sorted.reserve(merged.size());
  for (const auto& [key, verdict] : merged) {
    // Identifiers that are all known as originals need no second mention.
    uint64_t originals = 0;
    for (auto other = merged.lower_bound({verdict.place, 0, {}, {}, false});
         verdict.kind == Finding::Kind::kIdentifiers && other->second.source != kNoSource; ++other) {
      if (!other->second.is_chance && other->second.seen.first[0] <= verdict.seen.first[0])
        originals += other->second.seen.count;
    }
    if (originals != verdict.seen.count) sorted.push_back(verdict);
  }
  std::ranges::stable_sort(sorted, {}, [&](const Verdict& verdict) {
    return std::pair(verdict.seen.first[0], verdict.place != kNoPlace ? state.places[verdict.place].first_seen
                                                                      : std::pair<Location, size_t>());
  });
  for (const Verdict& verdict : sorted)
    (verdict.is_chance ? findings.by_chance : findings.finds).push_back(finding_for(state, verdict));
}

void add_pairing(const SearchState& state, Findings& findings) {
  uint64_t with_results = 0;
  uint64_t with_same_results = 0;
  for (const FileState& file : state.files) {
    const PairingCounts& pairing = file.pairing;
    with_results += pairing.with_results;
    with_same_results += pairing.with_same_results;
    if (pairing.expected == pairing.found && pairing.unpaired.count == 0) continue;
    findings.mismatches.push_back({file.name, pairing.expected, pairing.found, pairing.unpaired.count,
                                   lines_of(state, pairing.unpaired),
                                   state.tables[file.table].table.masking->file.record_noun()});
  }
  // Not all of them, since a result that was cut to fit its field reads back as another.
  findings.key_is_confirmed = 2 * with_same_results > with_results;
}

FieldAccount account_of(const SearchState& state, const Source& source) {
  const Plan& plan = *state.tables[source.table].table.masking;
  const FieldRule& rule = plan.rules[source.target];
  const SourceCounts& counts = source.counts;
  return {name_of(state, source),
          plan.file.layouts[source.layout].name,
          source.fate,
          rule.label,
          rule.algorithm,
          source.fate == Fate::kDropped ? counts.values : counts.written,
          counts.unchanged};
}

// In the order of the masked file, and then those that it lacks.
void add_fields(const SearchState& state, Findings& findings) {
  using Order = std::tuple<size_t, LayoutId, std::pair<Location, size_t>>;
  std::vector<std::pair<Order, FieldAccount>> accounts;
  accounts.reserve(state.sources.size() + state.places.size());
  for (const Source& source : state.sources)
    accounts.emplace_back(Order{source.table, source.layout, {UINT64_MAX, source.target}},
                          account_of(state, source));
  for (PlaceId id = 0; id < state.places.size(); ++id) {
    const Place& place = state.places[id];
    const Order order{place.table, place.layout, place.first_seen};
    const uint64_t values = place.counts.values - place.counts.masked_values;
    if (place.target != kNoTarget) {
      auto& [first, account] = accounts[state.tables[place.table].first_source + place.target];
      first = std::min(first, order);
      if (account.fate == Fate::kKept) account.unchanged = account.values += values;
    } else if (values != 0 || (id >= state.tables.size() && place.counts.values == 0)) {
      const std::vector<LayoutSpec>& layouts = state.tables[place.table].table.reading->file.layouts;
      const std::string layout = place.layout != kNoLayout ? layouts[place.layout].name : "";
      accounts.emplace_back(
          order, FieldAccount{
                     .name = name_of(state, place), .layout = layout, .values = values, .unchanged = values});
    }
  }
  std::ranges::stable_sort(accounts, {}, &std::pair<Order, FieldAccount>::first);
  for (auto& [order, account] : accounts) findings.fields.push_back(std::move(account));
}

}  // namespace

Findings sum_up(const SearchState& state, const std::vector<Verdict>& verdicts) {
  Findings findings{.spilled_bytes = state.store.spilled_bytes()};
  for (const TableState& table : state.tables) {
    for (size_t id = 0; id < table.masked_records.size(); ++id) {
      if (table.table.reading->file.layouts[id].section == Section::kBody)
        findings.records += table.masked_records[id];
    }
  }
  add_finds(state, verdicts, findings);
  add_pairing(state, findings);
  add_fields(state, findings);
  return findings;
}

}  // namespace maskfile::verify
