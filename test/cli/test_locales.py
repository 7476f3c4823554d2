"""Locales, sex, address and max_length."""
import csv
import io
from decimal import Decimal

from harness import ROOT, CliTest

LISTS = ROOT / "lib/locales/lists"
LOCALES = sorted(path.name for path in LISTS.iterdir() if path.is_dir())
PARTS = ("postcode", "city", "county", "region", "region_code", "latitude", "longitude")


def listed(locale: str, name: str) -> set[str]:
    return set((LISTS / locale / f"{name}.txt").read_text(encoding="utf-8").splitlines())


def places(locale: str) -> list[dict[str, str]]:
    with open(LISTS / locale / "places.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class LocaleTest(CliTest):
    def table(self, fmt, head, lines, encoding="utf-8"):
        data = "".join(f"{line}\n" for line in [head, *lines]).encode(encoding)
        text = self.mask({"version": 2, "delimiter": ";", **fmt}, data).decode(encoding)
        return list(csv.DictReader(io.StringIO(text), delimiter=";"))

    def column(self, rule, values, encoding="utf-8", **top):
        return [row["v"] for row in self.table({"mask": {"v": rule}, **top}, "v", values, encoding)]


class Names(LocaleTest):
    def test_given_names_keep_their_sex(self):
        for locale in LOCALES:
            women, men = (sorted(listed(locale, f"{sex}_names")) for sex in ("female", "male"))
            after = self.column("first_name", women + men, locale=locale)
            self.assertLessEqual(set(after[:len(women)]), set(women))
            self.assertLessEqual(set(after[len(women):]), set(men))
            self.assertFalse([old for old, new in zip(women + men, after) if old == new])

    def test_a_field_decides_the_sex_and_else_the_name_or_the_title(self):
        rule = {"algorithm": "full_name", "sex": "sex", "female": "2"}
        cases = ["W;Jonas", "weiblich;Jonas", "2;Jonas", "FEMALE;Jonas", "d;Anna", ";Frau Qwx",
                 "m;Anna", "Männlich;Anna", ";Juergen", "x;Herr Qwx"]
        after = self.table({"locale": "de_DE", "mask": {"name": rule}, "keep": ["sex"]}, "sex;name",
                           [f"{case} Albers" for case in cases])
        self.assertEqual([row["name"].split()[-2] in listed("de_DE", "female_names") for row in after],
                         [True] * 6 + [False] * 4)

    def test_a_whole_name_agrees_with_its_columns(self):
        rules = {"given": "first_name", "family": "last_name", "name": "full_name"}
        for locale, title, given, family in (
                ("de_DE", "Herr Dr. med. ", "Hans Qwx", "von der Heide"),
                ("fr_FR", "M. ", "Éloi É.", "de la Tour"),
                ("es_ES", "Dña. ", "María del Carmen", "García de la Cruz"),
                ("it_IT", "Sig.ra ", "Ada", "Di Luca"),
                ("nl_NL", "Mevr. ", "Els", "van 't Hart"), ("pt_BR", "", "JOÃO PEDRO", "DA SILVA SOUZA NETO"),
                ("en_GB", "Mrs ", "Ida", "Vale-Fenn Jr")):
            (row,) = self.table({"locale": locale, "mask": rules}, "given;family;name",
                                [f"{given};{family};{title}{given} {family}"])
            self.assertEqual(row["name"], f"{title}{row['given']} {row['family']}")
            self.assertFalse(set(row["name"].split()) & {given.split()[0], family.split()[-1]} - {"Jr",
                                                                                                  "NETO"})

    def test_results_fit_the_encoding(self):
        many = [f"Name{number}" for number in range(400)]
        wide = self.column("last_name", many, locale="de_DE")
        self.assertTrue(any("ü" in name for name in wide))
        self.assertEqual(self.table({"mask": {"v": "last_name"}, "locale": "de_DE", "encoding": "latin1"},
                                    "v",
                                    many, "latin1"), [{"v": name} for name in wide])
        plain = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "Ö": "Oe"})
        self.assertEqual(self.table({"mask": {"v": "last_name"}, "locale": "de_DE", "encoding": "ASCII"},
                                    "v", many),
                         [{"v": name.translate(plain)} for name in wide])

    def test_a_file_that_would_get_two_encodings_is_refused(self):
        data = "name,note\nAlbers,a\nFenn,süß\n".encode("latin1")
        self.refuses({"locale": "de_DE", "mask": {"name": "last_name"}, "keep": ["note"]}, data, 1,
                     "line 3", '"encoding"')
        self.mask({"locale": "en_US", "mask": {"name": "last_name"}, "keep": ["note"]}, data)

    def test_initials_and_emails_have_no_accents(self):
        for name in self.column("full_name", [f"{chr(letter)}. Roux" for letter in range(0xC0, 0xD6)],
                                locale="fr_FR"):
            self.assertRegex(name, r"^[A-Z]\. ")
        for locale in ("nl_NL", "es_ES"):
            for email in self.column({"algorithm": "email", "style": "name"},
                                     [f"{n}@a.org" for n in range(200)],
                                     locale=locale):
                self.assertRegex(email, r"^[a-z]+\.[a-z]+\.[a-z2-7]{14}@example\.com$")

    def test_a_locale_is_inherited_and_can_be_overridden(self):
        nested = {"algorithm": "split", "separator": "/", "each": "last_name"}
        for rule, locale in ((nested, "it_IT"), ({**nested, "locale": "de_DE"}, "de_DE")):
            (both,) = self.column(rule, ["Fenn/Vale"], locale="it_IT")
            self.assertLessEqual(set(both.split("/")), listed(locale, "surnames"))

    def test_a_folder_of_lists_is_a_locale(self):
        self.write("pl/female_names.txt", "\ufeffŻaneta\r\n")
        self.write("pl/male_names.txt", "Łukasz\n")
        self.write("pl/surnames.txt", "Wójcik\n")
        self.write("pl/words.txt", "female_titles: Pani\nmale_titles: Pan\n")
        self.assertEqual(self.column("full_name", ["Pani Qwx Nowak", "PAN QWX NOWAK"], locale="pl"),
                         ["Pani Żaneta Wójcik", "PAN ŁUKASZ WÓJCIK"])
        self.assertEqual(self.table({"mask": {"v": "full_name"}, "locale": "pl", "encoding": "latin1"}, "v",
                                    ["Pan Qwx Nowak"], "latin1"), [{"v": "Pan Lukasz Wójcik"}])
        self.refuses({"locale": "pl", "mask": {"v": "street"}}, "v\nx\n", 2, "street_forms in words.txt")
        self.refuses({"locale": "de", "mask": {"v": "street"}}, "v\nx\n", 2, "unknown locale", "de_DE")


