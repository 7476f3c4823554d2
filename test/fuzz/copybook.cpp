// A copybook, and after a line of `====` the records that a format is drafted from.
#include "driver/target.h"
#include "init/copybook/copybook_draft.h"

namespace maskfile::fuzz {
namespace {

void check_places(const copybook::Item& group) {
  for (const copybook::Item& item : group.children) {
    require(item.size != 0 && item.offset >= group.offset &&
                item.offset + item.total_size() <= group.offset + group.size,
            "an item lies within its group");
    check_places(item);
  }
}

const Target kCopybook("copybook", [](std::string_view bytes) {
  constexpr std::string_view kParting = "====\n";
  const size_t parting = bytes.find(kParting);
  try {
    copybook::Copybook book = copybook::read_copybook(bytes.substr(0, parting), "the copybook");
    check_places(book.root);
    if (parting == bytes.npos || book.root.size > 200) return;
    const auto open = [&] {
      StatedEncoding encoding;
      encoding.transcodes = false;
      return open_bytes(std::string(bytes.substr(parting + kParting.size())), encoding);
    };
    init::draft_from_copybook({.name = "the input", .open = open}, std::move(book));
  } catch (const Error& error) {
    require(error.status() == Status::kData, "a draft has no mistakes");
  }
});

}  // namespace
}  // namespace maskfile::fuzz
