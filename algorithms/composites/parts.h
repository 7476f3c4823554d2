#pragma once

#include <string>
#include <vector>

#include "api/algorithm.h"
#include "api/sub_batch.h"

namespace maskfile::algorithms {

// Masks values that consist of parts, each with a rule, and keeps the text between them. Parts that share a
// rule go through it together, a few thousand at a time, so that a huge value needs no huge scratch space.
class PartsMasker : public Masker {
 public:
  void mask(const Batch& batch, Results& results) final;
  void unmask(const Batch& batch, Results& results) final;

 protected:
  explicit PartsMasker(const Setup& setup) : nulls_(setup.nulls()) {}

  // Rules are numbered from 0, in the order of these calls.
  void add_rule(Rule rule) { lanes_.push_back({std::move(rule)}); }
  size_t rule_count() const { return lanes_.size(); }

  // Calls add_part() for the parts of `value`, from left to right, or says why it is invalid.
  virtual const Fault* divide(std::string_view value) = 0;
  // Why a part cannot have this result, if it cannot.
  virtual const Fault* check_part(std::string_view /*result*/) const { return nullptr; }

  bool is_left_alone(std::string_view part) const;
  void add_part(std::string_view value, std::string_view part, size_t rule);

 private:
  struct Lane {
    Rule rule;
    SubBatch parts;
  };
  struct Part {
    uint32_t begin;
    uint32_t size;
    uint32_t rule;
    uint32_t result;  // its place in the lane
  };

  using Pass = void (SubBatch::*)(Rule&, Context&);

  void gather(const Batch& batch, Results& results);
  void run_rules(Pass pass, const Batch& batch, size_t i, size_t first_part);
  bool assemble(Pass pass, const Batch& batch, size_t i, Results& results);
  bool divides_alike(size_t i, std::string_view original);

  std::vector<std::string> nulls_;
  std::vector<Lane> lanes_;
  std::vector<Part> parts_;
  size_t masked_parts_ = 0;          // those before this have been through their rules
  std::vector<size_t> first_parts_;  // of each value, and one more
  std::vector<uint8_t> divided_;     // for each value: it is not invalid yet
};

}  // namespace maskfile::algorithms
