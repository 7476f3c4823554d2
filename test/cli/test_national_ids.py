"""national_id, judged by python3-stdnum."""
import datetime
import importlib
import importlib.util
import random
import re
import sys
import unittest

from harness import CliTest, rows

# Debian's package is pure Python, so it also serves a Python that is not Debian's.
sys.path.append("/usr/lib/python3/dist-packages")

ALPHABETS = {"9": "0123456789", "A": "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
DATE = "9[01]9[012]9"
# A kind, its judge, and the shapes to try. The last character, or those marked ?, are made right for half.
CASES = [
    ("de_idnr", "de.idnr", ["%9", "99999999999"]),
    ("fr_nir", "fr.nir", ["[12] 99 09 99 999 999 ??", "[12]99992[AB]999999??"]),
    ("es_dni", "es.nif", ["99999999-A", "[XYZKLM]9999999A"]),
    ("it_codicefiscale", "it.codicefiscale",
     ["AAAAAA99[ABCDEHLMPRSTZ][0-7]9A999A", "AAAAAA9[LMV]T[0-6][NP]A9[QR]9A", "9999999099?",
      "9999999[189][289][0189]?"]),
    ("nl_bsn", "nl.bsn", ["9999.99.999", "99999999"]),
    ("pl_pesel", "pl.pesel", ["99[0-3]9[0-3]999999"]),
    ("se_personnummer", "se.personnummer", [f"9{DATE}-9999", f"199{DATE}9999", "19000229-9999"]),
    ("br_cpf", "br.cpf", ["999.999.999-??", "00000000000"]),
    ("br_cnpj", "br.cnpj", ["99.999.999/0009-??"]),
    ("ca_sin", "ca.sin", ["[1-79]99 999 999"]),
    ("au_tfn", "au.tfn", ["999 999 999", "99999999"]),
    ("in_aadhaar", "in_.aadhaar", ["9999 9999 9999", "222222222222"]),
    ("cn_ric", "cn.ric", [f"360426199{DATE}999[0-9X]"]),
    ("eu_vat", "de.vat", ["DE999999999"]),
    ("eu_vat", "fr.tva", ["FR ?? 99999999?", "FR[A-H]999999999?"]),
    ("eu_vat", "es.nif", ["ES[ABPQ]99999999", "ES[ABPQ]9999999A", "ES99999999A"]),
    ("eu_vat", "it.iva", ["IT9999999[01]999"]),
    ("eu_vat", "nl.btw", ["NL99999999?B0[012]", "NL999999999B??"]),
    ("eu_vat", "gb.vat", ["GB999 9999 ??", "XI9999999??001"]),
]


def choices_of(shape: str) -> list[str]:
    def spread(group: str) -> str:
        return re.sub(r"(.)-(.)", lambda m: "".join(map(chr, range(ord(m[1]), ord(m[2]) + 1))), group)
    return [spread(group) if group else ALPHABETS.get(single, single)
            for group, single in re.findall(r"\[(.*?)]|(.)", shape)]


def german_digits(chance: random.Random) -> str:
    digits = chance.sample("0123456789", chance.choice((8, 9)))
    return "".join(chance.sample(digits + digits[:1] * (10 - len(digits)), 10))


def draw(shape: str, judge, chance: random.Random) -> str:
    choices = choices_of(shape.replace("%", "".join(f"[{digit}]" for digit in german_digits(chance))))
    free = [at for at, options in enumerate(choices) if options == "?"] or [len(choices) - 1]
    choices = [ALPHABETS["9"] if options == "?" else options for options in choices]
    text = [chance.choice(options) for options in choices]
    for _ in range(chance.choice((0, min(30 * 10 ** (len(free) - 1), 400)))):
        if judge("".join(text)):
            break
        for at in free:
            text[at] = chance.choice(choices[at])
    return "".join(text)


class NationalIds(CliTest):
    def masked(self, kind, values, **more):
        """Also checks that the results are distinct and can be reversed."""
        fmt = {"mask": {"id": {"algorithm": "national_id", "kind": kind, **more}}}
        data = "".join(f"{line}\n" for line in ["id", *values])
        results = [row[0] for row in rows(self.mask(fmt, data))[1:]]
        self.assertEqual(len(set(results)), len(set(values)))
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "-").stdout.decode(), data)
        return results

    @unittest.skipUnless(importlib.util.find_spec("stdnum"), "needs python3-stdnum")
    def test_a_result_is_exactly_as_valid_as_its_original(self):
        chance = random.Random(14)
        for kind, module, shapes in CASES:
            with self.subTest(kind=kind, module=module):
                judge = importlib.import_module(f"stdnum.{module}").is_valid
                values = sorted({draw(shape, judge, chance) for shape in shapes for _ in range(80)})
                results = self.masked(kind, values)
                self.assertTrue(10 < sum(map(judge, values)) < len(values) - 10)
                self.assertEqual([pair for pair in zip(values,
                                                       results) if judge(pair[0]) != judge(pair[1])], [])
                self.assertLess(sum(old == new for old, new in zip(values, results)), 3)
                self.assertEqual(*([re.sub(r"\d", "9", re.sub("[A-Z]", "A", text)) for text in texts]
                                   for texts in (values, results)))

    def test_a_birth_date_moves_within_its_five_years_and_the_sex_stays(self):
        born = [datetime.date(1983, 1, 1) + datetime.timedelta(days) for days in range(300)]
        values = [f"{day:%y%m%d}12{number % 100:02}5" for number, day in enumerate(born)]
        for kind, sex_at in (("pl_pesel", 9), ("se_personnummer", 8)):
            before = [value[:sex_at + 2] for value in values]
            after = self.masked(kind, before)
            days = [datetime.datetime.strptime(value[:6], "%y%m%d").date() for value in after]
            self.assertEqual({day.year for day in days}, set(range(1980, 1985)))
            self.assertLess(sum(old == new for old, new in zip(born, days)), 3)
            self.assertEqual(*([int(value[sex_at]) % 2 for value in texts] for texts in (before, after)))

    def test_a_national_insurance_number_is_as_issuable_as_it_was(self):
        issuable = re.compile(r"(?!BG|GB|NK|KN|TN|NT|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]\d{6}[A-D]")
        values = [f"{a}{b}123456{c}" for a in ALPHABETS["A"] for b in ALPHABETS["A"] for c in "CE"]
        self.assertEqual(*([bool(issuable.fullmatch(value)) for value in texts]
                           for texts in (values, self.masked("gb_nino", values))))

    def test_the_spellings_of_one_number_agree(self):
        long, short = self.masked("se_personnummer", ["198803200016", "880320-0016"])
        self.assertEqual(long, "19" + short.replace("-", ""))
        upper, lower = self.masked("gb_nino", ["AB 12 34 56 C", "ab123456c"])
        self.assertEqual(upper.replace(" ", "").lower(), lower)
        head, branch = self.masked("br_cnpj", ["16727230000197", "16.727.230/0002-78"])
        self.assertEqual(head[:8], branch.replace(".", "")[:8])
        prefixed, bare = self.masked("eu_vat", ["ES54362315K", "54362315K"], locale="es_ES")
        self.assertEqual([prefixed[2:], bare], self.masked("es_dni", ["54362315K"]) * 2)

    def test_another_layout_is_invalid(self):
        for kind, value, says in (("br_cpf", "3905334470", "length and layout"),
                                  ("es_dni", "543623159", "length and layout"),
                                  ("eu_vat", "136695976", '"locale"'),
                                  ("eu_vat", "ATU13585627", "VAT number")):
            self.refuses({"mask": {"id": {"algorithm": "national_id", "kind": kind}}}, f"id\n{value}\n", 1,
                         says)
