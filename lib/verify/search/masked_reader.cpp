// A masked record pairs with the next summary if its kept values hash alike. Which of its values are the kept
// ones is known in two ways. The summary gives the positions of the masked ones, which holds even where
// masking has changed what a `when` or a selector reads. If the record has another number of values, the
// format decides.
#include "verify/search/masked_reader.h"

#include <algorithm>

#include "base/utf8.h"
#include "verify/search/local_places.h"
#include "verify/search/original_reader.h"
#include "verify/search/record_originals.h"
#include "verify/search/text_search.h"

namespace maskfile::verify {
namespace {

class MaskedReader final : public ChunkObserver {
 public:
  MaskedReader(SearchState& state, FileState& file)
      : state_(state),
        file_(file),
        table_(state.tables[file.table]),
        spec_(table_.table.reading->file),
        sources_(std::span(state.sources).subspan(table_.first_source, table_.table.masking->rules.size())),
        writers_(state.borrow_writers()),
        places_(state, file.table),
        search_(state.index, writers_.candidates),
        counts_(sources_.size()),
        records_(table_.masked_records.size()) {}

  ~MaskedReader() override {
    state_.return_writers(writers_);
    const std::lock_guard lock(state_.mutex);
    for (size_t id = 0; id < counts_.size(); ++id) sources_[id].counts.add(counts_[id]);
    for (size_t id = 0; id < records_.size(); ++id) table_.masked_records[id] += records_[id];
    file_.pairing.unpaired.add(pairing_.unpaired);
    file_.pairing.with_results += pairing_.with_results;
    file_.pairing.with_same_results += pairing_.with_same_results;
  }

  void before_turn(const ObservedChunk& observed) override {
    places_.start_chunk();
    arena_.clear();
    values_.clear();
    rows_.clear();
    for (RecordId id = 0; id < observed.chunk.records.size(); ++id) {
      const Record& record = observed.chunk.records[id];
      const Location location = file_.start + observed.first_line + record.line;
      const std::string_view text = observed.chunk.text(record);
      if (record.state == RecordState::kLive) {
        fields_.clear();
        observed.reader.list(id, fields_);
        ++records_[record.layout];
        fields_.empty() ? list_text(text, record.layout, Place::kWholeLine, location)
                        : list_fields(record.layout, location);
      } else if (!spec_.comment.empty() && text.starts_with(spec_.comment)) {
        list_text(text, kNoLayout, kCommentField, location);
      }
    }
  }

  void in_turn(const ObservedChunk& /*observed*/) override {
    places_.register_new();
    summaries_.clear();
    RecordStream& stream = *file_.records;
    for (Row& row : rows_) {
      if (!row.is_record) continue;
      ++file_.pairing.found;
      while (row.summary == kNoSummary && !stream.at_end()) {
        const SummaryView next = stream.take();
        if (next.summary().may_be_missing != 0 && !pair(row, next)) continue;
        ++file_.pairing.expected;
        row.summary = summaries_.size();
        summaries_.append(next.bytes());
      }
    }
  }

  void after_turn(const ObservedChunk& /*observed*/) override {
    for (const Row& row : rows_) search_row(row);
  }

 private:
  static constexpr size_t kNoSummary = SIZE_MAX;
  // What a value is, if it has no original in own_.
  static constexpr uint32_t kKept = UINT32_MAX;
  static constexpr uint32_t kMasked = UINT32_MAX - 1;

  struct Value {
    std::string_view text;
    uint32_t place;  // in places_
    uint32_t original;
  };
  struct Row {
    Location location;
    size_t first_value;
    size_t end_value;
    bool is_record = true;
    size_t summary = kNoSummary;  // where it starts in summaries_
  };

  std::span<Value> values_of(const Row& row) {
    return std::span(values_).subspan(row.first_value, row.end_value - row.first_value);
  }

  void list_text(std::string_view text, LayoutId layout, std::string_view label, Location location) {
    const std::string_view decoded = utf8::is_valid(text) ? text : utf8::from_windows1252(text, arena_);
    values_.push_back({decoded, places_.number_of(layout, {label, label}, 0, location), kKept});
    rows_.push_back({location, values_.size() - 1, values_.size(), false});
  }

  void list_fields(LayoutId layout, Location location) {
    const size_t first = values_.size();
    std::optional<uint64_t> group;
    for (size_t i = 0; i < fields_.size(); ++i) {
      const ListedField& field = fields_[i];
      const uint32_t place = places_.number_of(layout, field, i, location);
      if (const uint32_t quasi = places_[place].quasi; quasi != LocalPlaces::kNotQuasi)
        group = group.value_or(0) + (field.value.empty() ? 0 : hash_bytes(field.value, quasi));
      if (!is_blank_value(field.value)) values_.push_back({field.value, place, kKept});
    }
    if (group && spec_.layouts[layout].section == Section::kBody)
      writers_.group_members.add({mix(*group, file_.table)});
    // A record that masking leaves with no value may read back as a blank line, so none such is paired.
    if (values_.size() != first) rows_.push_back({location, first, values_.size()});
  }

