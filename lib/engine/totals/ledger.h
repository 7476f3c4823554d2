#pragma once

#include <optional>
#include <vector>

#include "config/plan.h"
#include "engine/totals/parent_outputs.h"

namespace maskfile {

// The running figures of the control totals, as the input has them and as the output will. They change only
// in the order of the records, so an overflow comes at the same record however the file is divided.
class Ledger {
 public:
  struct Figures {
    std::optional<Decimal> input;  // unknown if a rejected record took a value with it
    Decimal output;
    bool uses_comma = false;
  };

  explicit Ledger(const Plan& plan);

  // False on overflow.
  [[gnu::always_inline]] bool book(size_t total, const Decimal& input, const Decimal& output, bool is_lost) {
    Account& account = open(total);
    account.lost_a_value = account.lost_a_value || is_lost;
    return accumulate(account.input, input) && accumulate(account.output, output);
  }
  void count(size_t total, bool is_written) {
    Account& account = open(total);
    ++account.input.units;
    account.output.units += is_written ? 1 : 0;
  }
  void note_decimal_comma(size_t total) { accounts_[total].uses_comma = true; }
  // A rejected record of no known layout is still one of all the records.
  void count_stray();
  // At a record of the total's `since`. False if the batch before it was never closed.
  bool restart(size_t total);
  Figures close(size_t total);
  ParentOutputs& parent_outputs() { return parent_outputs_; }

  // Why the file may not end here, if it may not.
  std::optional<Problem> find_open() const;
  Problem never_closed(size_t total) const;

 private:
  struct Account {
    Decimal input;
    Decimal output;
    bool is_open = false;  // records were counted that no total has followed yet
    bool was_closed = false;
    bool lost_a_value = false;
    bool uses_comma = false;
  };

  Account& open(size_t total) {
    Account& account = accounts_[total];
    // "*" counts what lies between one batch and the next too, and no total need follow that.
    account.is_open = account.is_open || !account.was_closed || !plan_.totals[total].counts_all;
    return account;
  }

  [[gnu::always_inline]] static bool accumulate(Decimal& sum, const Decimal& amount) {
    const auto is_small = [](Int128 units) { return units == static_cast<int64_t>(units); };
    if ((sum.scale == amount.scale || (amount.units == 0 && amount.scale == 0)) && is_small(sum.units) &&
        is_small(amount.units)) {
      sum.units += amount.units;
      return true;
    }
    const std::optional<Decimal> exact = add(sum, amount);
    sum = exact.value_or(sum);
    return exact.has_value();
  }

  const Plan& plan_;
  std::vector<Account> accounts_;
  ParentOutputs parent_outputs_;
};

}  // namespace maskfile
