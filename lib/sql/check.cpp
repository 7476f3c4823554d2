#include "sql/check.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace maskfile::sql {
namespace {

// Without the parentheses and casts that pg_dump adds: `((price)::numeric > (0)::numeric)` is `price > 0`.
std::vector<Token> without_noise(Cursor cursor) {
  std::vector<Token> plain;
  while (!cursor.at_end()) {
    if (cursor.take("::")) {
      cursor.take_name();
      while (cursor.take_any({"varying", "precision", "without", "with", "time", "zone"})) continue;
    } else if (!cursor.take_any({"(", ")", "[", "]"})) {
      plain.push_back(cursor.rest().front());
      cursor.skip();
    }
  }
  return plain;
}

std::optional<std::string> take_number(Cursor& cursor) {
  const bool is_negative = cursor.take("-");
  const Token* token = cursor.take(Token::Kind::kNumber);
  if (token == nullptr) token = cursor.take(Token::Kind::kString);  // pg_dump writes '-5'::integer
  if (token == nullptr) return std::nullopt;
  const std::string number = concat(is_negative ? "-" : "", token->text);
  const std::string_view digits = std::string_view(number).substr(number.starts_with('-') ? 1 : 0);
  const bool is_number = !digits.empty() && digits.size() <= 30 && is_digit(digits.front()) &&
                         is_digit(digits.back()) && digits.find_first_not_of("0123456789.") == digits.npos &&
                         std::ranges::count(digits, '.') < 2 &&
                         (digits.size() == 1 || digits[0] != '0' || digits[1] == '.');
  return is_number ? std::optional(number) : std::nullopt;
}

// The nearest value on one side of a bound that is itself left out.
std::string next_to(const std::string& bound, int direction, int scale) {
  constexpr int kUsualScale = 2;
  const size_t digits = scale < 0 ? kUsualScale : std::min(scale, 6);
  long double units = std::strtold(bound.c_str(), nullptr);
  for (size_t done = 0; done < digits; ++done) units *= 10;
  const auto whole =
      static_cast<int64_t>(std::clamp(units + (units < 0 ? -0.5L : 0.5L), -9e18L, 9e18L)) + direction;
  std::string text = std::to_string(std::abs(whole));
  if (text.size() <= digits) text.insert(0, digits + 1 - text.size(), '0');
  if (digits != 0) text.insert(text.size() - digits, ".");
  return concat(whole < 0 ? "-" : "", text);
}

class CheckReader {
 public:
  CheckReader(Table& table, uint64_t line) : table_(table), line_(line) {}

  void read(Cursor condition) {
    const std::vector<Token> tokens = without_noise(condition);
    Cursor all(tokens);
    // `x IS NULL OR ...` adds nothing, since a null passes any CHECK.
    if (Cursor ahead = all; take_column(ahead) != nullptr && ahead.take({"is", "null", "or"})) all = ahead;
    if (Cursor ahead = all; ahead.skip_past("or")) return give_up(all);
    while (!all.at_end()) {
      Cursor start = all;
      if (read_term(all) && (all.at_end() || all.take("and"))) continue;
      all = start;
      all.skip_past("and");
      give_up(Cursor(start.rest().first(start.rest().size() - all.rest().size())));
    }
  }

 private:
  Column* take_column(Cursor& cursor) {
    if (cursor.at_end() || !cursor.rest().front().is_name()) return nullptr;
    Column* column = table_.find(cursor.rest().front().text);
    if (column != nullptr) cursor.skip();
    return column;
  }

  bool read_term(Cursor& term) {
    if (Cursor ahead = term; ahead.take_any({"length", "char_length", "character_length"})) {
      if (Column* column = take_column(ahead)) return read_length(term = ahead, column->domain);
    }
    // MariaDB writes its type JSON as a text with this check.
    const bool is_json = term.take("json_valid");
    Column* column = take_column(term);
    if (column == nullptr) return false;
    if (is_json) {
      column->domain.type = TypeClass::kJson;
      return true;
    }
    Domain& domain = column->domain;
    if (term.take({"is", "not", "null"})) return domain.not_null = true;
    if (term.take("in") || term.take({"=", "any"})) {
      domain.type = TypeClass::kEnum;
      while (!term.at_end() && !term.sees("and")) term.skip();
      return true;
    }
    if (Cursor ahead = term; ahead.take_any({"<>", "!="})) {
      const Token* excluded = ahead.take(Token::Kind::kString);
      term = ahead;
      return excluded != nullptr && excluded->text.empty();  // masking leaves no text empty
    }
    if (term.take("between"))
      return read_bound(term, domain, -1, false) && term.take("and") && read_bound(term, domain, 1, false);
    const bool is_strict = term.sees("<") || term.sees(">");
    const int side = term.take_any({"<", "<="}) ? 1 : term.take_any({">", ">="}) ? -1 : 0;
    if (side == 0) return false;
    const Column* other = take_column(term);
    if (other == nullptr) return read_bound(term, domain, side, is_strict);
    table_.checks.push_back({line_, {column->name, other->name}, true});
    return true;
  }

  // `side` is 1 for an upper bound, and -1 for a lower one.
  static bool read_bound(Cursor& term, Domain& domain, int side, bool is_strict) {
    std::optional<std::string> bound = take_number(term);
    const bool is_numeric = domain.type == TypeClass::kInteger || domain.type == TypeClass::kDecimal;
    if (!bound || !is_numeric || !(term.at_end() || term.sees("and"))) return false;
    if (is_strict) bound = next_to(*bound, -side, domain.scale);
    side > 0 ? domain.lower_max(*bound) : domain.raise_min(*bound);
    return true;
  }

  static bool read_length(Cursor& term, Domain& domain) {
    if (term.take(">")) return take_number(term) == "0";
    const size_t left_out = term.sees("<") ? 1 : 0;
    const std::optional<std::string> bound = term.take_any({"<", "<="}) ? take_number(term) : std::nullopt;
    const size_t length = bound && bound->size() < 9 ? std::strtoul(bound->c_str(), nullptr, 10) : 0;
    if (length <= left_out || length > INT32_MAX) return false;
    if (domain.max_length == 0 || length - left_out < domain.max_length)
      domain.max_length = length - left_out;
    return true;
  }

  void give_up(Cursor term) { table_.checks.push_back({line_, columns_named(term, table_)}); }

  Table& table_;
  uint64_t line_;
};

}  // namespace

void read_check(Cursor condition, Table& table, uint64_t line) {
  CheckReader(table, line).read(condition);
}

ColumnNames columns_named(Cursor expression, const Table& table) {
  ColumnNames names;
  for (const Token& token : expression.rest()) {
    const Column* column = token.is_name() ? table.find(token.text) : nullptr;
    if (column != nullptr && std::ranges::count(names, column->name) == 0) names.push_back(column->name);
  }
  return names;
}

}  // namespace maskfile::sql
