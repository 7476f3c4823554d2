#include "filter/pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

[[noreturn]] void refuse_pattern(std::string_view why) {
  throw Error(Status::kUsage, concat("this pattern cannot be used: ", why));
}

// The offset after the escape at `at`, which covers a whole \Q...\E.
size_t skip_escape(std::string_view pattern, size_t at) {
  if (pattern.substr(at, 2) == "\\C") refuse_pattern("\\C matches a part of a character; write . instead");
  const std::string_view escaped = pattern.substr(at + 1);
  if (escaped.starts_with('v'))
    refuse_pattern("Java reads \\v as any line break and RE2 does not; write \\x0B");
  const size_t digits = std::min(escaped.find_first_not_of("0123456789"), escaped.size());
  if (digits != 0 && (escaped[0] != '0' || digits > 3)) {
    refuse_pattern("Java and RE2 read these digits after \\ differently; write a character's code as \\x41");
  }
  if (pattern.substr(at, 2) != "\\Q") return at + 2;
  const size_t end = pattern.find("\\E", at + 2);
  return end == std::string_view::npos ? pattern.size() : end + 2;
}

// The offset after the character class at `at`.
size_t skip_class(std::string_view pattern, size_t at) {
  at += pattern.substr(at, 2) == "[^" ? 2 : 1;
  for (const size_t first = at; at < pattern.size();) {
    if (pattern[at] == ']' && at != first) return at + 1;
    if (pattern[at] == '[') {
      refuse_pattern(
          "Java reads [ inside a class as a nested class and RE2 does not; write \\[ or list ranges");
    }
    if (pattern.substr(at, 2) == "&&") {
      refuse_pattern("Java reads && inside a class as an intersection and RE2 does not; list the ranges");
    }
    at = pattern[at] == '\\' ? skip_escape(pattern, at) : at + 1;
  }
  return at;
}

// Does this text, which follows a group, repeat it? A change of flags or an empty \Q\E may come between.
bool starts_with_repeat(std::string_view rest) {
  while (rest.starts_with("\\Q\\E") || rest.starts_with("(?")) {
    const size_t last = rest[0] == '(' ? rest.find_first_not_of("ims-", 2) : 3;
    if (rest[0] == '(' && rest[last] != ')') return false;
    rest.remove_prefix(last + 1);
  }
  if (!rest.starts_with('{')) return rest.starts_with('*') || rest.starts_with('+');
  return rest.size() > 1 && is_digit(rest[1]) && !rest.starts_with("{1}") && !rest.starts_with("{0,1}");
}

// Walks a pattern that RE2 accepted. Throws where Java differs; returns whether its groups are flat.
bool inspect_pattern(std::string_view pattern) {
  struct Group {
    bool captures;
    size_t captures_before;
  };
  std::vector<Group> open;
  size_t captures = 0;
  bool flat = true;
  for (size_t at = 0; at < pattern.size();) {
    const std::string_view rest = pattern.substr(at);
    at = rest[0] == '\\' ? skip_escape(pattern, at) : rest[0] == '[' ? skip_class(pattern, at) : at + 1;
    if (rest.starts_with("{,"))
      refuse_pattern("RE2 reads {, as plain text and Java refuses it; write {0, or \\{,");
    if (rest.starts_with("(?") && rest.substr(rest.find_first_not_of("ims-", 2)).starts_with('U')) {
      refuse_pattern("the flag U means Unicode classes to Java and lazy repeats to RE2; write \\pL or *?");
    }
    if (rest[0] == '(') {
      const bool capturing = !rest.starts_with("(?") || rest.starts_with("(?P<") || rest.starts_with("(?<");
      open.push_back({capturing, captures});
      captures += capturing ? 1 : 0;
    } else if (rest[0] == ')' && !open.empty()) {
      const size_t held = captures - open.back().captures_before;
      if ((held > 0 && starts_with_repeat(rest.substr(1))) || (open.back().captures && held > 1))
        flat = false;
      open.pop_back();
    }
  }
  return flat;
}

re2::StringPiece piece_of(std::string_view text) {
  return {text.data(), text.size()};
}

}  // namespace

struct Pattern::Compiled {
  explicit Compiled(std::string_view text) : expression(piece_of(text), RE2::Quiet) {
    if (!expression.ok()) refuse_pattern(printable(expression.error()));
    flat_groups = inspect_pattern(text);
    captures.resize(expression.NumberOfCapturingGroups() + 1);
  }

  RE2 expression;
  bool flat_groups = false;
  std::vector<re2::StringPiece> captures;  // the first is the whole match
};

Pattern::Pattern(std::string_view text) : compiled_(std::make_unique<Compiled>(text)) {}
Pattern::Pattern(const Pattern& other) : Pattern(other.compiled_->expression.pattern()) {}
Pattern::Pattern(Pattern&&) noexcept = default;
Pattern::~Pattern() = default;

size_t Pattern::group_count() const {
  return compiled_->captures.size() - 1;
}

bool Pattern::has_flat_groups() const {
  return compiled_->flat_groups;
}

bool Pattern::matches(std::string_view text) const {
  return compiled_->expression.Match(piece_of(text), 0, text.size(), RE2::ANCHOR_BOTH, nullptr, 0);
}

bool Pattern::matches(std::string_view text, std::span<std::string_view> groups) {
  std::vector<re2::StringPiece>& captures = compiled_->captures;
  if (!compiled_->expression.Match(piece_of(text), 0, text.size(), RE2::ANCHOR_BOTH, captures.data(),
                                   static_cast<int>(captures.size()))) {
    return false;
  }
  for (size_t i = 0; i < groups.size(); ++i) groups[i] = {captures[i + 1].data(), captures[i + 1].size()};
  return true;
}

std::optional<std::string_view> Pattern::find(std::string_view text, size_t from) const {
  re2::StringPiece found;
  if (!compiled_->expression.Match(piece_of(text), from, text.size(), RE2::UNANCHORED, &found, 1)) return {};
  return std::string_view(found.data(), found.size());
}

// One search is linear, but it may read to the end of the text before it settles for a short match, as
// `a.*b|a` does. So later searches see only a window, which doubles until a match ends in its first half.
void Pattern::find_all(std::string_view text, std::vector<std::string_view>& matches) const {
  constexpr size_t kUnboundedSearches = 256;
  constexpr size_t kSmallestWindow = 512;
  for (size_t from = 0, searches = 0; from < text.size(); ++searches) {
    re2::StringPiece found;
    size_t end = 0;
    for (size_t window = searches < kUnboundedSearches ? text.size() : kSmallestWindow;; window *= 2) {
      const size_t limit = std::min(text.size(), from + window);
      const bool matched =
          compiled_->expression.Match(piece_of(text), from, limit, RE2::UNANCHORED, &found, 1);
      if (matched) end = found.data() + found.size() - text.data();
      if (matched && (limit == text.size() || end <= from + window / 2)) break;
      if (limit == text.size()) return;
    }
    if (!found.empty()) matches.emplace_back(found.data(), found.size());
    from = utf8::advance(text, end, found.empty() ? 1 : 0);
  }
}

}  // namespace maskfile
