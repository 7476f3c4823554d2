#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/algorithm.h"
#include "locales/plain_letters.h"
#include "values/date_reader.h"

namespace maskfile::algorithms {

// What the date algorithms share: the options `format` and `except`, and reading and rewriting a batch.
class DateColumn {
 public:
  // `own`, and then the shared ones.
  static std::vector<Option> options(std::vector<Option> own);

  explicit DateColumn(Setup& setup);

  // Settles the values that are no dates or are excepted, and returns the places of the others.
  std::span<const uint32_t> read(const Batch& batch, Results& results);
  const SpelledDate& date(size_t i) const { return dates_[i]; }
  // The day that another field or a literal names, in `format` or in a spelling that needs none.
  std::optional<Day> read_day(std::string_view text) const;
  // For keyed choices: each value that read() left as `yyyy-MM-dd`, however it was spelled.
  std::span<const std::string_view> iso_texts();

  // Makes `day`, in the spelling of value `i`, its result.
  void write(size_t i, Day day, Results& results, TimeOfDay time = TimeOfDay::kKept) const {
    const SpelledDate& model = dates_[i];
    if (model.starts_iso && model.text.size() == kIsoDateSize) {
      return format_iso_day(day, results.allocate(i, kIsoDateSize));
    }
    const size_t begin = results.bytes().size();
    write_date(day, model, results.bytes(), time);
    results.close(i, begin);
    if (plain_) fit_month_to_encoding(i, results);
    if (model.has(SpelledDate::Unit::kEpoch)) results.mark(i, kNumeric);
  }

 private:
  void fit_month_to_encoding(size_t i, Results& results) const;
  bool is_excepted(std::string_view value, const SpelledDate* date) const;

  DateReader reader_;
  DateReader plain_reader_;                    // with no pattern
  std::shared_ptr<const PlainLetters> plain_;  // null in English
  std::vector<std::string> except_texts_;      // both in order
  std::vector<Day> except_days_;

  std::vector<SpelledDate> dates_;
  std::vector<uint32_t> places_;
  std::vector<std::string_view> iso_texts_;
  Arena arena_;
  mutable Arena plain_arena_;
  const Batch* batch_ = nullptr;
  size_t batch_size_ = 0;
  size_t left_ = 0;  // of `places_`
};

}  // namespace maskfile::algorithms
