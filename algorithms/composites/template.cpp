#include <optional>

#include "algorithms/composites/formula.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

class TemplateMasker final : public Cloneable<TemplateMasker> {
 public:
  explicit TemplateMasker(Setup& setup) {
    for (std::string_view rest = setup.text("text"); !rest.empty();)
      rest.remove_prefix(read_token(rest, setup));
  }

  void mask(const Batch& batch, Results& results) override {
    const bool asked_for = starts_like_formula(pieces_.front().text);
    for (size_t i = 0; i < batch.size(); ++i) {
      const size_t start = results.bytes().size();
      const Fault* fault = write(batch.context, batch.cells[i], results.bytes());
      results.close(i, start);
      if (fault != nullptr) {
        results.reject(i, *fault);
      } else if (starts_like_formula(results.text(i)) && !asked_for &&
                 !starts_like_formula(batch.values[i])) {
        results.reject(i, kBecomesFormula);
      }
    }
  }

 private:
  // Fixed text, then a field unless it is the last piece.
  struct Piece {
    std::string text;
    std::optional<FieldId> field;
  };

  // Returns the number of bytes read.
  size_t read_token(std::string_view rest, Setup& setup) {
    const bool escaped = rest.starts_with("{{") || rest.starts_with("}}");
    if (escaped || (rest[0] != '{' && rest[0] != '}')) {
      pieces_.back().text += rest[0];
      return escaped ? 2 : 1;
    }
    const size_t end = rest.find_first_of("{}", 1);
    if (rest[0] == '}' || end == std::string_view::npos || rest[end] != '}' || end == 1) {
      setup.fail("text", "braces must hold a field's name, as in {first}; write {{ or }} for a brace itself");
    }
    pieces_.back().field = setup.field("text", rest.substr(1, end - 1));
    pieces_.emplace_back();
    return end + 1;
  }

  const Fault* write(Context& context, CellId cell, Buffer& out) const {
    for (const Piece& piece : pieces_) {
      out.append(piece.text);
      if (!piece.field) continue;
      const Reading reading = context.masked(*piece.field, cell);
      if (reading.fault != nullptr) return reading.fault;
      out.append(reading.text);
    }
    return nullptr;
  }

  std::vector<Piece> pieces_{Piece{}};
};

}  // namespace

Algorithm template_algorithm() {
  return {
      .name = "template",
      .summary = "A text built from the masked values of other fields",
      .details =
          "`{name}` stands for what the output holds in that field: its result if it is masked, its value if "
          "it "
          "is kept, nothing if it is null. `{{` and `}}` are braces. The result is invalid if it would start "
          "with "
          "`=`, `+`, `-` or `@` when neither the value nor `text` does.",
      .construction = "The pieces are joined as they are. The field's own value plays no part.",
      .visible = "Only what the other fields already show.",
      .options = {{.name = "text",
                   .summary = "The text, with the names of fields in braces",
                   .required = true}},
      .example = {R"({"algorithm": "template", "text": "{last}, {first}"})", "Fenn, Ida", "Holt, Mara",
                  R"({"first": ["Ida", "Mara"], "last": ["Fenn", "Holt"]})"},
      .make = make_masker<TemplateMasker>,
  };
}

}  // namespace maskfile::algorithms
