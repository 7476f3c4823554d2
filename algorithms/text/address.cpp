#include <algorithm>
#include <array>

#include "algorithms/choosing/by_operand.h"
#include "algorithms/choosing/choice_list.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/choosing/local_streets.h"
#include "algorithms/choosing/region_index.h"
#include "api/algorithm.h"
#include "base/text.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kUnknownRegion{
    R"(the field that its rule's "within" reads is no region or county of the locale's places)",
    R"(check the "locale", or give the rule an "on_invalid" such as the same rule without "within")"};

// In the order of kAddressParts.
enum AddressPart : uint8_t {
  kStreet,
  kCity,
  kCounty,
  kCountyCode,
  kRegion,
  kRegionCode,
  kPostcode,
  kLatitude,
  kLongitude,
  kFull
};
const std::initializer_list<std::string_view> kAddressParts = {
    "street",      "city",     "county",   "county_code", "region",
    "region_code", "postcode", "latitude", "longitude",   "full"};

TextForm form_in_locale(const Locale& locale, LocaleList list, std::string_view otherwise,
                        std::initializer_list<std::string_view> slots) {
  return {locale.word(list).empty() ? otherwise : locale.word(list), slots, locale, list};
}

// What the workers share. Only what the part needs is read.
struct Addresses {
  Addresses(const Setup& setup, AddressPart part)
      : locale(setup.locale() ? setup.locale() : find_builtin_locale("en_US")),
        places(locale->places()),
        plain(*locale),
        full(form_in_locale(*locale, LocaleList::kAddressForm, "{street}, {postcode} {city}", kAddressParts)),
        postcode(form_in_locale(*locale, LocaleList::kPostcodeForm, "{code}", {"code", "digit", "letter"})),
        postcode_letters(locale->word(LocaleList::kPostcodeLetters)) {
    if (full.uses(kFull)) locale->fail(LocaleList::kAddressForm, "cannot hold {full}, which is itself");
    if (postcode_letters.empty()) postcode_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (!utf8::is_ascii(postcode_letters))
      locale->fail(LocaleList::kPostcodeLetters, "must be ASCII letters");
    if (part == kStreet || part == kFull) streets.emplace(locale);
    if (setup.has("within")) regions.emplace(*locale);
  }

  std::shared_ptr<const Locale> locale;
  std::span<const Place> places;
  PlainLetters plain;
  TextForm full;
  TextForm postcode;
  std::string_view postcode_letters;
  std::optional<LocalStreets> streets;
  std::optional<RegionIndex> regions;
};

class AddressMasker final : public Cloneable<AddressMasker> {
 public:
  explicit AddressMasker(Setup& setup)
      : part_(static_cast<AddressPart>(std::ranges::find(kAddressParts, setup.text("part")) -
                                       kAddressParts.begin())),
        max_length_(setup.max_length()),
        by_(setup),
        within_(setup.has("within") ? std::optional(setup.operand("within")) : std::nullopt),
        addresses_(std::make_shared<const Addresses>(setup, part_)),
        choice_(setup.key()) {}

  void mask(const Batch& batch, Results& results) override {
    by_.read(batch);
    regions_.assign(batch.size(), {});
    if (within_) batch.context.read(*within_, batch.cells, regions_);
    const std::span<const Block> digests = choice_.digest(by_.texts(), Case::kExact);
    for (size_t i = 0; i < batch.size(); ++i) {
      arena_.clear();
      Draws draws(digests[i], 0);
      if (const Fault* fault = by_.fault(i) != nullptr ? by_.fault(i) : regions_[i].fault) {
        results.reject(i, *fault);
      } else if (const Place* place = choose_place(trim_spaces(regions_[i].text), draws)) {
        results.set(i, spell({*place, digests[i], draws}, batch, i));
      } else {
        results.reject(i, kUnknownRegion);
      }
    }
    if (part_ == kLatitude || part_ == kLongitude) results.mark_all(kNumeric);
  }

  bool may_repeat() const override { return part_ != kStreet && part_ != kFull; }

 private:
  struct Address {
    const Place& place;
    const Block& digest;
    Draws draws;  // what the choice of the place left
  };

  const Place* choose_place(std::string_view region, Draws& draws) {
    if (region.empty()) return &addresses_->places[draws.next(addresses_->places.size())];
    const std::span<const Place* const> places = addresses_->regions->places_in(region, arena_);
    return places.empty() ? nullptr : draws.among(places);
  }

