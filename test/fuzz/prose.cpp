// Prose, with and without its escapes.
#include <algorithm>

#include "base/utf8.h"
#include "driver/target.h"
#include "prose/finder.h"
#include "recognise/unescaped_text.h"

namespace maskfile::fuzz {
namespace {

void check_finds(prose::Finder& finder, std::string_view text, const UnescapedText* unescaped) {
  std::vector<prose::Find> finds;
  finder.find(text, {}, finds);
  std::ranges::sort(finds, {}, [](const prose::Find& find) { return find.text.data(); });
  const char* end = text.data();
  for (const prose::Find& find : finds) {
    require(find.text.data() >= end && !find.text.empty() && utf8::is_valid(find.text),
            "finds are whole characters and do not overlap");
    end = find.text.data() + find.text.size();
    require(unescaped == nullptr || utf8::is_valid(unescaped->written(find.text)),
            "a find is whole characters as written, too");
  }
  require(end <= text.data() + text.size(), "finds lie in the text");
}

void fuzz_prose(std::string_view bytes) {
  constexpr prose::Sought kAll{true, true, true, true, true};
  static std::vector<prose::Finder> finders = {{*find_builtin_locale("en_US"), kAll},
                                               {*find_builtin_locale("es_ES"), kAll},
                                               {*find_builtin_locale("de_DE"), kAll}};
  if (!utf8::is_valid(bytes)) return;
  UnescapedText unescaped;
  const bool has_escapes = unescaped.assign(bytes);
  require(!has_escapes || utf8::is_valid(unescaped.text()), "escapes decode to valid text");
  for (prose::Finder& finder : finders)
    check_finds(finder, has_escapes ? unescaped.text() : bytes, has_escapes ? &unescaped : nullptr);
}

const Target kProse("prose", fuzz_prose);

}  // namespace
}  // namespace maskfile::fuzz
