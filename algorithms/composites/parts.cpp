#include "algorithms/composites/parts.h"

#include <algorithm>

#include "algorithms/composites/formula.h"

namespace maskfile::algorithms {

void PartsMasker::mask(const Batch& batch, Results& results) {
  gather(batch, results);
  for (size_t i = 0; i < batch.size(); ++i) {
    if (!assemble(&SubBatch::mask, batch, i, results)) continue;
    if (!starts_like_formula(results.text(i)) || starts_like_formula(batch.values[i])) continue;
    // The rule of a part at the very start answers for its own result, unless that left nothing.
    if (parts_[first_parts_[i]].size == 0) results.reject(i, kBecomesFormula);
  }
}

void PartsMasker::unmask(const Batch& batch, Results& results) {
  static constexpr Fault kOtherParts{
      "the restored value would not divide into the same parts, so reversing it would be a guess",
      "use the key and the format file that masked this file"};
  gather(batch, results);
  for (size_t i = 0; i < batch.size(); ++i) {
    if (assemble(&SubBatch::unmask, batch, i, results) && !divides_alike(i, results.text(i)))
      results.reject(i, kOtherParts);
  }
}

bool PartsMasker::is_left_alone(std::string_view part) const {
  return part.empty() || std::ranges::find(nulls_, part) != nulls_.end();
}

void PartsMasker::add_part(std::string_view value, std::string_view part, size_t rule) {
  if (is_left_alone(part)) return;
  parts_.push_back({static_cast<uint32_t>(part.data() - value.data()), static_cast<uint32_t>(part.size()),
                    static_cast<uint32_t>(rule)});
}

void PartsMasker::gather(const Batch& batch, Results& results) {
  parts_.clear();
  masked_parts_ = 0;
  first_parts_.assign(1, 0);
  divided_.clear();
  for (size_t i = 0; i < batch.size(); ++i) {
    const Fault* fault = divide(batch.values[i]);
    if (fault != nullptr) {
      results.reject(i, *fault);
      parts_.resize(first_parts_[i]);
    }
    first_parts_.push_back(parts_.size());
    divided_.push_back(fault == nullptr);
  }
}

// Takes the next parts through their rules, starting with one of value `i`.
void PartsMasker::run_rules(Pass pass, const Batch& batch, size_t i, size_t first_part) {
  constexpr size_t kMostAtOnce = 4096;
  for (Lane& lane : lanes_) lane.parts.clear();
  masked_parts_ = std::min(first_part + kMostAtOnce, parts_.size());
  for (size_t at = first_part; at < masked_parts_; ++at) {
    while (at >= first_parts_[i + 1]) ++i;
    Part& part = parts_[at];
    part.result = lanes_[part.rule].parts.add(batch.values[i].substr(part.begin, part.size), batch.cells[i]);
  }
  for (Lane& lane : lanes_) (lane.parts.*pass)(lane.rule, batch.context);
}

// Sets result `i` and moves its parts to where they stand in it. False if the value is invalid.
bool PartsMasker::assemble(Pass pass, const Batch& batch, size_t i, Results& results) {
  if (divided_[i] == 0) return false;
  const std::string_view value = batch.values[i];
  Buffer& out = results.bytes();
  const size_t start = out.size();
  size_t copied = 0;
  Marks marks = 0;
  for (size_t at = first_parts_[i]; at < first_parts_[i + 1]; ++at) {
    if (at >= masked_parts_) run_rules(pass, batch, i, at);
    Part& part = parts_[at];
    const Results& nested = lanes_[part.rule].parts.results();
    const Fault* fault = nested.fault(part.result);
    if (fault == nullptr) fault = check_part(nested.text(part.result));
    if (fault != nullptr) {
      out.truncate(start);
      results.reject(i, *fault);
      return false;
    }
    out.append(value.substr(copied, part.begin - copied));
    copied = part.begin + part.size;
    part.begin = out.size() - start;
    part.size = nested.text(part.result).size();
    out.append(nested.text(part.result));
    marks |= nested.marks(part.result);
  }
  out.append(value.substr(copied));
  results.close(i, start);
  results.mark(i, marks & kFallbackMarks);
  return true;
}

// Would masking `original` have found the very parts that it was just built from?
bool PartsMasker::divides_alike(size_t i, std::string_view original) {
  const size_t held = parts_.size();
  const bool alike = divide(original) == nullptr &&
                     std::equal(parts_.begin() + first_parts_[i], parts_.begin() + first_parts_[i + 1],
                                parts_.begin() + held, parts_.end(), [](const Part& a, const Part& b) {
                                  return a.begin == b.begin && a.size == b.size && a.rule == b.rule;
                                });
  parts_.resize(held);
  return alike;
}

}  // namespace maskfile::algorithms
