#include "config/keys.h"

namespace maskfile {

using enum KeyShape;

KeyTable file_keys() {
  static const KeyInfo keys[] = {
      {"$schema", kText, "Where editors find the JSON Schema."},
      {"version", kCount, "1 or 2. Version 2 refuses the doubts that version 1 warns of."},
      {"type", kChoice, "The kind of file.", "", {"delimited", "fixed", "jsonl"}},
      {"delimiter", kMark, "What separates fields. Found from the names row if left out.", "delimited"},
      {"quote", kCharacter, "What encloses a field, or null for nothing.", "delimited"},
      {"escape", kCharacter, "Makes the next character ordinary.", "delimited"},
      {"terminator", kMark, "What ends a record, if not LF, CRLF or CR.", "delimited fixed"},
      {"multiline", kBoolean, "May fields hold line breaks?", "delimited fixed"},
      {"encoding", kText, "An iconv name. The output has the same encoding."},
      {"nulls", kTexts, "Values that are left alone, like empty ones."},
      {"comment", kMark, "Lines that start with this are copied.", "delimited fixed"},
      {"names_row", kBoolean, "Does a row of column names follow the header?", "delimited"},
      {"header", kLayoutOrLayouts, "The first records."},
      {"trailer", kLayoutOrLayouts, "The last records."},
      {"records", kLayouts, "The body's layouts. The first whose condition holds takes a record."},
      {"rules", kRuleMapOrFile, "Named rules, or the name of a file of them."},
      {"key_file", kText, "The file that holds the key."},
      {"key_id", kText, "The fingerprint that the key must have."},
      {"unit", kChoice, "What widths count.", "fixed", {"characters", "bytes"}},
      {"record_length", kCount, "The width of records that have no line ends.", "fixed"},
  };
  return keys;
}

KeyTable layout_keys() {
  static const KeyInfo keys[] = {
      {"description", kText, "A note for people."},
      {"name", kText, "Names the layout in messages, totals and references."},
      {"when", kText, "The condition that selects the layout."},
      {"columns", kColumns, "The fields, in order.", "delimited fixed"},
      {"mask", kRuleMap, "The rule for each masked field."},
      {"keep", kStarOrTexts, "Fields that are copied, or \"*\" for all that are not otherwise listed."},
      {"drop", kTexts, "Fields that are removed. * in a name is a wildcard."},
      {"filter", kText, "Records for which this condition is false are left out."},
      {"totals", kTotalMap, "The control total that each field holds."},
      {"ragged", kBoolean, "May records be short or, with \"keep\": \"*\", long?", "delimited fixed"},
      {"lines", kCount, "How many records a header or trailer layout covers.", "", {}, 10'000},
      {"extract", kExtractMap, "Values that are copied to --metadata.", "jsonl"},
  };
  return keys;
}

KeyTable column_keys() {
  static const KeyInfo keys[] = {
      {"description", kText, "A note for people."},
      {"name", kText, "The field's name."},
      {"width", kCount, "Its width."},
      {"align", kChoice, "The side that the value stands on.", "", {"left", "right"}},
  };
  return keys;
}

KeyTable total_keys() {
  static const KeyInfo keys[] = {
      {"description", kText, "A note for people."},
      {"count", kTextOrTexts, "The layouts whose records are counted, or \"*\" for all."},
      {"sum", kTextOrTexts, "The operands that are added up, such as \"layout.field\"."},
      {"when", kText, "Only records for which this condition holds."},
      {"modulo", kCount, "Keep only the remainder after dividing by this.", "", {}, UINT64_MAX},
      {"since", kText, "Start again at each record of this layout."},
      {"verify", kBoolean, "Check the input's figure as well as rewriting it?"},
  };
  return keys;
}

KeyTable extract_keys() {
  static const KeyInfo keys[] = {
      {"description", kText, "A note for people."},
      {"path", kText, "Where the value stands."},
      {"type", kChoice, "What it must be.", "", {"integer", "number", "string", "boolean"}},
      {"nullable", kBoolean, "May it, or what holds it, be null?"},
  };
  return keys;
}

}  // namespace maskfile
