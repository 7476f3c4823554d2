#include <string>

#include "api/algorithm.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

class RedactMasker final : public Cloneable<RedactMasker> {
 public:
  explicit RedactMasker(Setup& setup)
      : mark_(setup.text("char")),
        keep_first_(setup.integer("keep_first")),
        keep_last_(setup.integer("keep_last")) {
    if (utf8::length(mark_) != 1) setup.fail("char", "this must be exactly one character");
  }

  void mask(const Batch& batch, Results& results) override {
    Buffer& out = results.bytes();
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::string_view value = batch.values[i];
      const size_t length = utf8::length(value);
      const size_t kept = keep_first_ + keep_last_;
      const size_t begin = out.size();
      if (kept == 0 || kept >= length) {
        append_marks(length, out);
      } else {
        const size_t head = utf8::advance(value, 0, keep_first_);
        out.append(value.substr(0, head));
        append_marks(length - kept, out);
        out.append(value.substr(utf8::advance(value, head, length - kept)));
      }
      results.close(i, begin);
    }
  }

 private:
  void append_marks(size_t count, Buffer& out) const {
    if (mark_.size() == 1) return out.append(count, mark_[0]);
    for (; count != 0; --count) out.append(mark_);
  }

  std::string mark_;
  size_t keep_first_;
  size_t keep_last_;
};

}  // namespace

Algorithm redact_algorithm() {
  return {
      .name = "redact",
      .summary = "A mark in place of every character",
      .details =
          "Spaces and punctuation inside the value are characters like any other. If the kept ends would "
          "show the whole value, all of it is hidden.",
      .construction =
          "Each code point after the first `keep_first` and before the last `keep_last` becomes "
          "`char`. If there is no such code point, every one does.",
      .visible = "The length, and the kept ends.",
      .options = {{"char", OptionType::kText, "The mark: one character", R"("*")"},
                  {"keep_first", OptionType::kInteger, "Characters left as they are at the start", "0"},
                  {"keep_last", OptionType::kInteger, "Characters left as they are at the end", "0"}},
      .example = {R"({"algorithm": "redact", "keep_last": 4})", "123-45-6789", "*******6789"},
      .make = make_masker<RedactMasker>,
  };
}

}  // namespace maskfile::algorithms
