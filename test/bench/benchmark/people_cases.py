"""The case of a German payroll, whose draft makes names, places, ids and sums agree."""
import csv
import io
import json
import random
from collections.abc import Iterator
from itertools import cycle, islice

from .bench import Bench, Case
from .results import BenchError, Result, Verdict
from .table_cases import job
from .tables import CUSTOMERS, REFERENCE, Row
from .timing import Contender, output_of

COLUMNS = ("Personalnummer Vorname Nachname Geschlecht Strasse PLZ Ort Steuer-ID Brutto Abzuege Netto "
           "Abteilung").split()
TOWNS = [("20095", "Hamburg"), ("50667", "Köln"), ("80331", "München"), ("04109", "Leipzig")]


def tax_id(pick: random.Random) -> str:
    """One digit comes twice, and the last is a check by ISO 7064 MOD 11,10."""
    digits = pick.sample(range(1, 10), 9)
    digits.insert(pick.randrange(10), pick.choice(digits))
    product = 10
    for digit in digits:
        product = 2 * ((digit + product) % 10 or 10) % 11
    return "".join(map(str, digits)) + str((11 - product) % 10)


def employees() -> Iterator[Row]:
    pick = random.Random(23)
    for number, given, family, *_ in CUSTOMERS.rows():
        gross, deducted = pick.randrange(200_000, 900_000), pick.randrange(40_000, 190_000)
        yield [number, given, family, pick.choice("MW"), f"{family}straße {pick.randint(1, 99)}",
               *pick.choice(TOWNS), tax_id(pick),
               *(f"{cents / 100:.2f}" for cents in (gross, deducted, gross - deducted)),
               pick.choice(["Einkauf", "Vertrieb", "Lager"])]


def payroll_file(rows: int) -> Iterator[bytes]:
    block = list(islice(employees(), min(rows, CUSTOMERS.block_rows)))
    text = io.StringIO()
    numbered = ([str(1_000_000 + n), *row[1:]] for n, row in enumerate(islice(cycle(block), rows)))
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *numbered])
    yield text.getvalue().encode()


def people(bench: Bench) -> Result:
    """init's draft of a German payroll, with address, national_id and compute, against the reference job."""
    rows = bench.rows(REFERENCE.full_rows)
    source = bench.input(f"payroll-{rows}.csv", lambda: payroll_file(rows))
    draft = json.loads(output_of([bench.maskfile, "init", "-q", source]))
    if missing := [word for word in ("de_DE", "address", "national_id", "compute")
                   if f'"{word}"' not in json.dumps(draft)]:
        raise BenchError(f"the draft does not use {missing[0]}")
    masked = draft["mask"]

    def check() -> None:
        with source.open() as before, bench.out.open() as after:
            pairs = list(islice(zip(csv.DictReader(before), csv.DictReader(after)), 1000))
        for name in masked:
            if sum(old[name] != new[name] for old, new in pairs) < 900:
                raise BenchError(f"the column {name} was not masked")

    result = bench.race([Contender("the draft", bench.masking(draft, source, bench.out), source, check),
                         job(bench).contender("reference")])
    own, plain = result.figures.values()
    ratio = own.wall / len(masked) / (plain.wall / len(REFERENCE.mask))
    result.verdicts.append(Verdict("time a masked value against the reference", ratio, "at most", 2))
    return result


CASES: dict[str, Case] = {"people": people}
