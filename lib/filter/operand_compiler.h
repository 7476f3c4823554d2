#pragma once

#include <string_view>
#include <unordered_map>

#include "filter/operand.h"
#include "filter/tree.h"

namespace maskfile::filter {

// Turns the terms of one source into operands: resolves each field once, and works out what is constant.
class OperandCompiler {
 public:
  OperandCompiler(std::string_view source, const Resolver& resolve, char decimal_mark)
      : source_(source), resolve_(resolve), decimal_mark_(decimal_mark) {}

  Operand compile(const Term& term);
  // For where only text will do. A number then stands for its digits as they were written.
  Operand compile_text(const Term& term);
  // Makes `operand`, which came from `term`, be read as `type`.
  void convert(Operand& operand, Type type, const Term& term) const;

  [[noreturn]] void fail(const Term& term, const std::string& message) const;
  // Returns what `make` does. An Error from it is given the column of `term`.
  template <class Make>
  auto at(const Term& term, Make make) const {
    try {
      return make();
    } catch (const Error& error) {
      fail(term, error.what());
    }
  }

 private:
  Operand compile_call(const Term& call);
  size_t whole_number(const Term& term, int least, std::string_view role) const;
  void set_conversion(Operand& operand, Type type, Operand::Conversion conversion, const Term& term) const;

  std::string_view source_;
  const Resolver& resolve_;
  char decimal_mark_;
  std::unordered_map<std::string_view, Slot> slots_;
};

}  // namespace maskfile::filter
