#include "filter/operand_compiler.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace maskfile::filter {
namespace {

struct Function {
  std::string_view name;
  size_t least;
  size_t most;
  std::string_view usage;
};
constexpr auto kFunctions = std::to_array<Function>({{"number", 1, 1, "number(field)"},
                                                     {"date", 1, SIZE_MAX, "date(field, 'dd/MM/yyyy')"},
                                                     {"substr", 2, 3, "substr(field, start, length)"},
                                                     {"length", 1, 1, "length(field)"},
                                                     {"lower", 1, 1, "lower(field)"}});

struct TypeFacts {
  std::string_view name;
  std::string_view example;
  Operand::Conversion from_text;
};

const TypeFacts& facts_of(Type type) {
  static constexpr auto kFacts =
      std::to_array<TypeFacts>({{"text", "'text'", Operand::Conversion::kDecimal},
                                {"a number", "-12.5", Operand::Conversion::kDecimal},
                                {"a date", "date '2024-01-31'", Operand::Conversion::kIsoDate},
                                {"a boolean", "true or false", Operand::Conversion::kBoolean}});
  return kFacts[static_cast<size_t>(type)];
}

void add_edit(Operand& operand, const Operand::Edit& edit) {
  operand.edits.push_back(edit);
  if (!operand.is_constant()) return;
  Arena arena;
  operand.text = std::string(operand.edit(operand.text, arena));
  operand.edits.clear();
}

}  // namespace

Operand OperandCompiler::compile(const Term& term) {
  if (term.kind == Term::Kind::kCall) return compile_call(term);
  Operand operand;
  const std::string_view spelling = term.token.spelling;
  if (term.kind == Term::Kind::kField) {
    auto known = slots_.find(spelling);
    if (known == slots_.end())
      known = slots_.emplace(spelling, at(term, [&] { return resolve_(spelling); })).first;
    operand.slot = known->second;
    return operand;
  }
  operand.text = term.token.kind == Token::Kind::kText ? term.token.unquoted() : std::string(spelling);
  if (term.kind == Term::Kind::kNumber) convert(operand, Type::kNumber, term);
  if (term.kind == Term::Kind::kBoolean) convert(operand, Type::kBoolean, term);
  if (term.kind == Term::Kind::kDate) convert(operand, Type::kDate, term);
  return operand;
}

Operand OperandCompiler::compile_text(const Term& term) {
  if (term.kind == Term::Kind::kNumber) return {.text = std::string(term.token.spelling)};
  Operand operand = compile(term);
  if (operand.type != Type::kText) {
    fail(term, concat("text is needed here, and this is ", facts_of(operand.type).name,
                      "; write a field or a 'text'"));
  }
  return operand;
}

Operand OperandCompiler::compile_call(const Term& call) {
  const std::vector<Term>& arguments = call.arguments;
  const auto* function =
      std::ranges::find_if(kFunctions, [&call](auto known) { return call.token.is(known.name); });
  if (function == kFunctions.end()) {
    fail(call, concat("there is no function ", in_quotes(call.token.spelling),
                      "; the functions are number, date, substr, length and lower"));
  }
  if (arguments.size() < function->least || arguments.size() > function->most) {
    fail(call, concat("wrong number of arguments; write ", function->usage));
  }
  Operand operand = compile_text(arguments[0]);
  if (function->name == "lower") {
    add_edit(operand, {.lowers = true});
  } else if (function->name == "substr") {
    add_edit(operand, {.skip = whole_number(arguments[1], 1, "start") - 1,
                       .length = arguments.size() == 3 ? whole_number(arguments[2], 0, "length") : SIZE_MAX});
  } else if (function->name == "length") {
    set_conversion(operand, Type::kNumber, Operand::Conversion::kLengthCall, call);
  } else if (function->name == "number") {
    operand.decimal_mark = decimal_mark_;
    set_conversion(operand, Type::kNumber, Operand::Conversion::kNumberCall, call);
  } else {
    for (size_t i = 1; i < arguments.size(); ++i) {
      const Term& pattern = arguments[i];
      if (pattern.kind != Term::Kind::kText)
        fail(pattern, "write the pattern in single quotes: 'dd/MM/yyyy'");
      at(pattern, [&] { operand.dates.add_pattern(pattern.token.unquoted()); });
    }
    set_conversion(operand, Type::kDate, Operand::Conversion::kDateCall, call);
  }
  return operand;
}

size_t OperandCompiler::whole_number(const Term& term, int least, std::string_view role) const {
  const auto number = term.kind == Term::Kind::kNumber ? parse_decimal(term.token.spelling) : std::nullopt;
  if (!number || number->scale != 0 || number->units < least) {
    fail(term, concat("the ", role, " of substr() must be a whole number from ", least));
  }
  return static_cast<size_t>(std::min<Int128>(number->units, UINT32_MAX));
}

void OperandCompiler::convert(Operand& operand, Type type, const Term& term) const {
  if (operand.type == type) return;
  if (operand.type != Type::kText) {
    fail(term, concat(facts_of(operand.type).name, " cannot be compared with ", facts_of(type).name,
                      "; write ", facts_of(type).example));
  }
  set_conversion(operand, type, facts_of(type).from_text, term);
}

void OperandCompiler::set_conversion(Operand& operand, Type type, Operand::Conversion conversion,
                                     const Term& term) const {
  operand.type = type;
  operand.conversion = conversion;
  if (!operand.is_constant()) return;
  Failure failure;
  operand.value = operand.convert(operand.text, failure);
  if (failure.fault != nullptr) {
    fail(term,
         concat("this cannot be read as ", facts_of(type).name, "; write one like ", facts_of(type).example));
  }
  // Dropping its time of day would quietly move the bound that was asked for.
  if (SpelledDate date; conversion == Operand::Conversion::kIsoDate && read_iso_date(operand.text, date) &&
                        date.has(SpelledDate::Unit::kHour)) {
    fail(term, "dates are compared by the day; leave out the time, or compare the field with a 'text'");
  }
  operand.text.clear();
}

void OperandCompiler::fail(const Term& term, const std::string& message) const {
  fail_at(source_, term.token.spelling, message);
}

}  // namespace maskfile::filter
