"""The case on EDI: professional claims, under the shipped X12 format."""
import json
import random
from collections.abc import Iterator
from itertools import cycle, islice

from .bench import ROOT, Bench
from .results import BenchError, Result, Verdict
from .table_cases import job
from .tables import CUSTOMERS
from .timing import Contender

CLAIMS_IN_TRANSACTION = 1000
OPENING = ("ISA*00*          *00*          *30*987654320      *ZZ*MARSHHEALTH    *260302*0915*^*00501*"
           "000000417*0*T*:~GS*HC*987654320*MARSHHEALTH*20260302*0915*417*X*005010X222A1~")
PROVIDER = ("BHT*0019*00*RUN417*20260302*0915*CH~HL*1**20*1~NM1*85*2*CANALSIDE CLINIC*****XX*1234567893~"
            "N3*40 TOWPATH ROAD~N4*LOWELL*MA*018521207~REF*EI*987654320~")


def claim(pick: random.Random, given: str, family: str) -> str:
    day = f"2026{pick.randint(1, 2):02}{pick.randint(1, 28):02}"
    services = "".join(f"LX*{line}~SV1*HC:{pick.randint(99202, 99215)}:25*{pick.randint(20, 400)}*UN*1***1~"
                       f"DTP*472*D8*{day}~" for line in range(1, pick.randint(2, 5)))
    return (f"HL*{pick.randint(2, 999)}*1*22*0~SBR*P*18*GRP{pick.randrange(10**5)}******CI~"
            f"NM1*IL*1*{family}*{given}****MI*W{pick.randrange(10**9):09}~"
            f"N3*{pick.randint(1, 999)} MILL LANE~N4*CHELMSFORD*MA*{pick.randrange(10**5):05}~"
            f"DMG*D8*{pick.randint(1940, 2020)}{day[4:]}*F~NM1*PR*2*MARSH HEALTH*****PI*MARSHHEALTH~"
            f"CLM*{pick.randrange(10**8):08}*185***11:B:1*Y*A*Y*Y~HI*ABK:S93401A*ABF:W010XXA~{services}")


def claims_file(transactions: int) -> Iterator[bytes]:
    pick = random.Random(17)
    people = cycle(islice(CUSTOMERS.rows(), CUSTOMERS.block_rows))
    bodies = [PROVIDER + "".join(claim(pick, row[1].upper(), row[2].upper())
                                 for row in islice(people, CLAIMS_IN_TRANSACTION))
              for _ in range(min(transactions, 20))]
    yield OPENING.encode()
    for number, body in enumerate(islice(cycle(bodies), transactions), 1):
        yield f"ST*837*{number:04}*005010X222A1~{body}SE*{body.count('~') + 2}*{number:04}~".encode()
    yield f"GE*{transactions}*417~IEA*1*000000417~".encode()


def x12(bench: Bench) -> Result:
    """400,000 claims in an 837 of one line, under the shipped X12 format, against the reference job."""
    transactions = max(1, bench.rows(400_000) // CLAIMS_IN_TRANSACTION)
    source = bench.input(f"claims-{transactions}.x12", lambda: claims_file(transactions))
    shipped = json.loads((ROOT / "examples/x12/format.json").read_text())

    def check() -> None:
        before, after = source.read_bytes(), bench.out.read_bytes()
        if any(before.count(mark) != after.count(mark) for mark in (b"~", b"*", b":")):
            raise BenchError("the masked claims have other separators than the original")
        if b"CHELMSFORD*MA*" in after[:10_000] or b"987654320" in after:
            raise BenchError("the claims were not masked")

    result = bench.race([job(bench).contender("reference"),
                         Contender("X12", bench.masking(shipped, source, bench.out), source, check)])
    plain, claims = result.figures.values()
    result.verdicts.append(Verdict("bytes per second against the reference", claims.rate / plain.rate,
                                   "at least", 0.5))
    return result