  // Loads own_, and tells each value what it is.
  bool pair(const Row& row, const SummaryView& view) {
    const RecordSummary& summary = view.summary();
    own_.resize(summary.originals);
    for (size_t i = 0; i < own_.size(); ++i) own_[i] = view.original(i);
    const std::span<Value> values = values_of(row);
    if (values.size() == summary.values) {
      for (Value& value : values) value.original = kKept;
      for (uint32_t i = 0; i < own_.size(); ++i) {
        if ((own_[i].original.flags & Original::kMaskedValue) != 0) values[own_[i].position].original = i;
      }
      if (kept_hash_of(values) == summary.kept_hash) return true;
    }
    sort_by_format(values);
    return kept_hash_of(values) == summary.kept_hash;
  }

  void sort_by_format(std::span<Value> values) {
    auto next = own_.begin();
    for (Value& value : values) {
      const TargetId target = places_[value.place].place.target;
      value.original = target == kNoTarget || sources_[target].fate == Fate::kKept ? kKept : kMasked;
      if (value.original == kKept) continue;
      const auto found = std::find_if(next, own_.end(), [&](const OwnOriginal& own) {
        return (own.original.flags & Original::kMaskedValue) != 0 &&
               own.original.source == table_.first_source + target;
      });
      if (found == own_.end()) continue;
      value.original = found - own_.begin();
      next = found + 1;
    }
  }

  static uint32_t kept_hash_of(std::span<const Value> values) {
    uint64_t hash = 0;
    for (const Value& value : values) {
      if (value.original == kKept) hash = hash_bytes(value.text, hash);
    }
    return static_cast<uint32_t>(hash);
  }

  void search_row(const Row& row) {
    own_.clear();
    uint32_t expected_results = 0;
    if (row.summary != kNoSummary) {
      const SummaryView view(summaries_.data() + row.summary);
      expected_results = view.summary().results_hash;
      if (!pair(row, view)) pairing_.unpaired.add(row.location);
    } else if (row.is_record) {
      sort_by_format(values_of(row));
    }

    search_.start_record(row.location, own_);
    std::optional<uint32_t> results;
    for (const Value& value : values_of(row)) {
      LocalPlaces::Entry& entry = places_[value.place];
      ++entry.place.counts.values;
      entry.place.counts.masked_values += value.original != kKept ? 1 : 0;
      if (value.original == kKept) {
        search_.search_kept(value.text, entry.id, entry.place);
      } else if (value.original != kMasked) {
        const Original original = own_[value.original].original;
        if (state_.sources[original.source].fate == Fate::kTotal) continue;
        results = results.value_or(0) + compare(value.text, original, row.location);
        if ((original.flags & Original::kHoldsOthers) != 0)
          search_.search_masked(value.text, entry.id, entry.place);
      } else {
        search_unexpected(value.text, entry, row.location);
      }
    }
    pairing_.with_results += results ? 1 : 0;
    pairing_.with_same_results += results == expected_results ? 1 : 0;
  }

  // Returns the value's part of RecordSummary::results_hash.
  uint32_t compare(std::string_view text, const Original& original, Location location) {
    const TargetId target = original.source - table_.first_source;
    SourceCounts& counts = counts_[target];
    words_.assign(text);
    const uint64_t hash = hash_of_value(words_);
    const bool is_unchanged = hash == original.hash;
    const bool should_stay = (original.flags & Original::kStays) != 0;
    ++counts.written;
    counts.unchanged += is_unchanged ? 1 : 0;
    if ((original.flags & Original::kResultUnknown) != 0) {
      ++counts.without_result;
      if (is_unchanged) counts.unchanged_without_result.add(location);
      return 0;
    }
    if (is_unchanged && !should_stay) {
      counts.unexpected.add(location);
      counts.unexpected_values.add(hash);
    } else if (!is_unchanged) {
      counts.changed_unexpectedly += should_stay ? 1 : 0;
      counts.results.add(hash);
    }
    if ((original.flags & Original::kKeptInvalid) != 0 && (is_unchanged || !should_stay))
      counts.kept_invalid.add(location);
    return static_cast<uint32_t>(mix(hash, target));
  }

  // Masking left this field empty, or the record has no partner.
  void search_unexpected(std::string_view text, LocalPlaces::Entry& entry, Location location) {
    const TargetId target = entry.place.target;
    words_.assign(text);
    const uint64_t hash = hash_of(words_.phrase(0, std::min(words_.size(), kMostWords)));
    const bool is_original = std::ranges::any_of(
        own_.begin(), own_.begin() + std::min<size_t>(own_.size(), 1024), [&](const OwnOriginal& own) {
          return own.original.hash == hash && own.original.source == table_.first_source + target;
        });
    ++counts_[target].written;
    if (!is_original) return;
    ++counts_[target].unchanged;
    counts_[target].unexpected.add(location);
    counts_[target].unexpected_values.add(hash);
  }

  SearchState& state_;
  FileState& file_;
  TableState& table_;
  const FileSpec& spec_;
  const std::span<Source> sources_;  // by target
  SearchState::Writers& writers_;
  LocalPlaces places_;
  TextSearch search_;
  std::vector<SourceCounts> counts_;
  std::vector<uint64_t> records_;
  PairingCounts pairing_;

  // Of the chunk.
  Arena arena_;
  std::vector<Value> values_;
  std::vector<Row> rows_;
  Buffer summaries_;

  // Of the record.
  std::vector<ListedField> fields_;
  std::vector<OwnOriginal> own_;
  SplitText words_;
};

}  // namespace

std::unique_ptr<ChunkObserver> make_masked_reader(SearchState& state, FileState& file) {
  return std::make_unique<MaskedReader>(state, file);
}

}  // namespace maskfile::verify
