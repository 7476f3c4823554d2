// Runs the grammar over 64 bytes at a time, with the best instructions that the CPU has.
//
// Counting quotes tells which bytes are inside them, but only if every quote really opens or closes a field:
// two rows that each hold `12" tv` would merge into one. So the shortcut first checks that each quote it
// takes for an opener follows a separator and each closer precedes one. If not, or if the block holds
// anything else that needs thought, the grammar's machine reads that block instead.
//
// What must stay true: the records and cuts are those that the machine alone would give, on every instruction
// set and wherever the blocks begin. test/formats/scanner_test.cpp compares the two.

#include "formats/delimited/scanner.h"

#include <algorithm>
#include <array>
#include <span>

#include "formats/delimited/grammar.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/delimited/scanner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maskfile::delimited::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Bit i is set if byte i of the block equals `wanted`.
HWY_INLINE uint64_t find_byte(const char* block, char wanted) {
  const hn::CappedTag<uint8_t, 64> tag;
  const auto needle = hn::Set(tag, static_cast<uint8_t>(wanted));
  uint64_t found = 0;
  for (size_t i = 0; i < 64; i += hn::Lanes(tag)) {
    uint64_t bits = 0;
    const auto bytes = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(block) + i);
    hn::StoreMaskBits(tag, hn::Eq(bytes, needle), reinterpret_cast<uint8_t*>(&bits));
    found |= bits << i;
  }
  return found;
}

// Bit i is set if an odd number of bits are set at or below i.
HWY_INLINE uint64_t running_parity(uint64_t bits) {
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

// The lowest set bit, or any number if there is none, so that spare offsets can be written without a branch.
HWY_INLINE uint32_t lowest_bit(uint64_t bits) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  return static_cast<uint32_t>(_tzcnt_u64(bits));
#else
  return static_cast<uint32_t>(__builtin_ctzll(bits | uint64_t{1} << 63));
#endif
}

// The bytes that can change the grammar's state.
class Needles {
 public:
  explicit Needles(const Dialect& dialect)
      : delimiter_(dialect.delimiter[0]),
        quote_(dialect.quote.value_or('"')),
        has_quote_(dialect.quote ? ~uint64_t{0} : 0) {
    if (dialect.escape) rare_[rare_count_++] = *dialect.escape;
    if (!dialect.comment.empty()) rare_[rare_count_++] = dialect.comment[0];
    if (!dialect.terminator.empty()) rare_[rare_count_++] = dialect.terminator[0];
  }

  HWY_INLINE uint64_t quotes(const char* block) const { return find_byte(block, quote_) & has_quote_; }
  HWY_INLINE uint64_t delimiters(const char* block) const { return find_byte(block, delimiter_); }
  HWY_INLINE static uint64_t breaks(const char* block) {
    return find_byte(block, '\n') | find_byte(block, '\r');
  }
  // Those that only the machine understands.
  HWY_INLINE uint64_t rare(const char* block) const {
    uint64_t found = 0;
    for (size_t i = 0; i < rare_count_; ++i) found |= find_byte(block, rare_[i]);
    return found;
  }

  HWY_INLINE bool has_rare() const { return rare_count_ != 0; }
  HWY_INLINE bool is_separator(char byte) const { return byte == delimiter_ || byte == '\n' || byte == '\r'; }

 private:
  const char delimiter_;  // its first byte
  const char quote_;
  const uint64_t has_quote_;
  std::array<char, 3> rare_{};
  size_t rare_count_ = 0;
};

constexpr size_t kRunBlocks = 32;
constexpr size_t kRunSize = kRunBlocks * 64;

// The delimiters of a block that has any.
struct BlockCuts {
  uint64_t bits;
  uint32_t base;
};
struct BlockBreaks {
  uint64_t bits;
  uint64_t cuts;  // of the same block
  uint32_t base;
  uint32_t cuts_before;
};

// Spare entries are written too: a loop that ends at the last real one is mispredicted in most blocks.
HWY_INLINE void list_cuts(std::span<const BlockCuts> blocks, uint32_t* out) {
  for (auto [left, base] : blocks) {
    uint32_t* next = out;
    out += hwy::PopCount(left);
    do {
      for (int i = 0; i < 8; ++i, left &= left - 1) *next++ = base + lowest_bit(left);
    } while (left != 0);
  }
}

HWY_INLINE size_t list_breaks(std::span<const BlockBreaks> blocks, Grammar::LineBreak* out) {
  size_t count = 0;
  for (const BlockBreaks& block : blocks) {
    for (uint64_t left = block.bits; left != 0; left &= left - 1) {
      out[count].at = block.base + lowest_bit(left);
      out[count++].cuts_before = block.cuts_before + hwy::PopCount(block.cuts & (left - 1) & ~left);
    }
  }
  return count;
}

