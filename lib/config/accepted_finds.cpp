#include "config/accepted_finds.h"

namespace maskfile {

const ObjectKind& accepted_find_object() {
  using enum OptionType;
  static const ObjectKind kind = {
      "accepted_find",
      {
          {.name = "field", .summary = "The field of the masked file that holds the finds", .required = true},
          {"from", kText,
           "The field whose originals it may hold. If left out, all that it holds is accepted"},
          {"description", kText, "Why that is harmless. The reports show it"},
      }};
  return kind;
}

std::vector<AcceptedFind> read_accepted_finds(const Members& root, Mistakes& mistakes) {
  std::vector<AcceptedFind> accepted;
  for (const Json* object : root.texts("accept")) {
    const Members entry(*object, accepted_find_object().keys, mistakes);
    if (entry.find("from") != nullptr && entry.text("from").empty())
      mistakes.add(*entry.find("from"), "is empty; name a field, or leave it out to accept all");
    accepted.push_back({entry.text("field"), entry.text("from"), entry.text("description")});
  }
  return accepted;
}

}  // namespace maskfile
