#include "init/sets/column_values.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "algorithms/algorithms.h"
#include "base/text.h"
#include "config/load.h"
#include "formats/formats.h"

namespace maskfile::init {
namespace {

constexpr uint64_t kMostRowsStudied = 200'000;

// Sorts them, and leaves each once. True if each was there once.
bool sort_hashes(std::vector<uint64_t>& hashes) {
  std::ranges::sort(hashes);
  const size_t before = hashes.size();
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes.size() == before;
}

class ValueStudy final : public Observer {
 public:
  ValueStudy(SourceTable& table, const Plan& plan) : table_(table), plan_(plan) {
    table.values.clear();
    table.rows = 0;
    for (const FieldChoice& field : table.draft.fields) {
      if (places_.emplace(field.name, table.values.size()).second) table.values.push_back({field.name});
    }
  }

  bool see(const SeenRecord& record) override {
    if (record.fields.empty() || plan_.file.layouts[record.layout].section != Section::kBody) return true;
    table_.has_more_rows = table_.rows == kMostRowsStudied;
    if (table_.has_more_rows) return false;
    ++table_.rows;
    uint64_t& pair = pairs_.emplace_back();
    for (const SeenField& seen : record.fields) {
      const auto place = places_.find(seen.field.name);
      if (place == places_.end() || seen.field.value.empty()) continue;
      const uint64_t hash = add(table_.values[place->second], seen.field.value);
      if (quotes_masked_field(seen, record)) table_.values[place->second].quotes_masked_field = true;
      if (place->second < 2) pair += hash * (2 * place->second + 1);
    }
    return true;
  }

  void finish() {
    constexpr size_t kSampleSize = 4096;
    table_.first_pair_is_unique = sort_hashes(pairs_);
    for (ColumnValues& column : table_.values) {
      column.is_unique = sort_hashes(column.hashes) && column.count == table_.rows;
      if (!column.is_unique && column.hashes.size() > kSampleSize) column.hashes.resize(kSampleSize);
      column.hashes.shrink_to_fit();
    }
  }

 private:
  bool quotes_masked_field(const SeenField& seen, const SeenRecord& record) const {
    constexpr uint64_t kMostRowsCompared = 5000;
    constexpr size_t kShortestQuoted = 8;
    const std::string_view text = seen.field.value;
    const bool is_document = text.starts_with('{') || text.starts_with('[');
    if (table_.rows > kMostRowsCompared || seen.fate != SeenField::Fate::kKept || is_document) return false;
    return std::ranges::any_of(record.fields, [&](const SeenField& other) {
      const std::string_view value = other.field.value;
      return other.fate == SeenField::Fate::kMasked && value.size() >= kShortestQuoted &&
             value.size() < text.size() && is_letter(value.front()) && text.find(value) != text.npos;
    });
  }

  static uint64_t add(ColumnValues& column, std::string_view value) {
    ++column.count;
    const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; };
    const size_t length = std::ranges::count_if(value, starts_character);
    column.longest = std::max(column.longest, length);
    column.are_ascii = column.are_ascii && length == value.size();
    int64_t number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    column.are_integers = column.are_integers && error == std::errc() && end == value.data() + value.size();
    column.least = std::min(column.least, number);
    column.most = std::max(column.most, number);
    return column.hashes.emplace_back(std::hash<std::string_view>()(value));
  }

  SourceTable& table_;
  const Plan& plan_;
  std::map<std::string, size_t, std::less<>> places_;
  std::vector<uint64_t> pairs_;
};

}  // namespace

void study_values(SourceTable& table, const Limits& limits) {
  const Plan plan = compile_plan(to_text(table.draft.format), "the draft",
                                 {builtin_formats(), builtin_algorithms(), {}, Mode::kMask, true});
  ValueStudy study(table, plan);
  try {
    const std::unique_ptr<Input> input = (table.open_all ? table.open_all : table.open_first)();
    Job job{plan, *input, table.place, limits};
    job.limits.max_rejects = INT64_MAX;
    job.observer = &study;
    Tally tally;
    run_job(job, tally);
  } catch (const Error&) {
    table.has_more_rows = true;  // the trial of the whole set will report it
  }
  study.finish();
}

double share_found_in(const ColumnValues& column, const ColumnValues& unique) {
  const auto found = std::ranges::count_if(
      column.hashes, [&](uint64_t hash) { return std::ranges::binary_search(unique.hashes, hash); });
  return column.hashes.empty() ? 0 : static_cast<double>(found) / static_cast<double>(column.hashes.size());
}

}  // namespace maskfile::init