// For a one-byte delimiter and ordinary line ends: takes whole blocks from `begin` to `end`, but stops at one
// that needs the machine. Returns where it stopped. A byte must follow `end`.
template <bool kHasRare>
HWY_NOINLINE size_t take_shortcut(Grammar& grammar, const Needles needles, const char* text, size_t begin,
                                  size_t end) {
  std::array<BlockCuts, kRunBlocks + 1> with_cuts;
  std::array<BlockBreaks, kRunBlocks + 1> with_breaks;
  BlockCuts* next_with_cuts = with_cuts.data();
  BlockBreaks* next_with_breaks = with_breaks.data();
  uint32_t cut_count = 0;
  uint64_t quoted = grammar.quoted() ? ~uint64_t{0} : 0;
  size_t base = begin;
  for (; base + 64 <= end; base += 64) {
    const char* block = text + base;
    if (kHasRare && needles.rare(block) != 0) break;
    const uint64_t quotes = needles.quotes(block);
    const uint64_t breaks = Needles::breaks(block);
    uint64_t cuts = needles.delimiters(block);
    if ((quotes | quoted) != 0) {
      const uint64_t inside = quoted ^ running_parity(quotes);  // from an opening quote up to its closing one
      const uint64_t closers = quotes & ~inside;
      const uint64_t after_separator =
          base == begin ? grammar.is_field_begin(begin) : needles.is_separator(block[-1]);
      // A doubled quote reads as a closer and then an opener.
      const uint64_t may_open = (cuts | breaks | closers) << 1 | after_separator;
      const uint64_t may_close = (cuts | breaks | quotes) >> 1 | uint64_t{needles.is_separator(block[64])}
                                                                     << 63;
      if (((quotes & inside & ~may_open) | (closers & ~may_close) | (breaks & inside)) != 0) break;
      quoted = 0 - (inside >> 63);
      cuts &= ~inside;
    }
    // Every block is written down, but only one with marks is kept.
    *next_with_breaks = {breaks, cuts, static_cast<uint32_t>(base), cut_count};
    next_with_breaks += breaks != 0 ? 1 : 0;
    *next_with_cuts = {cuts, static_cast<uint32_t>(base)};
    next_with_cuts += cuts != 0 ? 1 : 0;
    cut_count += hwy::PopCount(cuts);
  }
  std::array<uint32_t, kRunSize + 8> cuts;
  std::array<Grammar::LineBreak, kRunSize> breaks;
  list_cuts({with_cuts.data(), next_with_cuts}, cuts.data());
  const size_t break_count = list_breaks({with_breaks.data(), next_with_breaks}, breaks.data());
  grammar.take_run({cuts.data(), cut_count}, {breaks.data(), break_count}, quoted != 0);
  return base;
}

void scan_blocks(const Dialect& dialect, const ScanRange& range, Chunk& into) {
  const Needles needles(dialect);
  const bool has_shortcut = dialect.delimiter.size() == 1 && dialect.terminator.empty();
  const size_t size = range.text.size();
  const size_t first_record = into.records.size();
  Grammar grammar(dialect, range, into);
  for (size_t base = range.begin; base < size;) {
    if (range.most != SIZE_MAX && into.records.size() - first_record >= range.most) {
      grammar.abandon_rest();
      break;
    }
    if (has_shortcut && grammar.is_settled(base)) {
      const size_t run_end = base + kRunSize;
      base = (needles.has_rare() ? take_shortcut<true> : take_shortcut<false>)(grammar, needles,
                                                                               range.text.data(), base,
                                                                               std::min(run_end, size - 1));
      if (base == run_end) continue;
    }
    const char* block = range.text.data() + base;
    const uint64_t valid = size - base >= 64 ? ~uint64_t{0} : (uint64_t{1} << (size - base)) - 1;
    const uint64_t marks =
        needles.quotes(block) | needles.delimiters(block) | Needles::breaks(block) | needles.rare(block);
    for (uint64_t left = marks & valid; left != 0; left &= left - 1) grammar.step(base + lowest_bit(left));
    base += 64;
  }
  grammar.finish();
  if (into.records.size() - first_record > range.most) into.unframe(first_record + range.most);
}

}  // namespace maskfile::delimited::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maskfile::delimited {

HWY_EXPORT(scan_blocks);

void scan(const Dialect& dialect, const ScanRange& range, Chunk& into) {
  HWY_DYNAMIC_DISPATCH(scan_blocks)(dialect, range, into);
}

bool scan_one(const Dialect& dialect, std::string_view text, Chunk& scratch) {
  scratch.unframe(0);
  scan(dialect, {text, 0, true, 1}, scratch);
  if (scratch.records.empty()) scratch.records.emplace_back();
  return scratch.records[0].end == text.size();
}

std::vector<int64_t> instruction_sets() {
  const auto sets = hwy::SupportedAndGeneratedTargets();
  return {sets.begin(), sets.end()};
}

void use_instruction_set(int64_t set) {
  hwy::SetSupportedTargetsForTest(set);
}

}  // namespace maskfile::delimited
#endif
