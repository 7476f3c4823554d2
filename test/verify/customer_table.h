#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "base/text.h"

namespace maskfile::test {

// Invented customers, whose kept fields are made to collide with their masked ones as often as real ones do:
// numbers of the same lengths and ranges, dates of the same years, overlapping sequences, and words that are
// names.
class CustomerTable {
 public:
  static constexpr std::string_view kFormat = R"({"version": 2,
    "mask": {"customer_id": "integer", "first_name": "first_name", "last_name": "last_name", "email": "email",
             "ssn": "us_ssn", "account": "fpe", "born": "date_shift", "zip": "fpe", "city": "city", "salary": "noise"},
    "keep": ["order_id", "batch", "opened", "depot", "total", "job_title", "state", "time_zone", "note"]})";
  enum class Leak { kNone, kOthersSsn, kOthersEmail, kOthersName, kOwnSurname, kOwnAccount, kOwnBirthDate };
  static constexpr int kLeakKinds = 6;

  CustomerTable(uint64_t seed, size_t size) : random_(seed) {
    const uint64_t first_order = 1'000'001 + pick(size);
    for (size_t row = 0; row < size; ++row) {
      const std::string surname = pick(4) == 0 ? any(kTrades) : made_up_name();
      const size_t place = pick(kPlaces.size());
      rows_.push_back(
          {std::to_string(1'000'000 + (row * 7919 + seed) % size),
           pick(4) == 0 ? any(kGivenNames) : made_up_name(), surname,
           concat(surname, digits(4), "@mail.example"),
           concat(100 + pick(500), '-', 10 + pick(90), '-', 1000 + pick(9000)), concat("40", digits(6)),
           date(), concat("10", digits(3)), kPlaces[place][0], std::to_string(30'000 + pick(60'000)),
           std::to_string(first_order + row), concat("40", digits(6)), date(), concat("10", digits(3)),
           std::to_string(30'000 + pick(60'000)), any(kTrades), kPlaces[place][1], kPlaces[place][2],
           concat(any(kNotes), ' ', 100'000'000 + pick(500'000'000), ' ', any(kNotes))});
    }
  }

  // Into one note.
  void plant(Leak leak) {
    const size_t at = pick(rows_.size());
    std::vector<std::string>& own = rows_[at];
    const std::vector<std::string>& other = rows_[(at + 1) % rows_.size()];
    const std::array<std::string, kLeakKinds + 1> texts = {
        "", other[4], other[3], concat(other[1], ' ', other[2]), concat("Ms ", own[2]), own[5], own[6]};
    own.back() += concat(" see ", texts[static_cast<size_t>(leak)], " today");
  }

  std::string text() const {
    std::string all =
        "customer_id,first_name,last_name,email,ssn,account,born,zip,city,salary,order_id,batch,opened,depot,"
        "total,job_title,state,time_zone,note\n";
    for (const std::vector<std::string>& row : rows_) all += concat(join(row, ","), '\n');
    return all;
  }

 private:
  static constexpr std::array kTrades = {"Baker",     "Cook",   "Mason",  "Porter", "Clerk",
                                         "Carpenter", "Hunter", "Butler", "Farmer", "Driver"};
  static constexpr std::array kGivenNames = {"Will",    "Mark",     "Grace", "Rose", "Bill",
                                             "Georgia", "Virginia", "April", "Hope", "Frank"};
  static constexpr std::array kNotes = {"will call about order", "mark as paid",  "grace period ends",
                                        "bill sent for",         "price rose on", "parcel left with porter",
                                        "due in april",          "no answer on",  "Will ship order"};
  static constexpr std::array<std::array<const char*, 3>, 5> kPlaces = {
      {{"New York", "New York", "America/New_York"},
       {"Albany", "New York", "America/New_York"},
       {"Chicago", "Illinois", "America/Chicago"},
       {"Atlanta", "Georgia", "America/New_York"},
       {"Norfolk", "Virginia", "America/New_York"}}};

  uint64_t pick(uint64_t count) { return random_() % count; }
  template <class List>
  std::string any(const List& list) {
    return list[pick(list.size())];
  }
  std::string digits(size_t count) {
    std::string text(count, '0');
    for (char& digit : text) digit = static_cast<char>('0' + pick(10));
    return text;
  }
  std::string date() {
    const auto two_digits = [](uint64_t number) { return std::to_string(100 + number).substr(1); };
    return concat(1960 + pick(40), '-', two_digits(1 + pick(12)), '-', two_digits(1 + pick(28)));
  }
  std::string made_up_name() {
    static constexpr std::array kStarts = {"Zwir", "Quay", "Fen", "Lind", "Oster",
                                           "Brek", "Tam",  "Vor", "Hask", "Jor"};
    static constexpr std::array kMiddles = {"bel", "ni", "ko", "sta", "du", "gra", "wy", "pel", "ri", "mo"};
    static constexpr std::array kEnds = {"more", "qvist", "ski",  "sen", "nez",
                                         "holt", "vic",   "dahl", "ova", "ton"};
    std::string name = any(kStarts);
    name += any(kMiddles);
    return name + any(kEnds);
  }

  std::mt19937_64 random_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace maskfile::test
