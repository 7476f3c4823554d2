// Any sum can be solved for the field that stands furthest right, so each field is only tried as a sum of
// those to its left. The search is made on one record, and what it finds is checked on the others.
#include "init/choose/sums.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "values/number_spelling.h"

namespace maskfile::init {
namespace {

struct Figures {
  FieldDraft* field;
  std::vector<double> numbers;  // by record; NaN where there is none
  double last_place = 1;        // the least that the last digit of one is worth
  bool is_read = false;         // by a formula

  bool is_amount() const {
    return field->proposal.algorithm == "noise" || field->proposal.algorithm == "compute";
  }
};

Figures figures_of(FieldDraft& field) {
  Figures figures{&field};
  for (const std::string_view text : field.profile().by_record(kComparedRecords)) {
    const std::optional<SpelledNumber> number = text.empty() ? std::nullopt : read_number(text);
    const double unit = number ? std::pow(10.0, -number->value.scale) : 1;
    figures.numbers.push_back(number ? static_cast<double>(number->value.units) * unit : NAN);
    figures.last_place = std::min(figures.last_place, unit);
  }
  return figures;
}

struct Addend {
  Figures* figures;
  double sign;
};

// Does `formula` give the target in nine records of ten, and for at least three different figures?
bool holds(const Figures& target, double tolerance, const auto& formula) {
  size_t records = 0;
  size_t agreeing = 0;
  std::set<double> results;
  for (size_t i = 0; i < kComparedRecords; ++i) {
    const double gap = std::abs(formula(i) - target.numbers[i]);
    records += !std::isnan(gap);
    if (std::isnan(gap) || gap > tolerance) continue;
    ++agreeing;
    if (results.size() < 3) results.insert(target.numbers[i]);
  }
  return results.size() == 3 && 10 * agreeing >= 9 * records;
}

class SumSearch {
 public:
  SumSearch(const Figures& target, std::span<Figures> others) : target_(target), others_(others) {
    // The record in which the fewest are zero tells the most.
    std::ptrdiff_t most = -1;
    for (size_t i = 0; i < kComparedRecords; ++i) {
      const auto count =
          std::ranges::count_if(others, [i](const Figures& other) { return std::abs(other.numbers[i]) > 0; });
      if (std::isnan(target.numbers[i]) || count <= most) continue;
      most = count;
      record_ = i;
    }
  }

  // The shortest sum; none if there is none.
  std::vector<Addend> find() {
    constexpr size_t kMostAddends = 6;
    for (size_t count = 2; count <= kMostAddends; ++count) {
      if (extend(0, count, target_.numbers[record_])) break;
    }
    return addends_;
  }

 private:
  bool extend(size_t from, size_t count, double left) {
    const double tolerance = std::min(target_.last_place * 1.5, 0.015) + 1e-9;
    if (count == 0) {
      return std::abs(left) <= tolerance && checks_++ < kMostChecks &&
             holds(target_, tolerance, [&](size_t i) {
               double sum = 0;
               for (const Addend& addend : addends_) sum += addend.sign * addend.figures->numbers[i];
               return sum;
             });
    }
    for (size_t i = from; i + count <= others_.size(); ++i) {
      for (const double sign : {1, -1}) {
        addends_.push_back({&others_[i], sign});
        if (extend(i + 1, count - 1, left - sign * others_[i].numbers[record_])) return true;
        addends_.pop_back();
      }
    }
    return false;
  }

  static constexpr size_t kMostChecks = 200;

  const Figures& target_;
  std::span<Figures> others_;
  size_t record_ = 0;
  size_t checks_ = 0;
  std::vector<Addend> addends_;
};

class SumKeeper {
 public:
  explicit SumKeeper(const TableFacts& table) : table_(table) {}

  void run(std::vector<Figures>& all) {
    constexpr size_t kMostNeighbours = 10;
    for (size_t at = 0; at < all.size(); ++at) {
      const size_t first = at - std::min(at, kMostNeighbours);
      const std::span<Figures> left = std::span(all).subspan(first, at - first);
      const std::span<Figures> near = std::span(all).subspan(first, std::min(all.size(), at + 4) - first);
      if (all[at].is_read || std::ranges::none_of(near, &Figures::is_amount)) continue;
      if (!as_sum(all[at], left) && !as_product(all[at], near)) as_share(all[at], left);
    }
  }

 private:
  std::string operand(Figures& figures) const {
    figures.is_read = true;
    return operand_for(figures.field->name, table_.has_paths);
  }

