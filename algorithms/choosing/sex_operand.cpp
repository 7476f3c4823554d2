#include "algorithms/choosing/sex_operand.h"

#include "base/text.h"
#include "locales/plain_letters.h"

namespace maskfile::algorithms {

std::vector<Option> SexOperand::options() {
  return {
      {"sex", OptionType::kOperand,
       "The field that gives the person's sex: F, M, female, male, or one of the locale's words or titles"},
      {"female", OptionType::kTexts, "More values of `sex` that mean a woman, such as `2`. They come first"},
      {"male", OptionType::kTexts, "The same for a man"}};
}

SexOperand::SexOperand(Setup& setup, const Locale* locale) {
  WordTable stated;
  Arena arena;
  for (const auto& [option, sex] : {std::pair("female", Sex::kFemale), {"male", Sex::kMale}}) {
    if (setup.has(option) && !setup.has("sex")) setup.fail(option, R"(this has no effect without "sex")");
    for (const std::string& text : setup.texts(option)) {
      const std::string_view word = bare_word(trim_spaces(text), arena);
      if ((stated.flags_of(word) & ~static_cast<uint8_t>(sex)) != 0) {
        setup.fail(option, concat(in_quotes(text), R"( is under both "female" and "male"; remove one)"));
      }
      stated.add(word, static_cast<uint8_t>(sex));
    }
  }
  if (!setup.has("sex")) return;
  operand_ = setup.operand("sex");
  words_ = std::make_shared<const Words>(Words{SexWords(*locale), std::move(stated)});
}

void SexOperand::read(const Batch& batch) {
  if (!operand_) return;
  readings_.assign(batch.size(), {});
  batch.context.read(*operand_, batch.cells, readings_);
}

Sex SexOperand::sex(size_t i, Arena& arena) const {
  if (!operand_) return Sex::kUnknown;
  const std::string_view word = bare_word(trim_spaces(readings_[i].text), arena);
  const auto stated = static_cast<Sex>(words_->stated.flags_of(word));
  return stated != Sex::kUnknown ? stated : words_->usual.sex_of(word);
}

}  // namespace maskfile::algorithms
