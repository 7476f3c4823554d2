#include <algorithm>
#include <optional>
#include <vector>

#include "algorithms/dates/date_column.h"
#include "algorithms/numbers/arithmetic.h"
#include "algorithms/numbers/number_values.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kOperandIsNoNumber{
    "its formula reads a field whose masked value is not a number",
    R"(mask that field with a rule that gives numbers, or list its placeholders in the format's "nulls")"};
constexpr Fault kOperandIsNoDate{
    "its formula reads a date from a field whose masked value is null or is not a date",
    R"(give the rule the date's "format", or an "on_invalid" rule such as "blank")"};
constexpr Fault kDivisionByZero{"its formula divides by zero",
                                R"(give the rule an "on_invalid" rule for such records)"};
constexpr Fault kFormulaOverflow{"its formula needs numbers of more than 36 digits",
                                 R"(simplify the formula, or give the rule an "on_invalid" rule)"};
constexpr Fault kDecimalsUnclear{
    "its formula divides, and it has fewer decimals than the fields that the formula reads",
    R"(say how many the result needs, as in "decimals": 2, or "decimals": 0 for whole numbers)"};

// A value with fewer decimals than this may be an amount that has lost its final zeros.
constexpr int kDecimalsOfMoney = 2;

Arithmetic formula_of(Setup& setup) {
  try {
    return parse_arithmetic(setup.text("value"));
  } catch (const Error& error) {
    setup.fail("value", error.what());
  }
  return {};
}

Rounding rounding_named(std::string_view name) {
  return name == "down" ? Rounding::kDown : name == "half_even" ? Rounding::kHalfEven : Rounding::kHalfUp;
}

class ComputeMasker final : public Cloneable<ComputeMasker> {
 public:
  explicit ComputeMasker(Setup& setup)
      : decimal_mark_(decimal_mark_of(setup)),
        formula_(formula_of(setup)),
        divides_(std::ranges::count(formula_.steps, Kind::kDivide, &Step::kind) != 0),
        dates_(setup),
        nulls_(setup.nulls()),
        rounding_(rounding_named(setup.text("rounding"))),
        texts_(formula_.fields.size()) {
    if (setup.has("decimals")) decimals_ = static_cast<int>(setup.integer("decimals"));
    fields_.reserve(formula_.fields.size());
    for (const std::string& name : formula_.fields) fields_.push_back(setup.formula_field("value", name));
  }

  // An age or a year often comes out as it was.
  bool may_repeat() const override { return true; }

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::optional<SpelledNumber> model = read_number(batch.values[i], decimal_mark_);
      const Fault* fault = model ? read_fields(batch.context, batch.cells[i]) : &kNotSpelledNumber;
      if (fault == nullptr) fault = evaluate();
      if (fault == nullptr) fault = write(i, *model, results);
      if (fault != nullptr) results.reject(i, *fault);
    }
  }

 private:
  using Step = Arithmetic::Step;
  using Kind = Step::Kind;

  const Fault* read_fields(Context& context, CellId cell) {
    for (size_t i = 0; i < fields_.size(); ++i) {
      Reading reading = context.masked(fields_[i], cell);
      // A path that leads to several values has no text either, and must not pass for a null.
      if (reading.text.empty() && reading.fault == nullptr)
        reading.fault = context.original(fields_[i], cell).fault;
      if (reading.fault != nullptr) return reading.fault;
      texts_[i] = std::ranges::count(nulls_, reading.text) != 0 ? std::string_view() : reading.text;
    }
    return nullptr;
  }

  // Leaves the result on the stack.
  const Fault* evaluate() {
    stack_.clear();
    operand_decimals_ = 0;
    operand_mark_ = 0;
    for (const Step& step : formula_.steps) {
      const Fault* fault = nullptr;
      if (step.kind == Kind::kLiteral) {
        stack_.push_back(step.literal);
      } else if (step.kind == Kind::kField) {
        fault = push_number(texts_[step.field]);
      } else if (step.kind == Kind::kNegate) {
        stack_.back() = stack_.back().negated();
      } else {
        fault = step.kind < Kind::kNegate ? push_of_dates(step) : combine(step.kind);
      }
      if (fault != nullptr) return fault;
    }
    return nullptr;
  }

  const Fault* push_number(std::string_view text) {
    const std::optional<SpelledNumber> number = read_number(text.empty() ? "0" : text, decimal_mark_);
    if (!number) return &kOperandIsNoNumber;
    const std::optional<Fraction> exact = to_fraction(number->value);
    if (!exact) return &kFormulaOverflow;
    operand_decimals_ = std::max(operand_decimals_, number->value.scale);
    if (operand_mark_ == 0) operand_mark_ = number->decimal_mark;
    stack_.push_back(*exact);
    return nullptr;
  }

  const Fault* push_of_dates(const Step& step) {
    const auto day_of = [this](const Arithmetic::Date& date) {
      return date.field == Arithmetic::Date::kLiteral ? date.literal : dates_.read_day(texts_[date.field]);
    };
    const std::optional<Day> from = day_of(step.from);
    const std::optional<Day> to = day_of(step.to);
    if (!from || !to) return &kOperandIsNoDate;
    const CivilDate date = to_civil(*from);
    stack_.push_back({step.kind == Kind::kAge     ? std::max(whole_years_between(*from, *to), 0)
                      : step.kind == Kind::kDays  ? *to - *from
                      : step.kind == Kind::kYear  ? date.year
                      : step.kind == Kind::kMonth ? date.month
                                                  : date.day});
    return nullptr;
  }

  const Fault* combine(Kind kind) {
    const Fraction right = stack_.back();
    stack_.pop_back();
    Fraction& left = stack_.back();
    if (kind == Kind::kDivide && right.numerator == 0) return &kDivisionByZero;
    const std::optional<Fraction> result = kind == Kind::kAdd        ? add(left, right)
                                           : kind == Kind::kSubtract ? add(left, right.negated())
                                           : kind == Kind::kMultiply ? multiply(left, right)
                                                                     : multiply(left, right.inverted());
    if (!result) return &kFormulaOverflow;
    left = *result;
    return nullptr;
  }

  // A file that writes 2300.50 as 2300.5, or 9.00 as 9, must still balance.
  int most_decimals(const SpelledNumber& model) const {
    if (decimals_) return *decimals_;
    const int own = model.value.scale;
    if (formula_.only_adds) return std::max({own, operand_decimals_, formula_.literal_decimals});
    return model.padded_digits != 0 ? own : std::max(own, std::min(operand_decimals_, kDecimalsOfMoney));
  }

  const Fault* write(size_t i, SpelledNumber model, Results& results) const {
    const int own = decimals_.value_or(model.value.scale);
    const int needed = most_decimals(model);
    std::optional<Decimal> result = round_to(stack_.back(), needed, rounding_);
    if (!result) return &kFormulaOverflow;
    if (needed != own) result = rescale(*result, std::max(own, normalize(*result).scale)).value_or(*result);
    // A quotient is often meant to be whole, so neither rounding it nor lengthening it is safe.
    if (divides_ && result->scale > own) return &kDecimalsUnclear;
    if (model.decimal_mark == 0 && model.separator.empty() && result->scale != 0)
      model.decimal_mark = operand_mark_;
    model.exponent = 0;
    model.exponent_text = {};
    set_number(i, *result, model, results);
    return nullptr;
  }

  char decimal_mark_;
  Arithmetic formula_;
  bool divides_;
  DateColumn dates_;
  std::vector<std::string> nulls_;
  Rounding rounding_;
  std::optional<int> decimals_;
  std::vector<FieldId> fields_;

  // Of the record at hand.
  std::vector<std::string_view> texts_;  // by field
  std::vector<Fraction> stack_;
  int operand_decimals_ = 0;  // the most that a field has
  char operand_mark_ = 0;
};

}  // namespace

