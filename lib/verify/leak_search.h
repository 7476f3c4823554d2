#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "recognise/field_name.h"
#include "verify/original_values.h"

namespace maskfile::verify {

// Originals of one field that stand in one field of the masked file.
struct Leftover {
  enum class Kind : uint8_t { kUnchanged, kOwnRecord, kOtherRecord };

  Kind kind = Kind::kUnchanged;
  LayoutId layout = kNoLayout;
  std::string field;  // empty for a comment, or a line that has no fields
  const Source* source = nullptr;
  uint64_t count = 0;           // of records
  std::vector<uint64_t> lines;  // the first few
  bool is_chance = false;       // unrelated numbers or dates would match about as often
};

// The second pass of `verify`: watches the masked file being read, and seeks the secrets in it.
class LeftoverSearch final : public Observer {
 public:
  // The plan is of Mode::kInspect.
  LeftoverSearch(const Plan& plan, Secrets& secrets) : plan_(plan), secrets_(secrets) {}

  bool see(const SeenRecord& record) override;

  uint64_t records() const { return records_; }
  // In the order of their first lines.
  std::vector<Leftover> leftovers() const;

 private:
  // What a match could be put down to: nothing, a date or a namesake, or else a number of that many digits.
  static constexpr size_t kNoChance = 0;
  static constexpr size_t kCoincidence = 1;
  static constexpr size_t kChances = 20;

  struct Matches {
    uint64_t count = 0;
    uint64_t last_line = 0;
    std::vector<uint64_t> lines;
  };
  struct Place {
    FieldKind meaning = FieldKind::kUnknown;
    std::array<uint64_t, kChances> tries = {};  // phrases that could have matched by each chance
    std::map<std::tuple<Leftover::Kind, SourceId, size_t>, Matches> matches;
  };

  static size_t chance_of(const Phrase& phrase);
  static double expected_matches(const Place& place, Leftover::Kind kind, const Source& source,
                                 size_t chance);

  Place& place_of(LayoutId layout, const std::string& field);
  void search_kept(Place& place, std::string_view text);
  void search_masked(Place& place, const SeenField& field);
  const OwnSecret* find_own(uint64_t hash, uint8_t use) const;
  void note(Place& place, Leftover::Kind kind, SourceId source, size_t chance) const;

  const Plan& plan_;
  Secrets& secrets_;
  std::map<LayoutId, std::map<std::string, Place>> places_;
  uint64_t records_ = 0;

  uint64_t line_ = 0;
  std::vector<OwnSecret> own_;
  std::vector<OwnSecret> own_by_hash_;
  size_t next_masked_ = 0;
  bool lets_through_ = false;
  Words words_;
  Arena arena_;
};

}  // namespace maskfile::verify
