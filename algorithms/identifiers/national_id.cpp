// An id's fields are read as one number, which is permuted and written back. Its checks are then set as far
// from right as they were. If the result is not like the original in all that decides validity, the number is
// permuted again (cycle walking), which keeps the whole one-to-one and reversible.
#include <algorithm>
#include <array>
#include <utility>

#include "algorithms/permuting/permuting_masker.h"
#include "base/text.h"
#include "locales/locale.h"
#include "recognise/national_ids.h"
#include "recognise/national_ids/id_form.h"

namespace maskfile::algorithms {
namespace {

using national_ids::FieldReading;
using national_ids::IdField;
using national_ids::IdReading;

constexpr Fault kNotThisKindOfId{"it does not have the length and layout of this kind of id", kWrongShapeFix};
constexpr Fault kNoVatCountry{
    "it is not laid out as a VAT number of DE, ES, FR, GB, IT, NL or XI",
    R"(give the rule a "locale" if the country's prefix is left out, or an "on_invalid" such as "fpe")"};

// Takes the last numeral off a number.
uint64_t take_numeral(Uint128& number, uint64_t radix) {
  const Uint128 rest = number >> 64 == 0 ? static_cast<uint64_t>(number) / radix : number / radix;
  return static_cast<uint64_t>(std::exchange(number, rest) - rest * radix);
}

class NationalIdMasker final : public PermutingMasker<NationalIdMasker> {
 public:
  explicit NationalIdMasker(Setup& setup)
      : PermutingMasker(setup.key()),
        kind_(*std::ranges::find(national_ids::id_kinds(), setup.text("kind"), &national_ids::IdKind::name)) {
    const std::shared_ptr<const Locale>& locale = setup.locale();
    if (locale && find_builtin_locale(locale->name())) home_country_ = locale->name().substr(3);
  }

  const Fault* enqueue(const Symbols& symbols) {
    const Fault* const misfit = kind_.forms[0].countries.empty() ? &kNotThisKindOfId : &kNoVatCountry;
    if (ids_.size() <= symbols.index) ids_.resize(symbols.index + 1);
    Id& id = ids_[symbols.index];
    if (symbols.size > id.symbols.size()) return misfit;
    std::ranges::transform(symbols.text(), id.symbols.begin(), to_upper);
    id.size = symbols.size;
    id.prefix = country_prefix_size(kind_, {id.symbols.data(), id.size});
    if (!read(id, id.symbols, id.reading)) return misfit;
    add(id, number_of(id));
    return nullptr;
  }

  bool finish(const Symbols& symbols) {
    const Id& id = ids_[symbols.index];
    const Uint128 number = permuter_.take_number();
    IdSymbols result = id.symbols;
    write(id, number, result.data() + id.prefix);
    if (!is_alike(id, result)) {
      add(id, number);
      return false;
    }
    for (size_t at = 0; at < id.size; ++at) {
      symbols.data[at] = is_lower(symbols.data[at]) ? to_lower(result[at]) : result[at];
    }
    return true;
  }

 private:
  using IdSymbols = std::array<char, 2 + national_ids::kLongestId>;
  struct Id {
    IdSymbols symbols;  // in capitals
    size_t size;
    size_t prefix;
    IdReading reading;
    Uint128 domain;
  };

  static uint64_t radix_of(char symbol) { return is_digit(symbol) ? 10 : 26; }
  static char zero_of(char symbol) { return is_digit(symbol) ? '0' : 'A'; }

  bool read(const Id& id, const IdSymbols& symbols, IdReading& reading) const {
    const std::string_view text(symbols.data(), id.size);
    return read_id(kind_, id.prefix == 0 ? home_country_ : text.substr(0, 2), text.substr(id.prefix),
                   reading);
  }

  // Also sets the domain.
  static Uint128 number_of(Id& id) {
    Uint128 number = 0;
    id.domain = 1;
    const auto append = [&](uint64_t numeral, uint64_t radix) {
      number = number * radix + numeral;
      id.domain *= radix;
    };
    const char* text = id.symbols.data() + id.prefix;
    const FieldReading* was = id.reading.fields.data();
    for (const IdField& field : id.reading.form->fields) {
      append(was->rank, was->size);
      if (was++->state == FieldReading::State::kUnnumbered) {
        for (const char symbol : std::span(text, field.width))
          append(symbol - zero_of(symbol), radix_of(symbol));
      }
      text += field.width;
    }
    return number;
  }

  // A domain of one, as that of 000.000.000-00, has no permutation; write() then ignores the number.
  void add(const Id& id, Uint128 number) {
    std::array<char, 2 + national_ids::kMostIdFields> tweak{};
    size_t size = id.reading.form->family.copy(tweak.data(), 2);
    for (const FieldReading& field : std::span(id.reading.fields).first(id.reading.form->fields.size())) {
      if (field.size > 1) tweak[size++] = static_cast<char>(field.group);
    }
    permuter_.add_number(number, std::max<Uint128>(id.domain, 2), {tweak.data(), size});
  }

