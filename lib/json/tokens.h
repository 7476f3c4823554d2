#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "json/syntax.h"

namespace maskfile::json {

inline constexpr size_t kMaxDepth = 512;

using TokenId = uint32_t;

enum class Kind : uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

// Where one value is written. What an object or array holds follows it directly, so its members are
// `for (id = container + 1; id < tokens[container].next; id = tokens[id].next)`.
struct Token {
  uint32_t lead = 0;      // the opening quote of its key; `begin` if it has none
  uint32_t key_size = 0;  // between the quotes, as written
  uint32_t begin = 0;     // with its quotes or brackets
  uint32_t end = 0;
  TokenId next = 0;  // the first token that is not beneath it
  Kind kind = Kind::kNull;
  bool escaped = false;  // a string with a backslash
  bool key_escaped = false;
  bool short_natural = false;  // a number from 1 to 10^16 - 1, written as plain digits

  bool is_container() const { return kind >= Kind::kArray; }
  // Where its text stands: inside the quotes of a string.
  uint32_t text_begin() const { return kind == Kind::kString ? begin + 1 : begin; }
  uint32_t text_end() const { return kind == Kind::kString ? end - 1 : end; }
};

// The values of the JSON texts in one buffer, as a flat list of spans that is reused from buffer to buffer.
// One thread uses it. A copy starts empty.
class Tokens {
 public:
  Tokens();
  Tokens(const Tokens& /*other*/) : Tokens() {}
  Tokens& operator=(const Tokens&) = delete;
  ~Tokens();

  // Forgets all tokens and texts. `bytes` must be under 4 GiB, and stay as they are until the next reset.
  void reset(const Buffer& bytes);
  // Adds the tokens of the text between two offsets; the first is size(). Returns false, and adds none,
  // unless the text is exactly one valid object or array.
  bool scan(size_t begin, size_t end, size_t max_depth = kMaxDepth);

  TokenId size() const { return size_; }
  const Token& operator[](TokenId id) const { return room_[id]; }

  // Calls `visit` with the id of each member or element that passes `may_matter`. That test is made on many
  // before any is visited, so it costs no branch: where in a record the few that matter stand is hard to
  // predict.
  template <class Test, class Visit>
  void for_children(TokenId parent, const Test& may_matter, const Visit& visit) const {
    constexpr size_t kBlock = 16;
    const TokenId stop = room_[parent].next;
    for (TokenId id = parent + 1; id < stop;) {
      TokenId passed[kBlock];
      size_t count = 0;
      for (; id < stop && count < kBlock; id = room_[id].next) {
        passed[count] = id;
        count += may_matter(room_[id]) ? 1 : 0;
      }
      for (size_t i = 0; i < count; ++i) visit(passed[i]);
    }
  }
  // Where the member or element before this one ends. There must be one.
  uint32_t end_before(const Token& token) const {
    uint32_t comma = token.lead - 1;
    while (bytes_[comma] != ',') --comma;
    while (is_space(bytes_[comma - 1])) --comma;
    return comma;
  }

  std::string_view written(const Token& token) const {
    return {bytes_ + token.begin, token.end - token.begin};
  }
  // A string unescaped, nothing for null, and anything else as written. Valid until the next reset.
  std::string_view text(const Token& token) {
    const std::string_view text = passing_text(token);
    return token.escaped ? texts_.store(text) : text;
  }
  // Like text(token) == wanted, but keeps nothing.
  bool has_text(const Token& token, std::string_view wanted) { return passing_text(token) == wanted; }
  // Of one kind, and with one text.
  bool same_value(const Token& a, const Token& b);
  // The byte after the opening quote of its key.
  unsigned char key_initial(const Token& token) const { return bytes_[token.lead + 1]; }
  // Unescaped. Valid until the next call of key() or same_value().
  std::string_view key(const Token& token) {
    const std::string_view inner(bytes_ + token.lead + 1, token.key_size);
    return token.key_escaped ? unescape(inner, key_scratch_) : inner;
  }

 private:
  std::string_view passing_text(const Token& token) {
    if (token.kind != Kind::kString) return token.kind == Kind::kNull ? std::string_view() : written(token);
    const std::string_view inner(bytes_ + token.begin + 1, token.end - token.begin - 2);
    return token.escaped ? unescape(inner, text_scratch_) : inner;
  }
  void make_room(std::string_view text);
  static std::string_view unescape(std::string_view inner, Buffer& scratch);

  struct Parser;
  std::unique_ptr<Parser> parser_;
  const char* bytes_ = nullptr;
  std::vector<Token> room_;  // the first size_ are in use
  TokenId size_ = 0;
  Arena texts_;
  Buffer text_scratch_;
  Buffer key_scratch_;
};

}  // namespace maskfile::json