class Addresses(LocaleTest):
    def addresses(self, locale, lines, **more):
        rules = {part: {"algorithm": "address", "part": part, "by": "id", **more}
                 for part in PARTS + ("street", "full")}
        return self.table({"locale": locale, "mask": rules, "keep": ["id", "home"]},
                          ";".join(["id", "home", *rules]),
                          [line + ";x" * (len(rules) + 1 - line.count(";")) for line in lines])

    def test_the_parts_are_one_real_place(self):
        for locale in LOCALES:
            real = {tuple(place[part] for part in PARTS) for place in places(locale)}
            for row in self.addresses(locale, [f"{number};" for number in range(50)]):
                self.assertIn((row["postcode"].split()[0], *(row[part] for part in PARTS[1:])), real)
                self.assertTrue(all(row[part] in row["full"] for part in ("street", "postcode", "city")), row)

    def test_an_empty_part_stays_empty_and_spoils_no_other(self):
        whole, partial = self.addresses("en_GB", ["7;", "7;;;Leeds;"])
        self.assertRegex(whole["postcode"], r"^[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$")
        self.assertEqual(partial, {**whole, "postcode": "", "county": ""})

    def test_within_keeps_the_region(self):
        homes = ["BY", "bayern", "Bavaria", "THUERINGEN", "Oberpfalz", ""]
        after = self.addresses("de_DE", [f"7;{home}" for home in homes], within="home")
        self.assertEqual([row["region_code"] for row in after[:5]], ["BY", "BY", "BY", "TH", "BY"])
        self.assertEqual((after[0]["full"], after[4]["county"]), (after[2]["full"], "Oberpfalz"))
        fmt = {"mask": {"zip": {"algorithm": "address", "part": "postcode", "by": "id", "within": "state"}},
               "keep": "*"}
        self.refuses(fmt, "id,state,zip\n1,Qwx,02155\n", 1, '"within"')
        self.refuses(fmt, "id,state,zip\n,MA,02155\n", 1, '"by"')


