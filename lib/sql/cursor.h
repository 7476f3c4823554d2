#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sql/statement.h"

namespace maskfile::sql {

// A table, type or sequence, perhaps with its schema.
struct Name {
  std::string schema;
  std::string bare;

  // With its schema, unless that is the default one.
  std::string text() const;
  bool operator==(const Name&) const = default;
};

// Walks a run of tokens. Whatever does not match is left where it is.
class Cursor {
 public:
  explicit Cursor(std::span<const Token> tokens) : rest_(tokens) {}

  bool at_end() const { return rest_.empty(); }
  std::span<const Token> rest() const { return rest_; }
  bool sees(std::string_view word) const { return !at_end() && rest_.front().is(word); }

  bool take(std::string_view word) { return take({word}); }
  bool take(std::initializer_list<std::string_view> words);
  bool take_any(std::initializer_list<std::string_view> words);
  const Token* take(Token::Kind kind);
  // The parts of `a.b.c`.
  std::vector<std::string> take_dotted();
  std::optional<Name> take_name();
  // What stands inside the parentheses that open here.
  std::optional<Cursor> take_group();
  // One token, or one whole group.
  void skip();
  // Goes past the next `word` outside parentheses, or to the end.
  bool skip_past(std::string_view word);
  // The rest, cut at each `separator` outside parentheses.
  std::vector<Cursor> split(std::string_view separator) const;

 private:
  std::span<const Token> rest_;
};

// A name that stands in a string, as in nextval('public."Staff_id_seq"').
std::optional<Name> name_in_string(const std::string& text);

}  // namespace maskfile::sql
