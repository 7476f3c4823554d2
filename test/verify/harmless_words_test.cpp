#include "verify/search/harmless_words.h"

#include <random>
#include <string>

#include "support/catch.h"

namespace maskfile::verify {

TEST_CASE("a text is harmless just if each of its words is, and nothing special stands between them") {
  SpillStore store(1 << 20);
  OriginalIndex index(store);
  Partitions<Original>::Writer writer(index.originals());
  Buffer text;
  text.append("fenn");
  index.add_shape({text.view()});
  writer.add({hash_of({text.view()})});
  text.clear();
  text.append("ida");
  index.add_beginning(hash_of({text.view()}));
  writer.flush();
  index.build_filter(1 << 20, 1);
  HarmlessWords words(index);

  const std::vector<std::string> harmless = {"a", "Fen", "fennel", "PAID", "internationalisation"};
  const std::vector<std::string> others = {"Fenn", "FENN", "ida", "askFenn", "7", "é", "@", "%", "&", "\\"};
  std::mt19937 random(5);
  for (int trial = 0; trial < 3000; ++trial) {
    text.clear();
    bool is_harmless = true;
    for (size_t count = 1 + random() % 40; count != 0; --count) {
      const bool is_other = random() % 30 == 0;
      const std::vector<std::string>& choice = is_other ? others : harmless;
      is_harmless = is_harmless && !is_other;
      text.append(choice[random() % choice.size()]);
      if (count != 1) text.append(random() % 4 == 0 ? ", " : " ");
    }
    INFO(text.view());
    REQUIRE(words.make_up(text.view()) == is_harmless);
  }
}

}  // namespace maskfile::verify
