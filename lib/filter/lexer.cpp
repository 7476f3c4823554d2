#include "filter/lexer.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "values/decimal.h"

namespace maskfile::filter {
namespace {

struct ForeignSymbol {
  std::string_view spelling;
  std::string_view fix;
};
constexpr auto kForeignSymbols = std::to_array<ForeignSymbol>({{"==", "write ="},
                                                               {"=>", "write >="},
                                                               {"=<", "write <="},
                                                               {"&&", "write and"},
                                                               {"||", "write or"},
                                                               {"‘", "write a straight quote: '"},
                                                               {"’", "write a straight quote: '"},
                                                               {"“", "write a straight quote: \""},
                                                               {"\u00A0", "write an ordinary space"}});
// A symbol stands before any that it starts with.
constexpr auto kSymbols =
    std::to_array<std::string_view>({"<>", "!=", "<=", ">=", "<", ">", "=", "(", ")", ","});

bool is_name_byte(char c) {
  return is_alphanumeric(c) || static_cast<unsigned char>(c) >= 0x80 ||
         std::string_view("_$.-@#:").find(c) != std::string_view::npos;
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  Token next() {
    at_ = std::min(source_.find_first_not_of(" \t\r\n", at_), source_.size());
    const size_t begin = at_;
    const Token::Kind kind = scan();
    return {kind, source_.substr(begin, at_ - begin)};
  }

 private:
  Token::Kind scan() {
    const std::string_view rest = source_.substr(at_);
    if (rest.empty()) return Token::Kind::kEnd;
    for (const auto& [spelling, fix] : kForeignSymbols) {
      if (rest.starts_with(spelling)) fail(at_, concat(spelling, " is not part of the language; ", fix));
    }
    for (const std::string_view symbol : kSymbols) {
      if (!rest.starts_with(symbol)) continue;
      at_ += symbol.size();
      return Token::Kind::kSymbol;
    }
    if (rest[0] == '\'') {
      skip_quoted();
      return Token::Kind::kText;
    }
    if (is_digit(rest[0]) || rest[0] == '-' || rest[0] == '+' ||
        (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
      skip_number();
      return Token::Kind::kNumber;
    }
    skip_word();
    return Token::Kind::kWord;
  }

  void skip_quoted() {
    const size_t open = at_;
    const char quote = source_[open];
    while (at_ < source_.size() && source_[at_] == quote) {
      at_ = source_.find(quote, at_ + 1);
      if (at_ == std::string_view::npos) {
        fail(open, concat("this quote is never closed; inside quotes, write ", quote, quote, " for ", quote));
      }
      ++at_;
    }
  }

  void skip_number() {
    const size_t begin = at_;
    while (at_ < source_.size() && (is_name_byte(source_[at_]) || source_[at_] == '+')) ++at_;
    if (parse_decimal(source_.substr(begin, at_ - begin))) return;
    fail(begin, concat("this is not a number of up to ", Decimal::kMaxDigits,
                       " digits; write text as 'text', a date as date '2024-01-31' and a name as \"name\""));
  }

  void skip_word() {
    const size_t begin = at_;
    while (at_ < source_.size()) {
      if (source_[at_] == '"') {
        skip_quoted();
      } else if (source_[at_] == '[') {
        skip_brackets();
      } else if (is_name_byte(source_[at_]) ||
                 (source_[at_] == '*' && at_ != begin && source_[at_ - 1] == '.')) {
        ++at_;
      } else {
        break;
      }
    }
    if (at_ != begin) return;
    fail(at_, concat(printable(source_.substr(at_, 1)),
                     " is not part of the language; if it belongs to a name, put that in double quotes"));
  }

  void skip_brackets() {
    const size_t open = at_;
    for (size_t depth = 0; at_ < source_.size();) {
      const char c = source_[at_];
      if (c == '"' || c == '\'') {
        skip_quoted();
        continue;
      }
      ++at_;
      if (c == '[') ++depth;
      if (c == ']' && --depth == 0) return;
    }
    fail(open, "this [ is never closed; add a ]");
  }

  [[noreturn]] void fail(size_t at, const std::string& message) const {
    fail_at(source_, source_.substr(at), message);
  }

  std::string_view source_;
  size_t at_ = 0;
};

}  // namespace

bool Token::is(std::string_view name) const {
  return equal_ignoring_case(spelling, name);
}

std::string Token::unquoted() const {
  std::string text;
  for (size_t at = 1; at + 1 < spelling.size(); at += spelling[at] == '\'' ? 2 : 1) text += spelling[at];
  return text;
}

void fail_at(std::string_view source, std::string_view place, const std::string& message) {
  const size_t column = utf8::length(source.substr(0, place.data() - source.data())) + 1;
  throw Error(Status::kUsage, concat("column ", column, ": ", message));
}

std::vector<Token> tokenize(std::string_view source) {
  if (!utf8::is_valid(source)) fail_at(source, source, "this is not valid UTF-8; save the file as UTF-8");
  Lexer lexer(source);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().kind != Token::Kind::kEnd);
  return tokens;
}

}  // namespace maskfile::filter
