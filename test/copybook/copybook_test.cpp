#include "copybook/copybook.h"

#include <string>

#include "base/text.h"
#include "support/catch.h"

namespace maskfile::copybook {
namespace {

void describe(const Item& item, std::string& text) {
  if (item.picture)
    text += concat(item.name.empty() ? "FILLER" : item.name, '@', item.offset, '+', item.size, ' ');
  for (const Item& child : item.children) describe(child, text);
}

std::string places_of(std::string_view source, const Compiler& compiler = {}) {
  try {
    Copybook book = read_copybook(source, "c");
    place_items(book.root, compiler);
    std::string text;
    describe(book.root, text);
    return text;
  } catch (const Error& error) {
    return error.what();
  }
}

TEST_CASE("fixed form has sequence areas, comments and continuations") {
  const Copybook book = read_copybook(
      "000100 01  REC.                                                         CUST0001\r\n"
      "000200*    05  GONE PIC X(9).\r\n"
      "CHG003     05  LONG-\r\n"
      "000400-        NAME PIC X(70) VALUE 'it''s. so\r\n"
      "000500-        ' on'.\r\n"
      "       EJECT\r\n"
      "\t05  kind pic x. *> a note\r\n"
      "               88  IS-GOOD VALUES ARE 'A', 'C' THRU 'E'.\r\n"
      "           05  PIC ZZ9.99.\r\n"
      "       66  BOTH RENAMES LONG-NAME THRU KIND.\r\n",
      "c");
  std::string places;
  describe(book.root, places);
  CHECK(places == "LONG-NAME@0+70 KIND@70+1 FILLER@71+6 ");
  CHECK(find_item(book.root, "LONG-NAME")->initial_value[0].first == "it's. so on");
  CHECK(find_item(book.root, "KIND")->named_values[0].values[1].last == "E");
  CHECK(book.renamings[0].last == "KIND");
}

TEST_CASE("free form is told from fixed form") {
  CHECK(places_of("01 R.\n  05 A PIC X(2). 05 B PIC S9(5) COMP-3.\n") == "A@0+2 B@2+3 ");
  CHECK(places_of("       05 A PIC 9(7)" + std::string(60, ' ') + "COMP-3.\n") == "A@0+4 ");
  CHECK(places_of("  >>SOURCE FORMAT IS FREE\n05 :TAG:-A PIC X.") == "TAG-A@0+1 ");
}

TEST_CASE("groups hand down usage and sign") {
  CHECK(places_of("01 R. 05 G COMP-3. 10 A PIC S9(5). 10 B PIC 9(2).\n"
                  "05 H SIGN IS LEADING SEPARATE CHARACTER. 10 C PIC S99. 10 D PIC 99.") ==
        "A@0+3 B@3+2 C@5+3 D@8+2 ");
}

TEST_CASE("redefinitions and records share bytes") {
  CHECK(places_of("01 R. 05 A PIC X(2). 05 B REDEFINES A PIC X(4). 05 C REDEFINES A PIC X. 05 D PIC X.\n"
                  "01 S. 05 E PIC X OCCURS 3 INDEXED BY I, J. 05 F PIC X.") ==
        "A@0+2 B@0+4 C@0+1 D@4+1 E@0+1 F@3+1 ");
}

TEST_CASE("SYNC adds slack bytes, in tables too") {
  const std::string source =
      "01 R. 05 A PIC X. 05 B PIC S9(10) COMP SYNC. 05 C PIC 99 COMP.\n"
      "05 T OCCURS 2. 10 D PIC S9(5) COMP SYNC. 10 E PIC X. 05 F PIC X.";
  CHECK(places_of(source) == "A@0+1 B@4+8 C@12+2 D@16+4 E@20+1 F@30+1 ");
  CHECK(places_of(source, {1, 8}) == "A@0+1 B@8+8 C@16+1 D@20+4 E@24+1 F@33+1 ");
}

TEST_CASE("what cannot be read is refused with its line") {
  for (const char* entry :
       {"05 B COMP-2.", "05 B PIC N(4).", "COPY OTHER.", "05 B PIC X OCCURS 1 TO 3 DEPENDING ON Z.",
        "05 B REDEFINES Z PIC X.", "05 B PIC X COMP.", "05 B.", "55 B PIC X.", "05 B PIC X VALUE 'open",
        "05 B PIC X", "10 B PIC X.", "66 B RENAMES Z.", "05 B PIC X(16000000) OCCURS 9."}) {
    INFO(entry);
    for (const char* margin : {"", "000100 "})
      CHECK(places_of(concat(margin, "01 R.\n", margin, "05 A PIC X.\n", margin, entry))
                .starts_with("c: line 3: "));
  }
}

}  // namespace
}  // namespace maskfile::copybook
