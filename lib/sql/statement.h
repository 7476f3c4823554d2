#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// SQL text cut into statements and tokens, as the database's own client would cut it.
namespace maskfile::sql {

// What differs is how names and strings are quoted, and what a comment or a body looks like.
enum class Flavour : uint8_t {
  kPostgres,
  kMysql,
  kMixed,  // PostgreSQL or SQLite, whichever the text turns out to be
};

struct Token {
  enum class Kind : uint8_t { kWord, kQuotedName, kString, kNumber, kSymbol };

  Kind kind = Kind::kSymbol;
  std::string text;  // without its quotes
  size_t begin = 0;  // offsets in the text that was scanned
  size_t end = 0;

  // Is it this keyword, in any case, or this symbol?
  bool is(std::string_view spelling) const;
  bool is_name() const { return kind == Kind::kWord || kind == Kind::kQuotedName; }
};

struct Statement {
  std::vector<Token> tokens;  // without the closing semicolon; none if only comments were left
  size_t end = 0;             // after the semicolon
  bool is_closed = false;     // false: the text ran out first
  // A line for the client, such as `\connect shop`. Its one token is the command's name.
  bool is_client_command = false;

  bool starts_with(std::initializer_list<std::string_view> words) const;
};

// The first statement of `text`, with the comments before it. A semicolon in quotes, in parentheses or in the
// body of a function or trigger does not end it.
Statement scan_statement(std::string_view text, Flavour flavour);

}  // namespace maskfile::sql
