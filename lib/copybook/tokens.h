#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace maskfile::copybook {

// In fixed form, columns 1 to 6 and those from 73 on are not code, and column 7 marks comments and
// continuations. In free form every column is code.
enum class SourceForm { kFixed, kFree };

struct Token {
  enum class Kind {
    kWord,  // in capitals: a name, a keyword, a number or a picture
    kText,  // a literal without its quotes
    kHex,   // the digits of X'..'
    kPeriod,
    kUnreadable,  // `text` says why
    kEnd,
  };
  Kind kind = Kind::kEnd;
  std::string text;
  size_t line = 0;
};

// Ends with kEnd. A directive such as `>>SOURCE FORMAT FREE` overrules `form`.
std::vector<Token> read_tokens(std::string_view source, SourceForm form);

}  // namespace maskfile::copybook
