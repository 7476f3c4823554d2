#include "engine/totals/ledger.h"

#include "base/text.h"

namespace maskfile {

Ledger::Ledger(const Plan& plan) : plan_(plan), parent_outputs_(plan) {
  // What precedes the first batch belongs to none.
  for (const Total& total : plan.totals) accounts_.push_back({.was_closed = total.since != kNoLayout});
}

bool Ledger::restart(size_t total) {
  const bool was_open = accounts_[total].is_open;
  accounts_[total] = {};
  return !was_open;
}

void Ledger::count_stray() {
  for (size_t total = 0; total < accounts_.size(); ++total) {
    if (plan_.totals[total].counts_all && plan_.totals[total].terms[0].when == kNoProgram)
      count(total, false);
  }
}

Ledger::Figures Ledger::close(size_t total) {
  Account& account = accounts_[total];
  account.is_open = false;
  account.was_closed = true;
  const auto reduced = [modulo = plan_.totals[total].modulo](Decimal figure) {
    // A modulus too large to scale is larger than any figure.
    const std::optional<Decimal> scaled = modulo == 0 ? std::nullopt : rescale({modulo}, figure.scale);
    if (scaled)
      figure.units = figure.units % scaled->units + (figure.units % scaled->units < 0 ? scaled->units : 0);
    return figure;
  };
  return {account.lost_a_value ? std::nullopt : std::optional(reduced(account.input)),
          reduced(account.output), account.uses_comma};
}

std::optional<Problem> Ledger::find_open() const {
  for (size_t total = 0; total < accounts_.size(); ++total) {
    if (accounts_[total].is_open) return never_closed(total);
  }
  return std::nullopt;
}

Problem Ledger::never_closed(size_t total) const {
  const Target& target = plan_.file.targets[plan_.totals[total].target];
  return {.cause = concat("records were counted for the total ", in_quotes(target.field.name), ", but no ",
                          in_quotes(plan_.file.layouts[target.layout].name), " record follows them"),
          .fix = "the file may have been cut off, or a batch lacks its closing record",
          .fatal = true};
}

}  // namespace maskfile
