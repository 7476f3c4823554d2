#include "values/currency.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

// In order, four bytes each. Withdrawn codes that old extracts still hold are among them.
constexpr std::string_view kCurrencyCodes =
    "AED AFN ALL AMD ANG AOA ARS ATS AUD AWG AZN BAM BBD BDT BEF BGN BHD BIF BMD BND BOB BRL BSD BTN BWP "
    "BYN BYR BZD CAD CDF CHF CLF CLP CNH CNY COP CRC CUC CUP CVE CYP CZK DEM DJF DKK DOP DZD EEK EGP ERN "
    "ESP ETB EUR FIM FJD FKP FRF GBP GEL GHS GIP GMD GNF GRD GTQ GYD HKD HNL HRK HTG HUF IDR IEP ILS INR "
    "IQD IRR ISK ITL JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LTL LUF LVL LYD "
    "MAD MDL MGA MKD MMK MNT MOP MRU MTL MUR MVR MWK MXN MYR MZN NAD NGN NIO NLG NOK NPR NZD OMR PAB PEN "
    "PGK PHP PKR PLN PTE PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SIT SKK SLE SLL SOS SRD SSP "
    "STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VED VEF VES VND VUV WST XAF "
    "XAG XAU XCD XCG XDR XOF XPF YER ZAR ZMW ZWG ZWL ";

// A sign stands before any that it starts with.
constexpr auto kCurrencySigns = std::to_array<std::string_view>(
    {"$",   "US$", "A$",  "AU$", "C$",  "CA$", "HK$", "MX$", "NT$", "NZ$", "R$", "S$", "Fr.", "Ft", "Kč",
     "kr.", "kr",  "Kr.", "Kr",  "lei", "RM",  "Rp",  "Rs.", "Rs",  "R",   "TL", "zł", "円",  "元"});

bool is_currency_code(std::string_view code) {
  size_t low = 0;
  for (size_t high = kCurrencyCodes.size() / 4; high - low > 1;) {
    const size_t middle = (low + high) / 2;
    (code < kCurrencyCodes.substr(4 * middle, 3) ? high : low) = middle;
  }
  return code == kCurrencyCodes.substr(4 * low, 3);
}

bool is_currency_symbol(char32_t character) {
  return (character >= U'¢' && character <= U'¥') || (character >= U'₠' && character <= U'\u20C0') ||
         character == U'฿' || character == U'￥';
}

}  // namespace

size_t currency_size(std::string_view text) {
  if (text.empty() || (text[0] != '$' && static_cast<unsigned char>(text[0]) < 'A')) return 0;
  if (is_upper(text[0]) && is_currency_code(text.substr(0, 3))) return 3;
  if (size_t size = 0; is_currency_symbol(utf8::next(text, size))) return size;
  const auto* sign = std::ranges::find_if(kCurrencySigns, [text](std::string_view known) {
    return text[0] == known[0] && text.starts_with(known);
  });
  return sign == kCurrencySigns.end() ? 0 : sign->size();
}

}  // namespace maskfile