Algorithm compute_algorithm() {
  return {
      .name = "compute",
      .summary = "A number worked out from the masked values of other fields",
      .details =
          R"md(For a field that must agree with others, such as a net amount or an age. The formula has numbers, fields,
parentheses and `+ - * /`. A field stands for what the output holds there: its result if it is masked or computed,
its value if it is kept, and 0 if it is null. A name with spaces or signs needs double quotes: `"Gross Pay" - tax`.
Control totals add up the results.

Five functions take dates, each a field or a literal such as `date '2024-06-30'`. `age(born, on)` is the number
of whole years, and never below 0. `days(from, to)` counts days. `year(x)`, `month(x)` and `day(x)` give those parts.

The result is spelled like the field's own value: currency, grouping, padding, decimal mark and decimals. The
arithmetic is exact, and only the result is rounded, once. A formula that only adds and subtracts is not rounded
at all: it gets more decimals if it needs them. A `%` is only spelling, so `5%` counts as 5.

Some files leave out final zeros, and write 9.00 as `9`. So a product may get as many decimals as a field that it
reads, up to two: `2 * 4.88` gives `9.76` there. A quotient that would need them is invalid. One record cannot always
show what its column holds (`103 * 0.22` gives `23` if the value was `22`), so in such a file set `decimals`.

Invalid: a value that is not a number, a field that gives no number or no date where one is read, a dropped field,
division by zero, and a number of more than 36 digits along the way.)md",
      .construction =
          R"md(The formula is evaluated in rational numbers, `*` and `/` before `+` and `-`, and otherwise from left to right.
The result is rounded to `decimals` places if that is given. Otherwise, with `*` or `/`, it is rounded to the places of
the field's value or, if that is more and the value has no zero padding, to the most places of any field read, up to 2.
It is written with the value's places, or with the fewest more that hold it; with `/`, more are invalid. `age` is the
difference of the years, less 1 if the month and day of `on` come before those of `born`.)md",
      .visible =
          R"md(What the other fields already show, and how the value was spelled. If all of them are kept, the result
is most likely the original.)md",
      .options =
          {{.name = "value", .summary = "The formula", .required = true},
           {.name = "decimals",
            .type = OptionType::kInteger,
            .summary = "The result's decimals. Without it, those of the field's value",
            .max = 18},
           {.name = "rounding",
            .summary =
                "Whether a half goes away from zero or to the even neighbour, or all goes towards zero",
            .default_json = R"("half_up")",
            .choices = {"half_up", "half_even", "down"}},
           {"format", OptionType::kTexts, "The pattern of the dates that it reads, as for `date_shift`"}},
      .example =
          {R"({"algorithm": "compute", "value": "base + bonus - tax"})", "$2,450.00", "$2,613.15",
           R"({"base": ["3000.00", "3168.40"], "bonus": ["150.00", "139.75"], "tax": ["700.00", "695.00"]})"},
      .marks = kUncuttable | kNumeric,
      .make = make_masker<ComputeMasker>,
  };
}

}  // namespace maskfile::algorithms
