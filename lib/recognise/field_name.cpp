// A name is cut into words, and a term matches a run of whole words, so `lat` is not found in `latency`. Of
// several matches the one that ends last wins, since that is the noun: `phone_type` is a type and
// `billing_address_city` a city. Vague terms count only where no specific one matches.
#include "recognise/field_name.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/text.h"
#include "base/unicode.h"

namespace maskfile {
namespace {

// `=term` must be the whole name. `*term` may also end a longer word, as in HOMEPHONE.
struct Terms {
  Meaning meaning;
  std::string_view terms;
  bool is_vague = false;
};

constexpr Terms kVocabulary[] = {
    {Meaning::kFirstName,
     "*firstname =first fname firstnm frstnm fstname firstn =fn *givenname givennames =given *forename "
     "forenames *middlename =middle mname middleinitial =mi initials nickname preferredname christianname "
     "namefirst namegiven namemiddle vorname prenom prénom =nombre voornaam"},
    {Meaning::kLastName,
     "*lastname =last lname lastnm lstnm lstname =ln *surname *familyname =family maiden *maidenname "
     "birthname namelast namefamily nachname familienname =nom apellido apellidos cognome achternaam"},
    {Meaning::kFullName,
     "*fullname *cardholder *accountholder nameoncard nextofkin *ownername *customername *custname "
     "*patientname *contactname *employeename *membername *clientname *personname accountname nameline "
     "acctname"},
    {Meaning::kCompany, "employer companyname =company businessname firma"},
    {Meaning::kBirthDate,
     "*birthdate dob *dateofbirth birth birthday bday bdate born brthdt birthdt yob *deathdate dod death "
     "died deceased geburtsdatum gebdatum geburtstag naissance nacimiento geboortedatum"},
    {Meaning::kStreet,
     "*address addresses addr adr street *addressline streetname housenumber houseno apartment apt pobox "
     "residence adresse anschrift strasse straße rue direccion dirección calle"},
    {Meaning::kCity,
     "city town suburb village locality county district birthplace placeofbirth hometown ort wohnort stadt "
     "ville ciudad =location"},
    {Meaning::kPostcode, "zip *zipcode *postcode *postalcode postal eircode plz postleitzahl fips"},
    {Meaning::kCoordinate,
     "lat lon lng =long geolong gpslong *latitude *longitude latlon latlng latlong coordinates coords gps "
     "geo geolocation geohash"},
    {Meaning::kSsn, "*ssn socialsecurity socsec ssnumber ssno"},
    {Meaning::kNhsNumber, "nhs nhsnumber nhsno"},
    {Meaning::kNpi, "npi"},
    {Meaning::kIdentity,
     "passport passportnumber passportno drivers driverslicense driverlicense license licence dl dln "
     "nationalid nationalinsurance nino ninumber nin sin tin itin ein taxid taxnumber taxno tfn vatnumber "
     "vatid mrn medicalrecord medicare medicaid identity identifier identification idnumber idno idcard "
     "govid governmentid stateid citizenid voterid insuranceid documentid personnumber memberid "
     "membernumber memberno patientid patientnumber employeeid employeenumber empid empno studentid "
     "studentnumber subscriberid policynumber policyno policyid insurancenumber personalnumber "
     "personnummer aadhaar aadhar cpf dni nie bsn pesel curp vin plate imei imsi mac macaddress deviceid "
     "serialnumber udi"},
    {Meaning::kEmail, "*email emails mail *emailaddress *emailaddr mailaddress courriel correo"},
    {Meaning::kPhone,
     "phone phones *phonenumber *phoneno phonenum *telephone tel telno telecom mobile mobileno "
     "mobilenumber mob cell cellphone homephone workphone mobilephone fax msisdn ph contactnumber "
     "contactno telefon telefono teléfono téléphone handy"},
    {Meaning::kCard, "card *cardnumber *cardno cardnum *creditcard debitcard cc ccn ccnum ccnumber pan"},
    {Meaning::kIban, "*iban"},
    {Meaning::kRouting, "routing routingnumber aba rtn"},
    {Meaning::kAccount,
     "account acct acc *accountnumber *accountno *acctno acctnum accno sortcode bsb bban konto kontonummer "
     "customernumber customerno custno wallet"},
    {Meaning::kIp, "ip *ipaddress ipaddr ipv clientip remoteaddr remoteaddress"},
    {Meaning::kUser, "*username login logon screenname handle userlogin"},
    {Meaning::kSecret,
     "*password passwd pwd passphrase passcode secret token apikey privatekey pin cvv cvc salt cookie "
     "securityanswer sessionid"},
    {Meaning::kAmount,
     "salary income wage wages pay bonus balance amount amt networth gehalt betrag saldo montant"},
    {Meaning::kNotes,
     "note notes comment comments remark remarks memo message msg narrative feedback freetext bio body "
     "complaint div bemerkung kommentar"},
    {Meaning::kRegion,
     "state province region country nation nationality continent colour color race ethnicity language "
     "gender sex land pays"},
    {Meaning::kPlain,
     "type kind status flag count verified valid enabled consent optin optout preference brand scheme "
     "expiry expiration expires currency method format length size weight price cost rate limit tier "
     "category class use system model os version"},
    {Meaning::kDescription, "description desc descr details detail text summary subject reason display",
     true},
    {Meaning::kRole,
     "customer cust client patient member employee person user owner holder contact manager supervisor "
     "spouse partner parent mother father child guardian beneficiary payee payer sender recipient receiver "
     "author doctor physician practitioner nurse provider driver passenger guest student teacher tenant "
     "buyer seller agent applicant insured subscriber assignee by who kunde",
     true},
    {Meaning::kPlain,
     "id key uuid guid code cd seq index row line date datum dt time timestamp ts at on day week month "
     "year start stop end created updated modified opened closed issued recorded period product item sku "
     "article file table column field host server service app event plan project campaign team department "
     "dept store shop branch site group role job title prefix suffix salutation marital segment channel "
     "source level priority severity score rating rank quantity qty total sum tax fee discount percent "
     "unit units age active latency duration order invoice drug medication test course book tag label "
     "specialty speciality device ownership diagnosis reaction revenue outstanding",
     true},
};

struct Term {
  Meaning meaning;
  bool is_vague;
  char mark;
};

template <class Visit>
void for_each_term(std::string_view list, const Visit& visit) {
  for (size_t at = 0; at < list.size();) {
    const size_t end = std::min(list.find(' ', at), list.size());
    visit(list.substr(at, end - at));
    at = end + 1;
  }
}

const std::unordered_map<std::string_view, Term>& known_terms() {
  static const auto all = [] {
    std::unordered_map<std::string_view, Term> terms;
    for (const Terms& group : kVocabulary) {
      for_each_term(group.terms, [&](std::string_view term) {
        const char mark = term[0] == '=' || term[0] == '*' ? term[0] : '\0';
        terms.emplace(term.substr(mark != '\0' ? 1 : 0), Term{group.meaning, group.is_vague, mark});
      });
    }
    return terms;
  }();
  return all;
}

// In lower case, without digits and punctuation.
std::vector<std::string> words_of_name(std::string_view name) {
  const auto in_word = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; };
  std::vector<std::string> words;
  for (size_t at = 0; at < name.size(); ++at) {
    if (!in_word(name[at])) continue;
    const char before = at == 0 ? ' ' : name[at - 1];
    const bool ends_acronym = is_upper(before) && at + 1 < name.size() && is_lower(name[at + 1]);
    if (!in_word(before) || (is_upper(name[at]) && (is_lower(before) || ends_acronym))) words.emplace_back();
    words.back() += name[at];
  }
  Arena arena;
  for (std::string& word : words) word = std::string(unicode::lower(unicode::nfc(word, arena), arena));
  return words;
}

Meaning best_match(const std::vector<std::string>& words) {
  constexpr size_t kMostWords = 4;
  Meaning best = Meaning::kUnknown;
  std::tuple<bool, size_t, size_t> best_rank;
  const auto consider = [&](std::string_view text, size_t end, bool is_whole_name, bool is_word_end) {
    const auto found = known_terms().find(text);
    if (found == known_terms().end()) return;
    const Term& term = found->second;
    const std::tuple rank(!term.is_vague, end, text.size());
    if ((term.mark == '=' && !is_whole_name) || (is_word_end && term.mark != '*') || rank <= best_rank)
      return;
    best = term.meaning;
    best_rank = rank;
  };
  for (size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (size_t end = first + 1; end <= std::min(words.size(), first + kMostWords); ++end) {
      run += words[end - 1];
      consider(run, end, first == 0 && end == words.size(), false);
    }
    const std::string_view word = words[first];
    for (size_t at = 1; at < word.size(); ++at) consider(word.substr(at), first + 1, false, true);
  }
  return best;
}

// Parts the last word of a name such as PRODUCTNAME or SERVICEDATE.
bool part_glued_word(std::vector<std::string>& words) {
  for (const std::string_view ending :
       {"name", "date", "code", "type", "id", "cost", "class", "description"}) {
    if (!words.back().ends_with(ending) || words.back().size() < ending.size() + 3) continue;
    words.back().resize(words.back().size() - ending.size());
    words.emplace_back(ending);
    return true;
  }
  return false;
}

}  // namespace