  static void compute(Figures& target, const std::string& formula) {
    Proposal computed =
        Proposal{"compute", "it derives from masked amounts, and the record must still balance"}.with(
            "value", formula);
    if (formula.find_first_of("*/") != std::string::npos)
      computed.with("decimals",
                    Json::count(std::min<size_t>(18, std::lround(-std::log10(target.last_place)))));
    Proposal alone{"noise", "a sum of money"};
    computed.if_invalid = {alone};
    alone.on_invalid = Json::string("redact");
    computed.on_invalid = alone.nested_rule();
    target.field->proposal = std::move(computed);
  }

  static void add_noise(Figures& figures, const Figures& target) {
    if (!figures.field->is_masked())
      figures.field->proposal = {"noise", concat("it would give away ", in_quotes(target.field->name))};
  }

  bool as_sum(Figures& target, std::span<Figures> left) const {
    std::vector<Addend> addends = SumSearch(target, left).find();
    const bool has_amount =
        std::ranges::any_of(addends, [](const Addend& addend) { return addend.figures->is_amount(); });
    if (addends.empty() || (!has_amount && !target.is_amount())) return false;
    std::ranges::stable_sort(addends, std::greater(), &Addend::sign);
    std::string formula = addends[0].sign < 0 ? "0" : "";
    for (const Addend& addend : addends) {
      formula += concat(formula.empty() ? "" : addend.sign < 0 ? " - " : " + ", operand(*addend.figures));
      add_noise(*addend.figures, target);
    }
    compute(target, formula);
    return true;
  }

  bool as_product(Figures& target, std::span<Figures> near) const {
    for (Figures& a : near) {
      for (Figures& b : near) {
        if (&a >= &b || &a == &target || &b == &target ||
            !(a.is_amount() || b.is_amount() || target.is_amount()))
          continue;
        if (!holds(target, target.last_place * 0.51, [&](size_t i) { return a.numbers[i] * b.numbers[i]; }))
          continue;
        // The price moves, and the quantity stays.
        if (!a.is_amount() && !b.is_amount()) add_noise(a.last_place < b.last_place ? a : b, target);
        compute(target, concat(operand(a), " * ", operand(b)));
        return true;
      }
    }
    return false;
  }

  // Such as a tax of a fifth, or a year's pay beside a month's.
  void as_share(Figures& target, std::span<Figures> left) const {
    for (Figures& whole : left) {
      if (!whole.is_amount() && !target.is_amount()) continue;
      double ratio = 0;
      double largest = 0;
      for (size_t i = 0; i < kComparedRecords; ++i) {
        if (std::isnan(target.numbers[i]) || !(std::abs(whole.numbers[i]) > largest)) continue;
        largest = std::abs(whole.numbers[i]);
        ratio = target.numbers[i] / whole.numbers[i];
      }
      const bool is_division = ratio > 0 && ratio < 1 && std::abs(1 / ratio - std::round(1 / ratio)) < 0.002;
      const double factor = is_division ? 1 / std::round(1 / ratio) : std::round(ratio * 1e4) / 1e4;
      if (!(factor > 0 && factor < 1e6) || target.field->profile().longest < 3 ||
          !holds(target, target.last_place, [&](size_t i) { return whole.numbers[i] * factor; })) {
        continue;
      }
      add_noise(whole, target);
      const Decimal written =
          is_division ? Decimal{std::llround(1 / factor)} : normalize({std::llround(factor * 1e4), 4});
      return compute(target, concat(operand(whole), is_division ? " / " : " * ", to_string(written)));
    }
  }

  const TableFacts& table_;
};

}  // namespace

void keep_sums_true(std::vector<FieldDraft>& fields, const TableFacts& table) {
  constexpr size_t kMostFigures = 100;
  std::vector<Figures> all;
  for (FieldDraft& field : fields) {
    const bool is_money = field.kind == FieldKind::kPay || field.kind == FieldKind::kAmount;
    const bool may_be_money = field.kind <= FieldKind::kEventDate && field.kind != FieldKind::kThingKey &&
                              !field.profile().mostly(Look::kDate) &&
                              (!field.is_masked() || field.profile().sum);
    if ((is_money || may_be_money) && field.is_single() && !field.surveyed->is_tag &&
        field.proposal.algorithm != "compute" && field.profile().mostly(Look::kNumber) &&
        all.size() < kMostFigures) {
      all.push_back(figures_of(field));
    }
  }
  SumKeeper(table).run(all);
}

}  // namespace maskfile::init
