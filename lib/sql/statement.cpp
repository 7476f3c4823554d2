// Finding where a statement ends decides what is SQL and what is data, so it follows psql: a semicolon counts
// only outside quotes, comments, dollar quotes, parentheses and BEGIN ATOMIC ... END. Text that runs out
// inside any of these gives a statement that is not closed, and the caller comes back with more.
#include "sql/statement.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::sql {
namespace {

bool starts_word(char c) {
  return is_letter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

bool continues_word(char c) {
  return starts_word(c) || is_digit(c) || c == '$';
}

class StatementScanner {
 public:
  StatementScanner(std::string_view text, Flavour flavour) : text_(text), flavour_(flavour) {}

  Statement scan() {
    while (skip_blanks()) {
      if (tokens().empty() && text_[at_] == '\\') return scan_client_command();
      if (text_[at_] == ';' && parentheses_ == 0 && blocks_ == 0) return finish(at_ + 1, true);
      scan_token();
      follow_nesting();
    }
    return finish(text_.size(), false);
  }

 private:
  std::vector<Token>& tokens() { return statement_.tokens; }
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view start) const { return text_.substr(at_).starts_with(start); }

  Statement finish(size_t end, bool is_closed) {
    statement_.end = end;
    statement_.is_closed = is_closed;
    return std::move(statement_);
  }

  // False at the end of the text.
  bool skip_blanks() {
    while (at_ < text_.size()) {
      if (sees("--") || (flavour_ == Flavour::kMysql && peek() == '#')) {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (sees("/*")) {
        skip_block_comment();
      } else if (sees("\xEF\xBB\xBF")) {
        at_ += 3;
      } else if (std::string_view(" \t\r\n\f").find(peek()) != std::string_view::npos) {
        ++at_;
      } else {
        return true;
      }
    }
    return false;
  }

  void skip_block_comment() {
    const size_t begin = at_;
    at_ += 2;
    for (size_t depth = 1; depth != 0;) {
      if (at_ >= text_.size()) return tokens().push_back({Token::Kind::kSymbol, "/*", begin, text_.size()});
      if (sees("*/")) {
        --depth;
        ++at_;
      } else if (flavour_ == Flavour::kPostgres && sees("/*")) {
        ++depth;
        ++at_;
      }
      ++at_;
    }
  }

  Statement scan_client_command() {
    const size_t begin = at_++;
    while (is_letter(peek())) ++at_;
    tokens().push_back(
        {Token::Kind::kWord, std::string(text_.substr(begin + 1, at_ - begin - 1)), begin, at_});
    statement_.is_client_command = true;
    const size_t line_end = text_.find('\n', at_);
    return finish(std::min(line_end, text_.size()), line_end != text_.npos);
  }

  void scan_token() {
    Token token{.begin = at_};
    const char first = peek();
    const bool is_mysql = flavour_ == Flavour::kMysql;
    if (first == '\'') {
      scan_quoted(token, Token::Kind::kString, '\'', is_mysql);
    } else if (to_lower(first) == 'e' && peek(1) == '\'') {
      ++at_;
      scan_quoted(token, Token::Kind::kString, '\'', true);
    } else if (first == '"' || (first == '`' && flavour_ != Flavour::kPostgres)) {
      scan_quoted(token, Token::Kind::kQuotedName, first, false);
    } else if (opens_bracketed_name()) {
      scan_quoted(token, Token::Kind::kQuotedName, ']', false);
    } else if (const std::string_view tag = dollar_tag(); !tag.empty()) {
      const size_t close = text_.find(tag, at_ + tag.size());
      token.kind = Token::Kind::kString;
      at_ = close == text_.npos ? text_.size() : close + tag.size();
    } else {
      scan_bare(token);
    }
    token.end = at_;
    tokens().push_back(std::move(token));
  }

  void scan_bare(Token& token) {
    if (starts_word(peek())) {
      token.kind = Token::Kind::kWord;
      while (continues_word(peek())) ++at_;
    } else if (is_digit(peek())) {
      token.kind = Token::Kind::kNumber;
      while (is_digit(peek()) || peek() == '.') ++at_;
    } else {
      at_ += sees("::") || sees("<=") || sees(">=") || sees("<>") || sees("!=") ? 2 : 1;
    }
    token.text = text_.substr(token.begin, at_ - token.begin);
  }

  void scan_quoted(Token& token, Token::Kind kind, char close, bool has_backslashes) {
    token.kind = kind;
    for (++at_; at_ < text_.size(); ++at_) {
      if (peek() == close && peek(1) != close) break;
      if (peek() == close || (has_backslashes && peek() == '\\')) ++at_;
      token.text += peek();
    }
    at_ = std::min(at_ + 1, text_.size());
  }

  // SQLite's [name], as against PostgreSQL's text[] and ARRAY[x].
  bool opens_bracketed_name() const {
    return flavour_ == Flavour::kMixed && peek() == '[' && starts_word(peek(1)) &&
           (at_ == 0 || !continues_word(text_[at_ - 1]));
  }

  // Such as `$body$`, if one starts here.
  std::string_view dollar_tag() const {
    if (peek() != '$' || flavour_ == Flavour::kMysql || is_digit(peek(1))) return {};
    size_t size = 1;
    while (starts_word(peek(size)) || is_digit(peek(size))) ++size;
    return peek(size) == '$' ? text_.substr(at_, size + 1) : std::string_view();
  }

  void follow_nesting() {
    const Token& last = tokens().back();
    if (last.is("(")) ++parentheses_;
    if (last.is(")") && parentheses_ != 0) --parentheses_;
    if (last.kind != Token::Kind::kWord || parentheses_ != 0 || !tokens().front().is("create")) return;
    const bool opens_body = last.is("atomic") && tokens()[tokens().size() - 2].is("begin");
    if (opens_body || opens_trigger(last) || (blocks_ != 0 && last.is("case"))) ++blocks_;
    if (blocks_ != 0 && last.is("end")) --blocks_;
  }

  bool opens_trigger(const Token& last) {
    return flavour_ == Flavour::kMixed && last.is("begin") &&
           (statement_.starts_with({"create", "trigger"}) ||
            statement_.starts_with({"create", "temp", "trigger"}));
  }

  std::string_view text_;
  Flavour flavour_;
  Statement statement_;
  size_t at_ = 0;
  size_t parentheses_ = 0;
  size_t blocks_ = 0;
};

}  // namespace

bool Token::is(std::string_view spelling) const {
  return (kind == Kind::kWord || kind == Kind::kSymbol) && equal_ignoring_case(text, spelling);
}

bool Statement::starts_with(std::initializer_list<std::string_view> words) const {
  return words.size() <= tokens.size() &&
         std::equal(words.begin(), words.end(), tokens.begin(),
                    [](std::string_view word, const Token& token) { return token.is(word); });
}

Statement scan_statement(std::string_view text, Flavour flavour) {
  return StatementScanner(text, flavour).scan();
}

}  // namespace maskfile::sql
