#include "sql/cursor.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::sql {

std::string Name::text() const {
  return schema.empty() || schema == "public" ? bare : concat(schema, '.', bare);
}

bool Cursor::take(std::initializer_list<std::string_view> words) {
  size_t at = 0;
  for (const std::string_view word : words) {
    if (at == rest_.size() || !rest_[at++].is(word)) return false;
  }
  rest_ = rest_.subspan(at);
  return true;
}

bool Cursor::take_any(std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [this](std::string_view word) { return take(word); });
}

const Token* Cursor::take(Token::Kind kind) {
  if (at_end() || rest_.front().kind != kind) return nullptr;
  const Token* token = rest_.data();
  rest_ = rest_.subspan(1);
  return token;
}

std::vector<std::string> Cursor::take_dotted() {
  std::vector<std::string> parts;
  // SQLite takes a string for a name.
  while (!at_end() && (rest_.front().is_name() || rest_.front().kind == Token::Kind::kString)) {
    parts.push_back(rest_.front().text);
    skip();
    if (!take(".")) break;
  }
  return parts;
}

std::optional<Name> Cursor::take_name() {
  const std::vector<std::string> parts = take_dotted();
  if (parts.empty()) return std::nullopt;
  return Name{parts.size() > 1 ? parts[parts.size() - 2] : "", parts.back()};
}

std::optional<Cursor> Cursor::take_group() {
  if (!sees("(")) return std::nullopt;
  const std::span<const Token> before = rest_;
  skip();
  std::span<const Token> inside = before.first(before.size() - rest_.size()).subspan(1);
  if (!inside.empty() && inside.back().is(")")) inside = inside.first(inside.size() - 1);
  return Cursor(inside);
}

void Cursor::skip() {
  for (size_t depth = 0; !at_end();) {
    if (sees("(") || sees("[")) ++depth;
    if ((sees(")") || sees("]")) && depth != 0) --depth;
    rest_ = rest_.subspan(1);
    if (depth == 0) return;
  }
}

bool Cursor::skip_past(std::string_view word) {
  while (!at_end() && !sees(word)) skip();
  return take(word);
}

std::vector<Cursor> Cursor::split(std::string_view separator) const {
  std::vector<Cursor> pieces;
  for (Cursor walk = *this; !walk.at_end();) {
    const std::span<const Token> before = walk.rest_;
    const size_t separators = walk.skip_past(separator) ? 1 : 0;
    pieces.emplace_back(before.first(before.size() - walk.rest_.size() - separators));
  }
  return pieces;
}

std::optional<Name> name_in_string(const std::string& text) {
  const Statement statement = scan_statement(text, Flavour::kPostgres);
  return Cursor(statement.tokens).take_name();
}

}  // namespace maskfile::sql
