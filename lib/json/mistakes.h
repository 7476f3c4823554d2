#pragma once

#include <set>
#include <string>
#include <vector>

#include "json/value.h"

namespace maskfile {

// Collects what is wrong with a format file, so that all of it is reported together.
class Mistakes {
 public:
  void add(const Json& where, const std::string& message) { add(where.path(), message); }
  // The same mistake at the same place counts once, as when several fields use one named rule.
  void add(const std::string& path, const std::string& message);

  bool empty() const { return lines_.empty(); }
  const std::vector<std::string>& lines() const { return lines_; }
  // Throws an Error with a line for each mistake, if there is any.
  void throw_if_any(const std::string& file) const;

 private:
  std::vector<std::string> lines_;
  std::set<std::string> known_;
};

}  // namespace maskfile
