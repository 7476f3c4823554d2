#include "formats/formats.h"

#include "formats/delimited/delimited.h"
#include "formats/edi/edi.h"
#include "formats/fixed/fixed.h"
#include "formats/jsonl/jsonl.h"

namespace maskfile {

const FormatTypes& builtin_formats() {
  static const FormatTypes formats = {delimited_format(), fixed_format(), jsonl_format(), edi_format()};
  return formats;
}

}  // namespace maskfile
