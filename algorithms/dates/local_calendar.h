#pragma once

#include <memory>

#include "locales/locale.h"
#include "values/calendar_words.h"

namespace maskfile::algorithms {

// Null if the locale has no months, or the English ones. Throws an Error about a list of the wrong length.
std::shared_ptr<const CalendarWords> calendar_words_of(const Locale& locale);

}  // namespace maskfile::algorithms
