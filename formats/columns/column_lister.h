#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "api/format.h"
#include "formats/columns/column_map.h"

namespace maskfile {

// Gives listed fields their names and targets. Each is worked out once, and lasts as long as the lister.
class ColumnLister {
 public:
  explicit ColumnLister(std::span<const ColumnMap> maps) : maps_(maps), columns_(maps.size()) {}

  ListedField field(LayoutId layout, size_t position, std::string_view value, Span span) {
    const Known& column = known(layout, position);
    return {column.name, column.label, value, span, column.target};
  }
  // The field that reaches from `position` to the end of the record.
  ListedField rest(LayoutId layout, size_t position, std::string_view value, Span span) {
    const Known& column = known(layout, position);
    return {column.rest, column.rest, value, span, column.target};
  }

 private:
  struct Known {
    std::string name;
    std::string label;
    std::string rest;
    TargetId target;
  };

  const Known& known(LayoutId layout, size_t position) {
    if (position >= columns_[layout].size()) learn_up_to(layout, position);
    return *columns_[layout][position];
  }
  void learn_up_to(LayoutId layout, size_t position);

  std::span<const ColumnMap> maps_;
  std::deque<Known> store_;
  std::vector<std::vector<const Known*>> columns_;  // by layout and position
};

}  // namespace maskfile
