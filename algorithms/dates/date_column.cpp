#include "algorithms/dates/date_column.h"

#include <algorithm>

#include "algorithms/choosing/choice_list.h"
#include "algorithms/dates/local_calendar.h"

namespace maskfile::algorithms {

std::vector<Option> DateColumn::options(std::vector<Option> own) {
  own.push_back({"format", OptionType::kTexts,
                 "A pattern such as `dd/MM/yyyy HH:mm`, a count since 1970 (`epoch_days`, `epoch_seconds`, "
                 "`epoch_millis` or `epoch_micros`), or a list to try in order. Without it, spellings that "
                 "can mean only one thing are read"});
  own.push_back(
      {"except", OptionType::kTexts,
       "Values left alone. A date with no time, such as `9999-12-31`, covers that day in any spelling"});
  return own;
}

DateColumn::DateColumn(Setup& setup) : except_texts_(setup.texts("except")) {
  if (const auto words = setup.locale() ? calendar_words_of(*setup.locale()) : nullptr) {
    reader_.set_words(words);
    plain_reader_.set_words(words);
    plain_ = std::make_shared<const PlainLetters>(*setup.locale());
  }
  const std::vector<std::string> patterns = setup.texts("format");
  if (setup.has("format") && patterns.empty())
    setup.fail("format", "this list is empty; add a pattern or remove it");
  try {
    for (const std::string& pattern : patterns) reader_.add_pattern(pattern);
  } catch (const Error& error) {
    setup.fail("format", error.what());
  }
  for (const std::string& text : except_texts_) {
    SpelledDate date;
    const bool is_date = reader_.read(text, date) == nullptr || read_iso_date(text, date);
    if (is_date && date.names_a_day() && !date.has(SpelledDate::Unit::kHour))
      except_days_.push_back(date.day);
  }
  std::ranges::sort(except_texts_);
  std::ranges::sort(except_days_);
}

void DateColumn::fit_month_to_encoding(size_t i, Results& results) const {
  plain_arena_.clear();
  const std::string_view date =
      fit_to_encoding(results.text(i), *plain_, batch_->context, batch_->cells[i], plain_arena_);
  if (date.data() != results.text(i).data()) results.set(i, date);
}

bool DateColumn::is_excepted(std::string_view value, const SpelledDate* date) const {
  return std::binary_search(except_texts_.begin(), except_texts_.end(), value) ||
         (date != nullptr && date->names_a_day() && std::ranges::binary_search(except_days_, date->day));
}

std::span<const uint32_t> DateColumn::read(const Batch& batch, Results& results) {
  batch_ = &batch;
  batch_size_ = batch.size();
  if (dates_.size() < batch_size_) {
    dates_.resize(batch_size_);
    places_.resize(batch_size_);
  }
  size_t count = 0;
  for (uint32_t i = 0; i < batch.size(); ++i) {
    const std::string_view value = batch.values[i];
    const Fault* fault = reader_.read(value, dates_[i]);
    if (!except_texts_.empty() && is_excepted(value, fault == nullptr ? &dates_[i] : nullptr)) {
      results.set(i, value);
    } else if (fault != nullptr) {
      results.reject(i, *fault);
    } else {
      places_[count++] = i;
    }
  }
  left_ = count;
  return {places_.data(), count};
}

std::optional<Day> DateColumn::read_day(std::string_view text) const {
  SpelledDate date;
  if (reader_.read(text, date) != nullptr && plain_reader_.read(text, date) != nullptr) return std::nullopt;
  return date.day;
}

std::span<const std::string_view> DateColumn::iso_texts() {
  iso_texts_.assign(batch_size_, {});
  arena_.clear();
  for (const uint32_t i : std::span(places_).first(left_)) {
    const char* iso = dates_[i].text.data();
    if (!dates_[i].starts_iso) {
      char* const room = arena_.allocate(kIsoDateSize);
      format_iso_day(dates_[i].day, room);
      iso = room;
    }
    iso_texts_[i] = {iso, kIsoDateSize};
  }
  return iso_texts_;
}

}  // namespace maskfile::algorithms
