#include "formats/columns/kept_spellings.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

// These bound the work for a value by a multiple of its size.
constexpr size_t kMostLongEscapes = 64;  // distinct ones that stand for several bytes
constexpr size_t kCandidatesTried = 16;
constexpr size_t kNeighboursCompared = 8;

// An escape of a varying length, such as `\1`, would take in a digit that now follows it.
bool would_grow(const Escapes& escapes, std::string_view written, std::string_view following) {
  if (escapes.style != Escapes::Style::kPostgres || written.size() < 2 || following.empty()) return false;
  std::array<char, 5> joined{};
  written.copy(joined.data(), joined.size() - 1);
  joined[written.size()] = following[0];
  char byte = 0;
  return escapes.read({joined.data(), written.size() + 1}, &byte).written != written.size();
}

}  // namespace

std::span<const KeptSpellings::Kept> KeptSpellings::find(std::string_view original, std::string_view result) {
  kept_.clear();
  decode(original);
  std::ranges::sort(old_, {}, [this](const Kept& old) { return std::pair(meaning(old), old.at); });
  size_t long_escapes = 0;
  for (auto first = old_.begin(); first != old_.end();) {
    const auto last =
        std::find_if(first, old_.end(), [&](const Kept& old) { return meaning(old) != meaning(*first); });
    if (first->size == 1 || ++long_escapes <= kMostLongEscapes) pair_up({first, last}, result);
    first = last;
  }
  std::ranges::sort(kept_, {}, [](const Kept& kept) { return std::pair(kept.at, SIZE_MAX - kept.size); });
  size_t count = 0;
  for (const Kept& kept : kept_) {
    if (count != 0 && kept.at < kept_[count - 1].at + kept_[count - 1].size) continue;
    if (!escapes_ || !would_grow(*escapes_, kept.written, result.substr(kept.at + kept.size)))
      kept_[count++] = kept;
  }
  return std::span(kept_).first(count);
}

void KeptSpellings::decode(std::string_view original) {
  old_.clear();
  value_.clear();
  char* const value = value_.extend(original.size());
  size_t size = 0;
  for (size_t at = 0; at < original.size();) {
    Escapes::Step step{1, 1};
    value[size] = original[at];
    const bool is_mark = escapes_ && original[at] == escapes_->mark;
    if (is_mark) step = escapes_->read(original.substr(at), value + size);
    // A mark that escapes nothing is kept only in HL7; elsewhere it would escape whatever came to follow it.
    bool is_notable = is_mark && (step.written > 1 || escapes_->style == Escapes::Style::kHl7);
    if (const size_t separator = separators_.find(original[at]); separator != separators_.npos) {
      value[size] = meanings_[separator];
      is_notable = true;
    }
    if (is_notable) old_.push_back({size, step.decoded, original.substr(at, step.written)});
    at += step.written;
    size += step.decoded;
  }
  value_.truncate(size);
}

// Walks both texts character by character. False, having kept nothing, unless they go in step to their ends.
bool KeptSpellings::keep_in_place(std::span<const Kept> old, std::string_view result) {
  const std::string_view value = value_.view();
  const size_t had = kept_.size();
  size_t in_value = 0;
  size_t in_result = 0;
  while (in_value < value.size() && in_result < result.size()) {
    if (!old.empty() && old.front().at == in_value) {
      if (!result.substr(in_result).starts_with(meaning(old.front()))) break;
      kept_.push_back({in_result, old.front().size, old.front().written});
      old = old.subspan(1);
    }
    utf8::next(value, in_value);
    utf8::next(result, in_result);
  }
  const bool is_in_step = old.empty() && in_value == value.size() && in_result == result.size();
  if (!is_in_step) kept_.resize(had);
  return is_in_step;
}

// All of `old` mean the same text.
void KeptSpellings::pair_up(std::span<const Kept> old, std::string_view result) {
  const std::string_view text = meaning(old.front());
  if (keep_in_place(old, result)) return;
  candidates_.clear();
  for (size_t at = result.find(text); at != result.npos; at = result.find(text, at + text.size()))
    candidates_.push_back(at);
  // An escaped letter or digit may have been masked, and the same one may have come up by chance elsewhere.
  const bool is_chance = is_alphanumeric(text[0]) || static_cast<unsigned char>(text[0]) >= 0x80;
  size_t occurrences = 0;
  for (size_t at = value_.view().find(text); at != text.npos; at = value_.view().find(text, at + text.size()))
    ++occurrences;
  const bool all_stay = occurrences == candidates_.size() && !is_chance;

  size_t next = 0;  // the first candidate that is still free
  size_t searched = 0;
  for (size_t i = 0; i < old.size() && next < candidates_.size(); ++i) {
    size_t best = next;
    if (all_stay) {
      // Pass over the occurrences that were written plainly.
      for (; (searched = value_.view().find(text, searched)) < old[i].at; searched += text.size()) ++best;
      searched = old[i].at + text.size();
      if (best >= candidates_.size()) return;
    } else {
      const auto likeness_of = [&](size_t candidate) {
        return likeness(old[i], result, candidates_[candidate]);
      };
      // Enough candidates must be left for the later occurrences.
      const size_t end = candidates_.size() - std::min(candidates_.size(), old.size() - i - 1);
      for (size_t other = next + 1; other < std::min(end, next + kCandidatesTried); ++other) {
        if (likeness_of(other) > likeness_of(best)) best = other;
      }
      // Where occurrences were lost, this one may be among them, and a later one the better match.
      const bool yields = old.size() - i > candidates_.size() - next && i + 1 < old.size() &&
                          likeness(old[i + 1], result, candidates_[best]) > likeness_of(best);
      if (yields || (is_chance && likeness_of(best) < 2)) continue;
    }
    kept_.push_back({candidates_[best], text.size(), old[i].written});
    next = best + 1;
  }
}

// How many bytes agree on both sides of the two occurrences. Reaching the edge of both texts counts as one.
size_t KeptSpellings::likeness(const Kept& old, std::string_view result, size_t at) const {
  const auto agreeing = [](auto a, auto a_end, auto b, auto b_end) {
    size_t count = 0;
    for (; count < kNeighboursCompared && a != a_end && b != b_end && *a == *b; ++a, ++b) ++count;
    return count + (a == a_end && b == b_end ? 1 : 0);
  };
  const std::string_view value = value_.view();
  const std::string_view old_before = value.substr(0, old.at);
  const std::string_view old_after = value.substr(old.at + old.size);
  const std::string_view before = result.substr(0, at);
  const std::string_view after = result.substr(at + old.size);
  return agreeing(old_before.rbegin(), old_before.rend(), before.rbegin(), before.rend()) +
         agreeing(old_after.begin(), old_after.end(), after.begin(), after.end());
}

}  // namespace maskfile