Meaning meaning_of_name(std::string_view name) {
  constexpr size_t kLongestName = 200;
  std::vector<std::string> words = words_of_name(name.size() <= kLongestName ? name : "");
  if (words.empty()) return Meaning::kUnknown;
  Meaning meaning = best_match(words);
  if (meaning == Meaning::kUnknown && part_glued_word(words)) meaning = best_match(words);
  const bool ends_in_name = is_among(words.back(), "name names nm");
  if (!ends_in_name && words.front() != "name") return meaning;

  // It is a person's name, unless the word before says whose it is.
  const bool is_plain = !ends_in_name
                            ? meaning == Meaning::kPlain
                            : words.size() > 1 && best_match({words[words.size() - 2]}) == Meaning::kPlain;
  if (is_plain) return Meaning::kPlain;
  const bool is_anyones = meaning == Meaning::kUnknown || meaning == Meaning::kPlain ||
                          meaning == Meaning::kRole || meaning == Meaning::kDescription ||
                          meaning == Meaning::kCard || meaning == Meaning::kAccount;
  return is_anyones ? Meaning::kFullName : meaning;
}

Meaning meaning_of_path(std::string_view path) {
  const size_t dot = path.rfind('.');
  if (dot == path.npos) return meaning_of_name(path);
  const std::string_view above = path.substr(0, dot);
  const std::vector<std::string> words = words_of_name(path.substr(dot + 1));
  const Meaning own = meaning_of_name(path.substr(dot + 1));
  if (words.size() == 1 && words[0] == "name") {
    return meaning_of_name(concat(above.substr(above.rfind('.') + 1), " name"));
  }
  const bool is_date_part = words.size() == 1 && is_among(words[0], "year month day");
  if (is_date_part) return meaning_of_path(above) == Meaning::kBirthDate ? Meaning::kBirthDate : own;
  const bool says_nothing =
      (own == Meaning::kUnknown && !path.ends_with(".url")) ||
      (!words.empty() && is_among(words[0], "value text display number line extension date"));
  if (!says_nothing) return own;
  const Meaning inherited = meaning_of_path(above);
  const bool is_telling = inherited != Meaning::kUnknown && inherited != Meaning::kRole;
  if (inherited == Meaning::kRole && own == Meaning::kDescription) return Meaning::kFullName;
  return is_telling && (inherited != Meaning::kPlain || own != Meaning::kUnknown) ? inherited : own;
}

bool is_person_key(std::string_view name) {
  std::vector<std::string> words = words_of_name(name);
  if (!words.empty()) part_glued_word(words);
  if (words.size() < 2 || !is_among(words.back(), "id ids")) return false;
  std::string& whose = words[words.size() - 2];
  if (whose.ends_with('s')) whose.pop_back();
  return best_match({whose}) == Meaning::kRole;
}

bool is_among(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != word.npos) return false;
  for (size_t at = list.find(word); at != list.npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool is_street_type(std::string_view word) {
  return is_among(word,
                  "street st road rd avenue ave lane ln drive boulevard blvd terrace crescent highway hwy "
                  "parkway pkwy square alley plaza");
}

}  // namespace maskfile
