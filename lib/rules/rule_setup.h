#pragma once

#include <set>
#include <string>

#include "api/algorithm.h"
#include "rules/builder.h"

namespace maskfile::rules {

// Checks one rule's options against its algorithm's declaration, and serves the algorithm while it loads.
class RuleSetup final : public Setup {
 public:
  RuleSetup(Builder& builder, const Definition& definition, const Position& position);

  FieldRule build();

  const Json* find(std::string_view option) const override;
  std::string read_file(std::string_view option) override;
  Key key() const override { return key_of(algorithm_.name); }
  Key key_of(std::string_view algorithm) const override;
  const std::shared_ptr<const Locale>& locale() const override { return position_.locale; }
  size_t max_length() const override { return position_.max_length; }
  const std::vector<std::string>& nulls() const override { return compilation_.setting.nulls; }
  Rule rule(const Json& rule) override;
  Rule builtin_rule(std::string_view algorithm) override;
  OperandId operand(std::string_view option) override;
  FieldId field(std::string_view option, std::string_view name) override;
  FieldId formula_field(std::string_view option, std::string_view spelling) override;
  [[noreturn]] void fail(std::string_view option, const std::string& message) override;

 private:
  struct Abandoned {};

  template <class Id>
  Id bind(Id (Bindings::*ask)(std::string_view, const Json&), std::string_view option, std::string_view text);
  bool check_options();
  void report_unknown(const Json& member);
  void look_for_more_mistakes();
  std::unique_ptr<Masker> load();
  FieldRule apply(std::unique_ptr<Masker> masker);

  std::string identity() const;
  const Json& place_of(std::string_view option) const;
  const Piece& holder_of(const Json& rule) const;

  Builder& builder_;
  Compilation& compilation_;
  const Definition& definition_;
  const Algorithm& algorithm_;
  Position position_;
  CombinedTraits nested_;
  std::set<const Json*> compiled_;  // the nested rules so far
  bool reads_record_ = false;
};

}  // namespace maskfile::rules
