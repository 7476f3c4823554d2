#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/option.h"

namespace maskfile {

// The members of an object that are declared and have the right shape. The others are reported as mistakes,
// and so is a required key that is missing.
class Members {
 public:
  // Keys that only other types of file have. They earn a better message than "unknown key".
  struct Foreign {
    std::string_view own_type;
    std::vector<std::string_view> keys;
  };

  Members(const Json& object, const Options& keys, Mistakes& mistakes, const Foreign& foreign = {});

  const Json& object() const { return *object_; }
  const Json* find(std::string_view key) const;
  std::string text(std::string_view key, std::string_view otherwise = "") const;
  bool flag(std::string_view key, bool otherwise = false) const;
  std::optional<bool> stated_flag(std::string_view key) const;
  uint64_t count(std::string_view key, uint64_t otherwise) const;
  // The items of a list, or a lone value.
  std::vector<const Json*> texts(std::string_view key) const;

 private:
  const Json* object_;
  std::vector<const Json*> sound_;
};

}  // namespace maskfile
