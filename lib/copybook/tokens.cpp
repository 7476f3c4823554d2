#include "copybook/tokens.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile::copybook {
namespace {

constexpr size_t kIndicatorColumn = 6;  // from 0
constexpr size_t kCodeColumns = 65;

std::string with_tabs_expanded(std::string_view line) {
  constexpr size_t kTabWidth = 8;
  std::string text;
  for (const char c : line) {
    const bool is_space = c == '\t' || c == '\r' || c == '\f' || c == 0x1A;
    text.append(c == '\t' ? kTabWidth - text.size() % kTabWidth : 1, is_space ? ' ' : c);
  }
  return text;
}

std::string in_capitals(std::string_view text) {
  std::string capitals(text);
  std::ranges::transform(capitals, capitals.begin(), to_upper);
  return capitals;
}

bool is_listing_control(std::string_view code) {
  const std::string word = in_capitals(code.substr(0, code.find_first_of(" .")));
  return word == "EJECT" || word == "SKIP1" || word == "SKIP2" || word == "SKIP3";
}

class Tokeniser {
 public:
  explicit Tokeniser(SourceForm form) : form_(form) {}

  void add_line(std::string_view line) {
    ++line_;
    if (trim_spaces(line).empty() || obeys_directive(line)) return;
    if (form_ == SourceForm::kFree) return start_code(line);
    if (line.size() <= kIndicatorColumn) return;
    const char indicator = line[kIndicatorColumn];
    std::string code(line.substr(kIndicatorColumn + 1));
    code.resize(kCodeColumns, ' ');
    if (indicator == ' ') return start_code(code);
    if (indicator == '-') return continue_code(trim_spaces(code));
    if (std::string_view("*/Dd").find(indicator) == std::string_view::npos)
      add(Token::Kind::kUnreadable, "column 7 holds neither a space, * nor -");
  }

  std::vector<Token> finish() {
    end_pending();
    tokens_.push_back({.line = tokens_.empty() ? 1 : tokens_.back().line});
    return std::move(tokens_);
  }

 private:
  bool obeys_directive(std::string_view line) {
    const size_t mark = std::min(line.find(">>"), line.find("$SET"));
    if (mark == line.npos || !trim_spaces(line.substr(0, mark)).empty()) return false;
    const std::string directive = in_capitals(line);
    if (directive.find("SOURCE") == directive.npos) {
      add(Token::Kind::kUnreadable, "a compiler directive could change the layout");
    } else {
      form_ = directive.find("FIXED") == directive.npos ? SourceForm::kFree : SourceForm::kFixed;
    }
    return true;
  }

  void start_code(std::string_view code) {
    code = trim_spaces(code);
    if (code.empty() || code.starts_with('*') || is_listing_control(code)) return;
    end_pending();
    scan(code);
  }

  // A literal goes on after a quote of its own; a word goes on with the first character.
  void continue_code(std::string_view code) {
    if (quote_ != 0 && !code.starts_with(quote_)) return end_pending();
    scan(code.substr(quote_ != 0 ? 1 : 0));
  }

  // The last word or literal stays pending, since the next line may continue it.
  void scan(std::string_view code) {
    for (size_t at = 0; at < code.size(); ++at) {
      const char c = code[at];
      if (quote_ != 0) {
        const bool is_doubled = c == quote_ && at + 1 < code.size() && code[at + 1] == quote_;
        if (c != quote_ || is_doubled) pending_.text += c;
        if (c == quote_ && !is_doubled) end_literal();
        at += is_doubled ? 1 : 0;
      } else if (code.substr(at).starts_with("*>")) {
        return;
      } else if (c == '"' || c == '\'') {
        start_literal(c);
      } else if (c == ' ') {
        end_pending();
      } else {
        if (pending_.text.empty()) pending_ = {Token::Kind::kWord, "", line_};
        pending_.text += to_upper(c);
      }
    }
  }

  void start_literal(char quote) {
    const bool is_hex = pending_.text == "X";
    if (!is_hex) end_pending();
    pending_ = {is_hex ? Token::Kind::kHex : Token::Kind::kText, "", line_};
    quote_ = quote;
  }

  void end_literal() {
    tokens_.push_back(std::move(pending_));
    pending_ = {};
    quote_ = 0;
  }

  // Punctuation counts only at the end of a word: inside one it is part of a picture or a number.
  void end_pending() {
    if (quote_ != 0) {
      pending_ = {Token::Kind::kUnreadable, "a literal is not closed", pending_.line};
      return end_literal();
    }
    std::string& word = pending_.text;
    const bool ends_entry = word.ends_with('.');
    if (ends_entry || word.ends_with(',') || word.ends_with(';')) word.pop_back();
    if (!word.empty()) tokens_.push_back(pending_);
    if (ends_entry) tokens_.push_back({Token::Kind::kPeriod, ".", pending_.line});
    pending_ = {};
  }

  void add(Token::Kind kind, std::string_view text) {
    end_pending();
    tokens_.push_back({kind, std::string(text), line_});
  }

  SourceForm form_;
  size_t line_ = 0;
  char quote_ = 0;  // of the open literal
  Token pending_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> read_tokens(std::string_view source, SourceForm form) {
  if (source.starts_with(utf8::kBom)) source.remove_prefix(utf8::kBom.size());
  Tokeniser tokeniser(form);
  while (!source.empty()) {
    const std::string_view line = source.substr(0, source.find('\n'));
    tokeniser.add_line(with_tabs_expanded(line));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
  }
  return tokeniser.finish();
}

}  // namespace maskfile::copybook
