// The one forward pass over a text, with simdjson On-Demand.
//
// simdjson finds the tokens, checks the UTF-8 and refuses control characters in strings. It checks the rest
// only where it is asked for a value, so the walk visits every value and skips none. It never has simdjson
// convert one: that would refuse huge numbers and half surrogate pairs, which are valid, and would copy
// strings that nobody reads. The spelling of numbers, literals and escapes is checked here instead, and so
// are the depth and what follows the last bracket. In a cut-off text simdjson takes the byte after the end,
// which may be anything, for the next comma or bracket; so every position is checked against the end.
//
// What must stay true: a text is accepted exactly if the plain checker in syntax.h accepts it, and a token's
// span is the bytes as written, since everything around a masked value is copied.

#include "json/tokens.h"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <span>

#include "json/syntax.h"

namespace maskfile::json {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr size_t kHugeText = 1 << 20;

static_assert(Buffer::kPadding >= simdjson::SIMDJSON_PADDING);

// Up to 16 digits with no leading zero, as most numbers are. It reads 16 bytes and takes no branch, since the
// lengths of numbers cannot be predicted.
bool is_short_natural(std::string_view written) {
  using Bytes = unsigned char __attribute__((vector_size(16)));
  constexpr Bytes kPlaces = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Bytes bytes;
  std::memcpy(&bytes, written.data(), sizeof bytes);
  const auto strays = (bytes - '0' > 9) & (kPlaces < static_cast<unsigned char>(written.size()));
  uint64_t halves[2];
  std::memcpy(halves, &strays, sizeof halves);
  return (halves[0] | halves[1] | (written.size() - 1) / sizeof bytes | (written.front() == '0' ? 1 : 0)) ==
         0;
}

bool is_literal(std::string_view written) {
  const auto is = [written](std::string_view word) {
    return std::memcmp(written.data(), word.data(), word.size()) == 0;
  };
  return written.size() == 4 ? is("null") || is("true") : written.size() == 5 && is("false");
}

// Each function that reads a value fills its token and those beneath it, and returns the first that is still
// free; or null, if the text is not valid or there is no room.
class TokenWalk {
 public:
  // `text` runs from the start of the buffer to the end of the JSON.
  TokenWalk(std::string_view text, size_t begin, std::span<Token> room)
      : text_(text), backslash_(text.find('\\', begin)), first_(room.data()), limit_(&room.back()) {}

  bool ran_out_of_room() const { return ran_out_; }

  template <class Source>
  [[gnu::flatten]] Token* container(Source& source, size_t begin, Token* token, size_t depth_left) {
    if (depth_left == 0 || !has_room(token)) return nullptr;
    token->begin = begin;
    token->escaped = false;
    token->short_natural = false;
    Token* free = token + 1;
    size_t read_to = begin + 1;
    if (text_[begin] == '{') {
      token->kind = Kind::kObject;
      auto object = source.get_object();
      if (object.error()) return nullptr;
      for (auto field : object.value_unsafe()) {
        // Not get(): copying a field that was just written stalls the CPU.
        if (field.error() || !has_room(free)) return nullptr;
        free = member(field.value_unsafe(), free, read_to, depth_left - 1);
        if (free == nullptr) return nullptr;
      }
    } else {
      token->kind = Kind::kArray;
      auto array = source.get_array();
      if (array.error()) return nullptr;
      for (auto item : array.value_unsafe()) {
        if (item.error() || !has_room(free)) return nullptr;
        free = element(item.value_unsafe(), free, read_to, depth_left - 1);
        if (free == nullptr) return nullptr;
      }
    }
    token->end = skip_space(text_, read_to) + 1;
    token->next = free - first_;
    return token->end <= text_.size() ? free : nullptr;
  }

 private:
  bool has_room(const Token* free) {
    if (free >= limit_) ran_out_ = true;
    return free < limit_;
  }

  Token* member(ondemand::field& field, Token* token, size_t& read_to, size_t depth_left) {
    const std::string_view written = field.value().raw_json_token();
    const size_t key_begin = offset(field.key().raw());
    size_t key_end = offset(written.data()) - 2;
    while (text_[key_end] != '"') --key_end;
    const bool escaped = backslash_ < key_end;
    if (escaped && !pass_escapes(key_end)) return nullptr;
    token->lead = key_begin - 1;
    token->key_size = key_end - key_begin;
    token->key_escaped = escaped;
    return value(field.value(), written, token, read_to, depth_left);
  }

  Token* element(ondemand::value& source, Token* token, size_t& read_to, size_t depth_left) {
    const std::string_view written = source.raw_json_token();
    if (offset(written.data()) >= text_.size()) return nullptr;
    token->lead = offset(written.data());
    token->key_size = 0;
    token->key_escaped = false;
    return value(source, written, token, read_to, depth_left);
  }

