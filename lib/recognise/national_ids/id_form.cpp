#include "recognise/national_ids/id_form.h"

#include <algorithm>

namespace maskfile::national_ids {
namespace {

bool is_of_country(const IdForm& form, std::string_view country) {
  for (size_t at = 0; at < form.countries.size(); at += 2) {
    if (form.countries.substr(at, 2) == country) return true;
  }
  return false;
}

bool read_as_form(const IdForm& form, std::string_view id, IdReading& reading) {
  size_t at = 0;
  for (const IdField& field : form.fields) at += field.width;
  if (at != id.size()) return false;

  at = 0;
  for (size_t i = 0; i < form.fields.size(); at += form.fields[i++].width) {
    reading.fields[i] = form.fields[i].read(form.fields[i], id.data() + at);
    if (reading.fields[i].state == FieldReading::State::kOtherShape) return false;
  }
  const auto has_value = [id](const IdCheck& check) { return check.value_in(id) < check.radix(); };
  if (!std::ranges::all_of(form.checks, has_value)) return false;
  reading.check_errors = {};
  for (size_t i = 0; i < form.checks.size(); ++i) {
    const IdCheck& check = form.checks[i];
    const unsigned radix = check.radix();
    const unsigned right = check.expected(id);
    reading.check_errors[i] = right == radix
                                  ? IdReading::kNoRightValue
                                  : static_cast<uint8_t>((check.value_in(id) + radix - right) % radix);
  }
  reading.form = &form;
  reading.verdict = form.judge == nullptr ? IdForm::Verdict::kByChecks : form.judge(id);
  return reading.verdict != IdForm::Verdict::kOtherForm;
}

}  // namespace

unsigned IdCheck::value_in(std::string_view id) const {
  if (!alphabet.empty()) return static_cast<unsigned>(std::min(alphabet.find(id[at]), alphabet.size()));
  return are_digits(id.data() + at, 2) ? static_cast<unsigned>(number_in(id.substr(at, 2))) - low : count;
}

void IdCheck::put(unsigned value, char* id) const {
  if (alphabet.empty()) return put_number(low + value, 2, id + at);
  id[at] = alphabet[value];
}

bool IdReading::is_valid() const {
  const auto is_sound = [](const FieldReading& field) { return field.state == FieldReading::State::kSound; };
  if (!std::all_of(fields.begin(), fields.begin() + std::ssize(form->fields), is_sound)) return false;
  if (verdict != IdForm::Verdict::kByChecks) return verdict == IdForm::Verdict::kValid;
  return check_errors == std::array<uint8_t, kMostIdChecks>{};
}

size_t country_prefix_size(const IdKind& kind, std::string_view symbols) {
  const auto starts = [symbols](const IdForm& form) { return is_of_country(form, symbols.substr(0, 2)); };
  return std::ranges::any_of(kind.forms, starts) ? 2 : 0;
}

bool read_id(const IdKind& kind, std::string_view country, std::string_view id, IdReading& reading) {
  return std::ranges::any_of(kind.forms, [&](const IdForm& form) {
    return (form.countries.empty() || is_of_country(form, country)) && read_as_form(form, id, reading);
  });
}

}  // namespace maskfile::national_ids