class Spellings(LocaleTest):
    def test_month_names(self):
        rule = {"algorithm": "date_truncate", "to": "year"}
        for locale, before, after in (
                ("de_DE", "Donnerstag, den 26. Dezember 1963", "Dienstag, den 1. Januar 1963"),
                ("de_DE", "15-MÄR-1984", "01-JAN-1984"), ("de_DE", "March 15, 1984", "January 1, 1984"),
                ("fr_FR", "1er août 1984", "1er janvier 1984"), ("fr_FR", "12 févr. 1984", "1 janv. 1984"),
                ("es_ES", "3 de mayo de 2001", "1 de enero de 2001"),
                ("it_IT", "25 Aprile 1945", "1 Gennaio 1945"),
                ("nl_NL", "05 mrt 1999", "01 jan 1999"),
                ("pt_BR", "7 de março de 2001", "1 de janeiro de 2001")):
            self.assertEqual(self.column(rule, [before], locale=locale), [after])
        self.assertEqual(self.column({**rule, "format": "MMMM yyyy"}, ["Mai 1984"], locale="de_DE"),
                         ["Januar 1984"])

    def test_the_decimal_mark(self):
        clamp = {"algorithm": "clamp", "max": 99.5}
        self.assertEqual(self.column(clamp, ["1.250", "1,250", "0.125", "300"], locale="de_DE"),
                         ["99,5", "1,250", "0.125", "99,5"])
        self.assertEqual(self.column(clamp, ["1.250", "1,250"], locale="en_GB"), ["1.250", "99.5"])
        self.gives({"type": "jsonl", "locale": "de_DE", "mask": {"v": clamp}}, '{"v":1.250}\n{"v":300}\n',
                   '{"v":1.250}\n{"v":99.5}\n')
        self.gives({"locale": "de_DE", "delimiter": ";", "keep": ["v"], "filter": "number(v) > 1000"},
                   "v\n1.250\n1,250\n", "v\n1.250\n")

    def test_totals_follow_the_decimal_mark(self):
        for amount in ("body.v", "number(body.v)"):
            trailer = {"when": "$1 = 'T'", "columns": ["k", "v"], "keep": ["k"],
                       "totals": {"v": {"sum": amount}}}
            after = self.table({"locale": "de_DE", "mask": {"v": "noise"}, "keep": ["k"],
                                "trailer": trailer}, "k;v",
                               ["D;1.250", "D;10,125", "T;1.260,125"])
            first, second, total = (Decimal(row["v"].replace(".", "").replace(",", ".")) for row in after)
            self.assertEqual(first + second, total)


class MaxLength(LocaleTest):
    def test_a_list_gives_a_result_that_fits_and_keeps_those_that_did(self):
        values = [f"Mr Q{number} Z{number}" for number in range(150)]
        for name, most in (("first_name", 5), ("last_name", 5), ("full_name", 15), ("city", 7),
                           ("street", 16),
                           ("company", 12)):
            for top in ({}, {"locale": "de_DE"}):
                free = self.column(name, values, **top)
                limited = self.column({"algorithm": name, "max_length": most}, values, **top)
                self.assertLessEqual(max(map(len, limited)), most)
                self.assertGreater(len(set(limited)), 40)
                self.assertFalse([old for old, new in zip(free, limited) if len(old) <= most and old != new])

    def test_any_other_result_that_is_too_long_is_invalid(self):
        self.assertEqual(self.column({"algorithm": "keep", "max_length": 3}, ["äöü"]), ["äöü"])
        for rule in ({"algorithm": "fpe"}, {"algorithm": "last_name", "max_length": 2},
                     {"algorithm": "fpe", "on_invalid": "keep"}):
            self.refuses({"mask": {"v": {"max_length": 3, **rule}}}, "v\nQwx123\n", 1, '"max_length"')
        (short,) = self.column({"algorithm": "fpe", "max_length": 3, "on_invalid": "last_name"}, ["Qwx123"])
        self.assertEqual(len(short), 3)
        self.refuses({"mask": {"v": {"algorithm": "fpe", "max_length": 0}}}, "v\nQ\n", 2, "1 or more")
