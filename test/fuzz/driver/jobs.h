#pragma once

#include "../../support/memory_job.h"
#include "driver/target.h"

namespace maskfile::fuzz {

inline constexpr std::string_view kSecret = "219-09-9999";

// Runs the job whole and in small chunks, which must agree. Each @ in the data stands for the secret, so that
// the fuzzer can put that anywhere, and no message may show it.
inline test::JobResult run_both_ways(const Plan& plan, std::string_view data, uint8_t choice) {
  Limits limits{.max_record_size = (choice & 1) != 0 ? 40U : 1U << 20,
                .max_rejects = (choice & 2) != 0 ? 1000U : 0U};
  test::JobResult whole = test::run_in_memory(plan, data, limits);
  limits.chunk_size = 1 + choice / 4;
  require(test::run_in_memory(plan, data, limits) == whole, "the chunk size changes nothing");
  std::string planted;
  for (const char& byte : data) planted += byte == '@' ? kSecret : std::string_view(&byte, 1);
  const std::string messages =
      planted == data ? whole.messages : test::run_in_memory(plan, planted, limits).messages;
  require(messages.find(kSecret) == messages.npos, "no message shows a value");
  return whole;
}

// A first byte that no compressed file and no BOM has, so that the bytes reach the format as they are.
inline bool is_plain_text(std::string_view data) {
  return data.empty() ||
         (data[0] >= '\n' && data[0] != 0x1F && data[0] != '(' && data.find('\0') == data.npos);
}

}  // namespace maskfile::fuzz