  std::string_view spell(const Address& address, const Batch& batch, size_t i) {
    const size_t attempts = addresses_->streets ? LocalStreets::kAttempts : 1;
    std::string_view text;
    for (size_t attempt = 0; attempt < attempts; ++attempt) {
      arena_.clear();
      text_.clear();
      append(part_, address, attempt);
      text = fit_to_encoding(text_.view(), addresses_->plain, batch.context, batch.cells[i], arena_);
      if (fits_length(text, max_length_)) break;
    }
    if (part_ == kLatitude || part_ == kLongitude) {
      if (batch.values[i].find(',') != text.npos)
        std::replace(text_.data(), text_.data() + text_.size(), '.', ',');
    } else if (part_ != kCity && part_ != kCounty && part_ != kRegion) {
      return text;
    }
    // Another place would not agree with the other parts, so a long name is cut, and a coordinate too.
    if (fits_length(text, max_length_)) return text;
    const std::string_view cut = text.substr(0, utf8::advance(text, 0, max_length_));
    const bool loses_degrees = part_ >= kLatitude && text.find_first_of(".,") > cut.size();
    return loses_degrees ? text : cut.substr(0, cut.find_last_not_of(" -'.,") + 1);
  }

  void append(size_t part, const Address& address, size_t attempt) {
    static constexpr std::array kFields = {&Place::city,     &Place::county,      &Place::county_code,
                                           &Place::region,   &Place::region_code, &Place::postcode,
                                           &Place::latitude, &Place::longitude};
    if (part == kStreet) return addresses_->streets->append(address.digest, attempt, true, text_);
    if (part == kFull)
      return addresses_->full.append(text_, [&](size_t slot) { append(slot, address, attempt); });
    if (part != kPostcode) return text_.append(address.place.*kFields[part - kCity]);
    Draws draws = address.draws;
    addresses_->postcode.append(text_, [&](size_t slot) {
      if (slot == 0) return text_.append(address.place.postcode);
      text_.push_back(draws.among(slot == 1 ? std::string_view("123456789") : addresses_->postcode_letters));
    });
  }

  AddressPart part_;
  size_t max_length_;
  ByOperand by_;
  std::optional<OperandId> within_;
  std::shared_ptr<const Addresses> addresses_;
  KeyedChoice choice_;
  std::vector<Reading> regions_;
  Buffer text_;
  Arena arena_;
};

}  // namespace

Algorithm address_algorithm() {
  return {
      .name = "address",
      .summary = "One part of an address, whose other parts agree with it",
      .details =
          R"(`by` alone chooses a real place of the [`locale`](locales.md), which is `en_US` if there is none, and
invents a street and house number there. So all the rules with the same `by`, `within`, locale and scope give parts of
one address, in any file. A second address of the same person needs a `scope` of its own. An empty field stays empty.

`within` names a field that holds the original's region, by name or code, or its county. The place is then in that
one, or anywhere if the field is empty. Give it to every part. A value is invalid if its region is unknown, or if
`by` is empty.

British and Dutch postcodes have a real district and an invented ending. Coordinates are those of the postcode, with
a decimal comma if the value has one. Germany's `county` is the Regierungsbezirk, or else the state; `county_code` is
empty in Brazil, Britain, Germany and the Netherlands. To fit `max_length`, a shorter street is invented, and the name
of a place is cut short.)",
      .construction =
          R"(Take the digest of `by`, with case. [Draw](security.md#keyed-choices) from its first half a row of the locale's
`places.tsv`, or of the rows in the region, and then each `{digit}` (1 to 9) and `{letter}` of `postcode_form`. Draw the
street from its second half, as `street` does, with a number. `full` is the locale's `address_form`.)",
      .visible =
          "Which fields were empty, and the region if there is a `within`. People who lived together no "
          "longer do, unless `by` is their household or their address.",
      .options = {{.name = "part",
                   .summary = "Which part this field holds",
                   .required = true,
                   .choices = kAddressParts},
                  {.name = "by",
                   .type = OptionType::kOperand,
                   .summary = "What decides the address, such as the person's id",
                   .required = true},
                  {"within", OptionType::kOperand, "The field whose region the address stays in"}},
      .example = {R"({"algorithm": "address", "part": "full", "by": "id"})", "12 Mill Lane, Leeds",
                  "6407 Larch Trail, Butner, NC 27509", R"({"id": "1042"})"},
      .keyed = true,
      .make = make_masker<AddressMasker>,
  };
}

}  // namespace maskfile::algorithms
