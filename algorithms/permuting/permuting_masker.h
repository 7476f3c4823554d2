#pragma once

#include <optional>
#include <type_traits>
#include <vector>

#include "algorithms/permuting/permuter.h"
#include "algorithms/permuting/symbols.h"
#include "algorithms/permuting/uniform_digits.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

inline constexpr std::string_view kWrongShapeFix =
    R"(use "fpe" for values of any shape, or give the rule an "on_invalid")";
inline constexpr Fault kNothingToMask{
    "it has too few letters or digits to mask, once the kept ones are set aside",
    R"(keep fewer, list it in "nulls", or give the rule an "on_invalid")"};

// A reversible algorithm that changes a value's letters and digits and leaves its punctuation. `Derived` has:
//
//   const Fault* enqueue(Symbols&)  checks the value and adds it to permuter_, unless it returns a fault
//   void finish(Symbols&)           takes its result and writes it over the symbols
//
// Both serve for masking and unmasking alike. `finish` may instead return a bool: false says that the result
// is not of the value's kind, and has been added again (cycle walking).
template <class Derived>
class PermutingMasker : public Cloneable<Derived> {
 public:
  explicit PermutingMasker(const Key& key) : permuter_(key) {}

  void mask(const Batch& batch, Results& results) final { permute(batch, results, Direction::kForward); }
  void unmask(const Batch& batch, Results& results) final { permute(batch, results, Direction::kBackward); }

 protected:
  Permuter permuter_;
  std::optional<UniformDigits> shortcut_;

 private:
  void permute(const Batch& batch, Results& results, Direction direction) {
    Derived& self = static_cast<Derived&>(*this);
    const std::span<const uint32_t> done =
        shortcut_ ? shortcut_->permute(batch, results, direction) : std::span<const uint32_t>();
    std::span<Symbols> pending = gather_symbols(batch, done, results, column_);
    retain(pending, [&](Symbols& symbols) {
      const Fault* fault = self.enqueue(symbols);
      if (fault != nullptr) results.reject(symbols.index, *fault);
      return fault == nullptr;
    });
    while (!pending.empty()) {
      permuter_.run(direction);
      retain(pending, [&](Symbols& symbols) {
        if constexpr (std::is_void_v<decltype(self.finish(symbols))>) {
          self.finish(symbols);
        } else if (!self.finish(symbols)) {
          return true;
        }
        if (symbols.size != symbols.value.size()) spread_symbols(symbols);
        return false;
      });
    }
  }

  // Calls `step` on each value in order, and keeps those for which it returns true.
  template <class Step>
  static void retain(std::span<Symbols>& pending, Step step) {
    Symbols* kept = pending.data();
    for (Symbols& symbols : pending) {
      if (!step(symbols)) continue;
      if (kept != &symbols) *kept = symbols;
      ++kept;
    }
    pending = {pending.data(), kept};
  }

  std::vector<Symbols> column_;
};

}  // namespace maskfile::algorithms
