#pragma once

#include <string>
#include <string_view>

#include "config/key_source.h"
#include "config/plan.h"
#include "config/table_setting.h"

namespace maskfile {

inline constexpr size_t kMaxFormatFileSize = 8 << 20;

// The registries must outlive the plan.
struct LoadSetting {
  const FormatTypes& formats;
  const Algorithms& algorithms;
  KeySources keys;
  Mode mode = Mode::kMask;
  // For a job whose results no one sees: seek no key, and use a fixed one, whatever `key_id` says.
  bool without_key = false;
  Doubts::Warn warn_of_doubt;
  // With `without_key`: but use the right key if it is at hand.
  bool uses_key_at_hand = false;
};

// Checks and compiles the text of a format file, and throws one Error with all of its mistakes. `path` names
// it in messages, and other paths are relative to it.
Plan compile_plan(std::string_view text, const std::string& path, const LoadSetting& setting);

// For the tables of a data set, which share one file: a plan that knows only that, and the rest of the work.
Plan start_plan(std::string_view text, const std::string& path, const LoadSetting& setting);
void compile_table(const Json& format, const std::string& path, const LoadSetting& setting,
                   const TableSetting& table, Plan& plan, Mistakes& mistakes);

const FormatType& type_of(const Json& format, const FormatTypes& formats);

}  // namespace maskfile
