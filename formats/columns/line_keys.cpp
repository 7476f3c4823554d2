#include "formats/columns/line_keys.h"

namespace maskfile {

Options with_line_keys(Options own) {
  own.push_back({"terminator", OptionType::kMark, "What ends a record, if not LF, CRLF or CR"});
  own.push_back({"multiline", OptionType::kBoolean, "May fields hold line breaks?"});
  own.push_back({"comment", OptionType::kMark, "Lines that start with this are copied"});
  return own;
}

LineSettings read_line_keys(const Members& keys, FileSpec& spec) {
  spec.comment = keys.text("comment");
  return {keys.text("terminator"), keys.stated_flag("multiline")};
}

Option ragged_key() {
  return {"ragged", OptionType::kBoolean, "May records be short or, with `\"keep\": \"*\"`, long?"};
}

}  // namespace maskfile
