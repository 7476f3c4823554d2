#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "api/results.h"

namespace maskfile {

// The place in a record that a value came from. A part of a value has the cell of the whole.
using CellId = uint32_t;

// Handles to what a rule reads besides its value. They are given out at load, by Setup.
enum class OperandId : uint32_t {};
enum class ConditionId : uint32_t {};
enum class FieldId : uint32_t {};

// A text read from a record: empty if null. If it could not be read, the value that needed it takes `fault`.
struct Reading {
  std::string_view text;
  const Fault* fault = nullptr;
};

struct Decision {
  bool holds = false;
  const Fault* fault = nullptr;
};

// The records around a batch. Texts stay valid for the whole batch.
class Context {
 public:
  virtual ~Context() = default;

  // An operand, such as `by`, in the original record of each cell.
  virtual void read(OperandId operand, std::span<const CellId> cells, std::span<Reading> out) = 0;
  virtual Decision test(ConditionId condition, CellId cell) = 0;
  virtual Reading original(FieldId field, CellId cell) = 0;
  // What the output holds in that field: its result if it is masked, its value if it is kept.
  virtual Reading masked(FieldId field, CellId cell) = 0;
  // Why the file could not take `result` as the cell's whole text, or null if it can.
  virtual const Fault* refusal(CellId cell, std::string_view result, Marks marks) = 0;
  // How many bytes the results of one batch may have. Nested rules can multiply a value's length without end.
  virtual size_t result_limit() const { return SIZE_MAX; }
};

// A column of values: valid UTF-8, none of them empty.
struct Batch {
  std::span<const std::string_view> values;
  std::span<const CellId> cells;
  Context& context;

  size_t size() const { return values.size(); }
};

// An algorithm with its options and key. Each worker has a clone, so it may keep scratch space; but a result
// depends on nothing that came before it, and nothing allocates once the scratch space has grown.
class Masker {
 public:
  virtual ~Masker() = default;

  // `results` arrives reset to the size of the batch.
  virtual void mask(const Batch& batch, Results& results) = 0;
  // Called only on algorithms that declare themselves reversible.
  virtual void unmask(const Batch& /*batch*/, Results& /*results*/) {}
  // True if a keyed choice often falls on the value itself, as it does in a short list.
  virtual bool may_repeat() const { return false; }
  virtual std::unique_ptr<Masker> clone() const = 0;
};

// Supplies clone() from the copy constructor.
template <class Derived, class Base = Masker>
class Cloneable : public Base {
 public:
  using Base::Base;
  std::unique_ptr<Masker> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }
};

// What holds for a rule as a whole, the rules nested in it included.
struct RuleTraits {
  bool keyed = false;
  bool reversible = false;  // unmask() restores every value
  bool uncuttable = false;
  bool may_repeat = false;
  bool may_merge = false;    // two values may get one result
  bool shifts = false;       // but not two that share their `by`
  bool keeps_value = false;  // it never changes a value, so its field is as good as kept
  bool masks_names = false;  // its values, or parts of them, are people's names
};

// A compiled rule. Copying it clones its masker.
class Rule {
 public:
  Rule() = default;
  Rule(std::unique_ptr<Masker> masker, RuleTraits traits) : masker_(std::move(masker)), traits_(traits) {}
  Rule(const Rule& other) : masker_(other ? other.masker_->clone() : nullptr), traits_(other.traits_) {}
  Rule(Rule&&) = default;
  Rule& operator=(Rule&&) = default;

  // False for a rule that had a mistake, or that is absent.
  explicit operator bool() const { return masker_ != nullptr; }
  const RuleTraits& traits() const { return traits_; }

  void mask(const Batch& batch, Results& results) {
    results.reset(batch.size());
    results.bytes().set_limit(batch.context.result_limit());
    if (batch.size() != 0) masker_->mask(batch, results);
  }
  void unmask(const Batch& batch, Results& results) {
    results.reset(batch.size());
    if (batch.size() != 0) masker_->unmask(batch, results);
  }

 private:
  std::unique_ptr<Masker> masker_;
  RuleTraits traits_;
};

}  // namespace maskfile
