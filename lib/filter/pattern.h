#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace maskfile {

// A regular expression in RE2's syntax, over valid UTF-8. Threads that share an RE2 wait for its lock, so a
// copy compiles one of its own.
class Pattern {
 public:
  // Throws an Error if RE2 rejects the pattern, or if Java would read it differently.
  explicit Pattern(std::string_view text);
  Pattern(const Pattern& other);
  Pattern(Pattern&&) noexcept;
  ~Pattern();

  size_t group_count() const;
  // False if a capturing group is repeated or stands inside another, so that captures could miss or overlap.
  bool has_flat_groups() const;

  // Both are true if the whole of `text` matches. A group that took no part has a null data().
  bool matches(std::string_view text) const;
  bool matches(std::string_view text, std::span<std::string_view> groups);

  // The leftmost match that starts at `from` or later, as a part of `text`. `\b` and `^` see what precedes.
  std::optional<std::string_view> find(std::string_view text, size_t from = 0) const;
  // Appends the matches that are not empty, from left to right, in time linear in the text. To that end, past
  // the 256th match, one that is longer than 256 bytes may lose to a shorter one.
  void find_all(std::string_view text, std::vector<std::string_view>& matches) const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace maskfile