  static void write(const Id& id, Uint128 number, char* text) {
    const national_ids::IdForm& form = *id.reading.form;
    const size_t size = id.size - id.prefix;
    char* place = text + size;
    for (size_t i = form.fields.size(); i-- > 0;) {
      const IdField& field = form.fields[i];
      const FieldReading& was = id.reading.fields[i];
      place -= field.width;
      if (was.size > 1) field.write(field, was, take_numeral(number, was.size), place);
      for (size_t at = was.state == FieldReading::State::kUnnumbered ? field.width : 0; at-- > 0;) {
        place[at] = static_cast<char>(zero_of(place[at]) + take_numeral(number, radix_of(place[at])));
      }
    }
    for (size_t i = 0; i < form.checks.size(); ++i) {
      const national_ids::IdCheck& check = form.checks[i];
      const unsigned error = id.reading.check_errors[i];
      if (error != IdReading::kNoRightValue)
        check.put((check.expected({text, size}) + error) % check.radix(), text);
    }
  }

  bool is_alike(const Id& id, const IdSymbols& result) {
    for (size_t at = 0; at < id.size; ++at) {
      if (is_digit(result[at]) != is_digit(id.symbols[at])) return false;
    }
    const IdReading& was = id.reading;
    const auto count = std::ssize(was.form->fields);
    return read(id, result, result_) && result_.form == was.form && result_.verdict == was.verdict &&
           result_.check_errors == was.check_errors &&
           std::equal(was.fields.begin(), was.fields.begin() + count, result_.fields.begin(),
                      [](const FieldReading& a, const FieldReading& b) { return a.state == b.state; });
  }

  const national_ids::IdKind& kind_;
  std::string home_country_;
  std::vector<Id> ids_;  // by place in the batch
  IdReading result_;
};

}  // namespace

Algorithm national_id_algorithm() {
  return {
      .name = "national_id",
      .summary = "A national id, tax or VAT number, as valid as the original",
      .details =
          R"(An id that passes its issuer's checks becomes another that does, and so may be somebody's. One that fails
them becomes another that fails. Punctuation and case stay, and so does the sex in an id that shows it. A birth date
in an id becomes another day of the same five years (1980 to 1984, 1985 to 1989), so ages stay plausible. It does not
follow a masked birth date in another field.

| kind | id | also kept |
|---|---|---|
| `gb_nino` | National Insurance number | the last letter, if there is one |
| `de_idnr` | Steuerliche Identifikationsnummer | |
| `fr_nir` | Numéro de sécurité sociale, with or without its key | a birth in Corsica, overseas or abroad |
| `es_dni` | DNI or NIE | a first letter |
| `it_codicefiscale` | Codice fiscale of a person or a company | which letters are vowels; a birth abroad |
| `nl_bsn` | Burgerservicenummer | |
| `pl_pesel` | PESEL | |
| `se_personnummer` | Personnummer or samordningsnummer, of 10 or 12 digits | |
| `br_cpf` | CPF | |
| `br_cnpj` | CNPJ, with or without letters | the branch, and which numbers share a company |
| `ca_sin` | Social Insurance Number | a temporary resident's 9 |
| `au_tfn` | Tax File Number | |
| `in_aadhaar` | Aadhaar | |
| `cn_ric` | Resident identity card, of 18 characters | the six digits of the county |
| `eu_vat` | VAT number of DE, ES, FR, GB, IT, NL or XI | the country, a Spanish first letter, a branch |

A VAT number with no country's prefix is read as one of the `locale`. The place of birth in a French or Italian
result is well formed, but may not exist. A value is invalid unless it has the length and layout of its kind.)",
      .construction =
          R"(`lib/recognise/national_ids/id_kinds.cpp` gives each kind's *forms*, as fields and checks; the value's letters
and digits, in capitals, have the first form that fits. Each field sorts its texts into numbered *groups* and
counts the texts of a group from 0, in the order given there. A date that does not exist, and German digits that
break the rule on repeats, count instead as single digits and letters.

Read the fields, from the left, as the numerals of one number, and [*permute*](security.md#permutations) it among all such
numbers. The tweak is the form's two letters, then a byte for the group of each field whose group has more than one
text. Write the fields back. Set each check as far above its right value, going round, as it was; leave one that has
no right value. Permute again until the result has the value's form, letters in the same places, the same fields
sound, the same checks without a right value and the same verdict from the form's own rule.)",
      .visible =
          "The punctuation, the sex, the five years of birth, what the table lists as kept, which checks "
          "fail, and which ids are equal.",
      .options =
          {{.name = "kind", .summary = "Which id it is", .required = true, .choices = national_id_kinds()}},
      .example = {R"({"algorithm": "national_id", "kind": "br_cpf"})", "390.533.447-05", "176.010.162-18"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<NationalIdMasker>,
  };
}

}  // namespace maskfile::algorithms