  // `written` is simdjson's first token of the value, with the white space after it.
  Token* value(ondemand::value& source, std::string_view written, Token* token, size_t& read_to,
               size_t depth_left) {
    const size_t begin = offset(written.data());
    const char first = written.front();
    if (first == '{' || first == '[') {
      ondemand::value nested = source;
      Token* free = container(nested, begin, token, depth_left);
      if (free != nullptr) read_to = token->end;
      return free;
    }

    while (written.back() <= ' ' && is_space(written.back())) written.remove_suffix(1);
    read_to = begin + written.size();
    const bool escaped = backslash_ < read_to;
    Kind kind = Kind::kString;
    bool short_natural = false;
    if (first == '"') {
      // Left unread, a string that a colon follows would be skipped as if it were a key.
      if (source.get_raw_json_string().error() || (escaped && !pass_escapes(read_to - 1))) return nullptr;
    } else if (first <= '9') {
      kind = Kind::kNumber;
      short_natural = is_short_natural(written);
      if (!short_natural && !is_number(written)) return nullptr;
    } else {
      kind = first == 'n' ? Kind::kNull : Kind::kBoolean;
      if (!is_literal(written)) return nullptr;
    }
    token->begin = begin;
    token->end = read_to;
    token->next = token + 1 - first_;
    token->kind = kind;
    token->escaped = escaped;
    token->short_natural = short_natural;
    return token + 1;
  }

  // Checks the escapes of the string whose closing quote is at `end`.
  bool pass_escapes(size_t end) {
    while (backslash_ < end) {
      const size_t length = escape_length(text_.substr(backslash_, end - backslash_));
      if (length == 0) return false;
      backslash_ = text_.find('\\', backslash_ + length);
    }
    return true;
  }

  size_t offset(const char* at) const { return at - text_.data(); }

  std::string_view text_;
  size_t backslash_;  // the next one, so that a string with none is never looked into
  const Token* first_;
  const Token* limit_;  // the last stays free for the root of the next text
  bool ran_out_ = false;
};

}  // namespace

struct Tokens::Parser {
  ondemand::parser parser;
};

Tokens::Tokens() : parser_(std::make_unique<Parser>()), room_(64) {}
Tokens::~Tokens() = default;

void Tokens::reset(const Buffer& bytes) {
  bytes_ = bytes.data();
  size_ = 0;
  texts_.clear();
}

bool Tokens::scan(size_t begin, size_t end, size_t max_depth) {
  begin = skip_space({bytes_, end}, begin);
  while (end > begin && is_space(bytes_[end - 1])) --end;
  const size_t size = end - begin;
  if (size < 2) return false;
  const char first = bytes_[begin];
  const char last = bytes_[end - 1];
  if (!(first == '{' && last == '}') && !(first == '[' && last == ']')) return false;

  // By itself the parser would allocate again for every text that is a byte longer than those before it.
  ondemand::parser& parser = parser_->parser;
  if (size > parser.capacity() && parser.allocate(std::min(std::bit_ceil(size), parser.max_capacity()))) {
    throw std::bad_alloc();
  }
  while (true) {
    ondemand::document document;
    if (parser.iterate(bytes_ + begin, size, size + Buffer::kPadding).get(document)) return false;
    TokenWalk walk({bytes_, end}, begin, room_);
    Token& root = room_[size_];
    root = {.lead = static_cast<uint32_t>(begin)};
    if (walk.container(document, begin, &root, max_depth) != nullptr && root.end == end) {
      size_ = root.next;
      // Its index of a huge text takes four times the text's size.
      if (size > kHugeText) parser = ondemand::parser();
      return true;
    }
    if (!walk.ran_out_of_room()) return false;
    make_room({bytes_ + begin, size});
  }
}

void Tokens::make_room(std::string_view text) {
  size_t wanted = 2 * room_.size();
  if (text.size() > kHugeText) {
    // Every value but the first follows one of these. The old room goes before the new is taken.
    const auto precedes_value = [](char byte) { return byte == ',' || byte == '[' || byte == '{'; };
    const size_t most = size_ + std::ranges::count_if(text, precedes_value) + 2;
    wanted = std::max(std::min(4 * room_.size(), most), room_.size() + 1);
    room_.resize(size_);
    room_.shrink_to_fit();
    room_.reserve(wanted);
  }
  room_.resize(wanted);
}

bool Tokens::same_value(const Token& a, const Token& b) {
  if (a.kind != b.kind) return false;
  const std::string_view inner(bytes_ + a.text_begin(), a.text_end() - a.text_begin());
  return a.kind == Kind::kNull || has_text(b, a.escaped ? unescape(inner, key_scratch_) : inner);
}

std::string_view Tokens::unescape(std::string_view inner, Buffer& scratch) {
  scratch.clear();
  append_unescaped(inner, scratch);
  return scratch.view();
}

}  // namespace maskfile::json
