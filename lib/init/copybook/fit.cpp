// Wrong descriptions give themselves away. Some cannot hold at all: a number that is not one, control bytes
// in a text. Others are only unlikely: a text that starts with spaces or has a gap inside, data in a FILLER.
// The weights are rough bits of evidence, and only their differences between alternatives matter.
#include "init/copybook/fit.h"

#include <algorithm>

#include "formats/mainframe/field_values.h"
#include "values/decimal.h"

namespace maskfile::init {
namespace {

using copybook::Item;

constexpr int kDeclaredValueFound = 30;
constexpr int kDeclaredValueMissed = -6;
constexpr int kLengthAgrees = 20;
constexpr int kDataInFiller = -8;
constexpr int kTextAligned = 4;
constexpr int kBeyondItsPicture = -10;

bool is_control_byte(char byte, const mainframe::CodePage& page) {
  return byte != 0 && static_cast<uint8_t>(byte) < static_cast<uint8_t>(page.space());
}

int plus(int a, int b) {
  return std::min(a, b) <= FitJudge::kMisfit ? FitJudge::kMisfit : std::max(a + b, FitJudge::kMisfit + 1);
}

}  // namespace

std::vector<Alternatives> areas_of(const Item& group) {
  std::vector<Alternatives> areas;
  for (const Item& item : group.children) {
    if (!item.redefines) areas.emplace_back(&item, 0);
    areas.back() = {areas.back().data(), areas.back().size() + 1};
  }
  return areas;
}

size_t size_of(Alternatives area) {
  return std::ranges::max_element(area, {}, &Item::total_size)->total_size();
}

bool only_reserves(const Item& item, Alternatives area) {
  const Item& inner = item.children.size() == 1 ? item.children[0] : item;
  return &item == area.data() && area.size() > 1 && inner.picture && !inner.number() &&
         item.size == size_of(area);
}

mainframe::Field field_of(const Item& item) {
  return {.name = item.name, .width = item.size, .offset = item.offset, .number = item.number()};
}

bool holds_value(const std::vector<copybook::ValueRange>& values, std::string_view value, bool is_number) {
  const std::optional<Decimal> number = is_number ? parse_decimal(value) : std::nullopt;
  return std::ranges::any_of(values, [&](const copybook::ValueRange& range) {
    const std::optional<Decimal> first = number ? parse_decimal(range.first) : std::nullopt;
    const std::optional<Decimal> last = first ? parse_decimal(range.last) : std::nullopt;
    if (last) return compare(*first, *number) <= 0 && compare(*number, *last) <= 0;
    return range.first <= value && value <= range.last;
  });
}

int FitJudge::judge(const Item& item, Alternatives area, std::string_view record) const {
  arena_.clear();
  bool varies = false;
  const int weight = judge_item(item, 0, record, varies);
  const size_t end = item.offset + item.total_size();
  const bool is_record = item.level == 1;
  if (is_record && record.size() > size_of(area)) return kMisfit;
  if (varies) return weight;
  if (is_record && record.size() == end) return plus(weight, kLengthAgrees);
  return plus(weight, page_.trim(bytes_at(record, end, size_of(area) - item.total_size())).empty()
                          ? 0
                          : kDataInFiller);
}

int FitJudge::judge_best(Alternatives area, std::string_view record) const {
  int best = kMisfit;
  for (const Item& item : area) best = std::max(best, judge(item, area, record));
  return best;
}

// From a table of varying length on, nothing is judged, since nothing has a known place.
int FitJudge::judge_item(const Item& item, size_t shift, std::string_view record, bool& varies) const {
  varies |= !item.depending_on.empty();
  int weight = 0;
  for (size_t at = shift; at < shift + item.total_size() && !varies && weight != kMisfit; at += item.size) {
    if (item.picture) {
      const std::string_view bytes = bytes_at(record, item.offset + at, item.size);
      const int own = item.number() ? judge_number(item, bytes) : judge_text(item, item.offset + at, record);
      if (own == kMisfit) misfit_ = &item;
      weight = plus(weight, plus(own, judge_named_values(item, bytes)));
    }
    for (size_t i = 0; i < item.children.size() && !varies;) {
      int best = kMisfit;
      do {
        best = std::max(best, judge_item(item.children[i], at, record, varies));
      } while (++i < item.children.size() && item.children[i].redefines);
      weight = plus(weight, best);
    }
  }
  return weight;
}

int FitJudge::judge_number(const Item& item, std::string_view bytes) const {
  const mainframe::Field field = field_of(item);
  const std::optional<std::string_view> value = mainframe::read_value(field, bytes, 0, page_, arena_);
  if (!value || (bytes.size() < item.size && !may_be_short_)) return kMisfit;
  const int size = static_cast<int>(bytes.size());
  if (value->empty()) return 0;
  if (!field.number->is_binary()) return (field.number->usage == Usage::kPacked ? 4 : 2) * size;
  const bool looks_like_text = std::ranges::all_of(
      bytes, [&](char byte) { return byte != 0 && byte != '\xFF' && !is_control_byte(byte, page_); });
  const bool is_too_long =
      static_cast<size_t>(std::ranges::count_if(*value, [](char c) { return c >= '0'; })) >
      item.picture->size + (item.picture->scale > 0 ? 1 : 0);
  return is_too_long ? kBeyondItsPicture : looks_like_text || page_.trim(bytes).empty() ? 0 : size;
}

int FitJudge::judge_text(const Item& item, size_t offset, std::string_view record) const {
  const std::string_view bytes = bytes_at(record, offset, item.size);
  const std::string_view text = page_.trim(bytes);
  if (text.empty()) return 0;
  const bool has_controls =
      std::ranges::any_of(text, [&](char byte) { return is_control_byte(byte, page_); });
  if (item.name.empty()) return item.initial_value.empty() ? (has_controls ? 3 : 1) * kDataInFiller : 0;
  // A flag or a code may be any byte.
  if (has_controls) return item.size <= 2 ? kDataInFiller : kMisfit;
  if (item.is_justified || item.picture->kind == Picture::Kind::kEdited) return 0;
  const bool has_gap = text.find(std::string(2, page_.space())) != text.npos || text.find('\0') != text.npos;
  if (has_gap || text.data() != bytes.data()) return -kTextAligned;
  return (offset != 0 && page_.is_padding(record[offset - 1]) ? kTextAligned : 0) +
         (text.size() < item.size ? 1 : 0);
}

int FitJudge::judge_named_values(const Item& item, std::string_view bytes) const {
  if (item.initial_value.empty() && item.named_values.empty()) return 0;
  const std::string_view value = mainframe::read_value(field_of(item), bytes, 0, page_, arena_).value_or("");
  if (value.empty() || value == "0") return 0;
  const bool is_number = item.number().has_value();
  if (holds_value(item.initial_value, value, is_number)) return kDeclaredValueFound;
  for (const copybook::NamedValues& named : item.named_values) {
    if (holds_value(named.values, value, is_number)) return kDeclaredValueFound;
  }
  return item.named_values.empty() ? 0 : kDeclaredValueMissed;
}

}  // namespace maskfile::init
