#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"
#include "values/decimal.h"

// Conditions and operands: compiled once into an immutable program that all workers share, and evaluated by
// one evaluator per worker.
namespace maskfile::filter {

using Slot = uint32_t;
inline constexpr Slot kNoSlot = UINT32_MAX;

// Gives a field the number by which it will be read. The field is spelled as in the condition, double quotes
// and all: `name`, `"any name"`, `$3`, `$7..`, `$0`, `layout.field`, `layout.$2`, `a[kind='x'].b`, `..ssn`.
// Throws an Error if there can be no such field.
using Resolver = std::function<Slot(std::string_view spelling)>;

// The record under test.
class Fields {
 public:
  // Valid UTF-8; empty if null.
  virtual std::string_view get(Slot slot) = 0;
  // For `is null`, which also suits a field that get() would refuse for having no text, such as a JSON
  // object.
  virtual std::string_view glance(Slot slot) { return get(slot); }

 protected:
  ~Fields() = default;
};

// Set when a field could not be read as the number, date or boolean that it is compared with.
struct Failure {
  const Fault* fault = nullptr;
  Slot slot = kNoSlot;
};

struct Program;

// Both throw an Error that gives the column, the cause and the fix. `decimal_mark` is the file's usual one,
// for number().
std::shared_ptr<const Program> compile_condition(std::string_view text, const Resolver& resolve,
                                                 char decimal_mark = '.');
std::shared_ptr<const Program> compile_operand(std::string_view text, const Resolver& resolve,
                                               char decimal_mark = '.');
// Is the operand's text as the file spells it? A number or a date has one spelling of its own.
bool gives_file_text(const Program& operand);

// Runs one program on one thread. It holds that thread's regular expressions and scratch space.
class Evaluator {
 public:
  explicit Evaluator(std::shared_ptr<const Program> program);
  Evaluator(Evaluator&&) noexcept;
  ~Evaluator();

  // Of a condition. False, with `failure` set, if it cannot be decided; `failure` is otherwise untouched.
  bool holds(Fields& fields, Failure& failure);
  // Of an operand: empty if null. A number or a date has one spelling, however the field wrote it. The text
  // is part of a field, of the program, or in `arena`.
  std::string_view text(Fields& fields, Arena& arena, Failure& failure);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// How many of a field's first characters can decide the condition; SIZE_MAX if all of them.
size_t characters_read(const Program& condition, Slot slot);

// A condition that starts with `field = 'text'` or `field in (...)`, and is false unless that holds.
struct FirstTest {
  Slot slot = kNoSlot;
  std::span<const std::string> texts;
  bool is_all = false;  // the condition has no other test
};
std::optional<FirstTest> first_test(const Program& condition);

// The slot, if the operand is a field and nothing more; else kNoSlot.
Slot bare_field(const Program& operand);

}  // namespace maskfile::filter
