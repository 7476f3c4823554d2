"""Control totals: verified against the input, rewritten from the output."""
import json
from typing import Any

from harness import CliTest

FIVE = {"algorithm": "constant", "value": "5.25"}
COUNT = {"count": ["pay"]}
SUM = {"sum": "pay.amount"}


def layout(name: str, *columns: str, **keys: Any) -> dict[str, Any]:
    """Its records start with the capital of its initial."""
    return {"name": name, "when": f"t = '{name[0].upper()}'", "columns": ["t", *columns], "keep": "*", **keys}


def ending(**totals: Any) -> dict[str, Any]:
    return layout("end", *totals, totals=totals)


def payments(total: dict[str, Any], rule: Any = FIVE, **keys: Any) -> dict[str, Any]:
    return {"records": [layout("pay", "amount", mask={"amount": rule}, **keys), layout("note")],
            "trailer": ending(total=total)}


def batches(**totals: Any) -> dict[str, Any]:
    return {"records": [layout("batch"), layout("pay", "amount", mask={"amount": FIVE}), layout("note"),
                        ending(**{name: {**total, "since": "batch"} for name, total in totals.items()})]}


def lines(text: str) -> str:
    return text.replace(" ", "\n") + "\n"


class TotalsTest(CliTest):
    def turns(self, fmt: dict[str, Any], data: str, expected: str, *flags: str) -> None:
        """Spaces stand for line ends."""
        with self.subTest(data=data):
            self.gives(fmt, lines(data), lines(expected), *flags)


class Counts(TotalsTest):
    def test_only_the_named_layouts_count(self) -> None:
        self.turns(payments(COUNT), "P,1 N P,2 E,2", "P,5.25 N P,5.25 E,2")
        self.turns(payments({"count": ["pay", "note", "pay"]}), "P,1 N P,2 E,3", "P,5.25 N P,5.25 E,3")
        self.turns(payments(COUNT), "E,0", "E,0")

    def test_a_star_counts_headers_and_itself_but_nothing_later(self) -> None:
        fmt = {**payments(COUNT, filter="amount <> 0"), "header": layout("head"),
               "trailer": [ending(total={"count": "*"}), layout("last")]}
        self.turns(fmt, "H P,0 N P,2 E,5 L", "H N P,5.25 E,4 L")

    def test_blank_lines_and_comments_are_no_records(self) -> None:
        self.turns({**payments({"count": "*"}), "comment": "#"}, "P,1  #x E,2 ", "P,5.25  #x E,2 ")

    def test_a_names_row_is_no_record(self) -> None:
        fmt = {"mask": {"amount": FIVE}, "keep": ["id"],
               "trailer": ending(n={"count": ["body"]}, total={"sum": "body.amount"})}
        self.turns(fmt, "id,amount 1,1.00 2,2.00 E,2,3.00", "id,amount 1,5.25 2,5.25 E,2,10.50")

    def test_when_reads_the_counted_record(self) -> None:
        self.turns(payments({**COUNT, "when": "amount > 1"}, "keep", filter="amount <> 3"),
                   "P,1 P,2 P,3 E,2", "P,1 P,2 E,1")

    def test_a_when_on_a_masked_field_agrees_with_each_file(self) -> None:
        self.turns(payments({**COUNT, "when": "amount > 1"}), "P,1 P,2 E,1", "P,5.25 P,5.25 E,2")


class Sums(TotalsTest):
    def test_decimals_are_exact(self) -> None:
        big = "9007199254740993000000.01"
        for data in ("P,0.1 P,0.2 E,0.3", f"P,{big} P,-{big} P,0.001 E,0.001", "P,1 P,-2.5 P, E,-1.50"):
            self.turns(payments(SUM, "keep"), data, data)

    def test_padding_and_decimals_are_kept(self) -> None:
        for declared, written in (("3.00", "10.50"), ("0003.00", "0010.50"), ("3.0000", "10.5000"),
                                  ("+003.00", "+010.50"), ('"3.00"', '"10.50"'), ("3", "10.5")):
            self.turns(payments(SUM), f"P,1 P,2 E,{declared}", f"P,5.25 P,5.25 E,{written}")

    def test_the_sign_follows_the_sum(self) -> None:
        self.turns(payments(SUM), "P,-1 E,-1.00", "P,5.25 E,5.25")
        self.turns(payments(SUM, {**FIVE, "value": "-2"}), "P,1 E,+01.0", "P,-2 E,-02.0")

    def test_grouping_and_decimal_commas(self) -> None:
        fmt = {**payments(SUM, {**FIVE, "value": "1.000,25"}), "delimiter": ";"}
        self.turns(fmt, "P;1.200,50 P;0,50 E;1.201,00", "P;1.000,25 P;1.000,25 E;2.000,50")

    def test_nulls_add_nothing(self) -> None:
        self.turns({**payments(SUM), "nulls": ["NULL"]}, "P,NULL P, P,1 E,1.00", "P,NULL P, P,5.25 E,5.25")

    def test_operands_lists_and_modulo(self) -> None:
        rule = {**FIVE, "value": "9876"}
        for total, declared, written in (({"sum": "substr(pay.amount, 1, 2)"}, 68, 196),
                                         ({"sum": ["pay.amount", "length(pay.amount)"]}, 6920, 19760),
                                         ({"sum": "pay.$2", "modulo": 1000}, 912, 752),
                                         ({**COUNT, "modulo": 2}, 0, 0)):
            self.turns(payments(total, rule), f"P,1234 P,5678 E,{declared}", f"P,9876 P,9876 E,{written}")

    def test_a_dropped_amount_is_not_given_away(self) -> None:
        fmt = {"records": [layout("pay", "amount", drop=["amount"])], "trailer": ending(total=SUM)}
        self.turns(fmt, "P,7.50 E,7.50", "P E,0.00")

    def test_overflow_is_an_error(self) -> None:
        self.refuses(payments(SUM, "keep"), lines(f"P,{'9' * 38} P,1 E,0"), 1, "line 2", "38 digits")

    def test_what_is_added_must_be_a_number(self) -> None:
        self.refuses(payments(SUM), lines("P,Otto E,0"), 1, "line 1", "amount", "not a number")
        self.refuses(payments(SUM, "redact"), lines("P,1 E,1"), 1, "line 1", "masked", "not a number")

    def test_json_lines(self) -> None:
        fmt = {"type": "jsonl", "mask": {"amount": {"algorithm": "clamp", "max": 5}},
               "trailer": {"when": "n is not null",
                           "totals": {"n": {"count": ["body"]}, "total": {"sum": "body.amount"}}}}
        self.turns(fmt, '{"amount":9} {"amount":1} {"n":2,"total":10}',
                   '{"amount":5} {"amount":1} {"n":2,"total":6}')


class Verifying(TotalsTest):
    def test_a_wrong_total_fails_even_with_rejects_allowed(self) -> None:
        for total, declared, says in ((COUNT, "3", "of 3, but its records give 2"), (SUM, "3.01", "higher")):
            self.refuses(payments(total), lines(f"P,1.00 P,2.00 E,{declared}"), 1, "line 3", '"total"',
                         says, flags=("--max-rejects", "9"))

    def test_a_total_that_is_missing_or_no_number(self) -> None:
        self.refuses(payments(SUM), lines("P,1 E,"), 1, "no total")
        self.refuses(payments(SUM), lines("P,1 E,Otto"), 1, "not a number")
        self.refuses(payments(SUM), lines("P,1 P,2"), 1, "cut off")

    def test_verify_false_only_rewrites(self) -> None:
        for declared, written in (("099.00", "005.25"), ("", "5.25"), ("unknown", "5.25")):
            self.turns(payments({**SUM, "verify": False}), f"P,1 E,{declared}", f"P,5.25 E,{written}")

    def test_filtered_records_are_verified_and_not_written(self) -> None:
        fmt = payments(SUM, filter="amount < 5")
        self.turns(fmt, "P,1 P,7 E,8.00", "P,5.25 E,5.25")
        self.refuses(fmt, lines("P,1 P,7 E,1.00"), 1, "a lower total")

    def test_rejected_records_count_if_their_layout_is_known(self) -> None:
        self.turns(payments(COUNT), "P,1 P,2,3 X E,2", "P,5.25 E,1", "--max-rejects", "2")
        self.refuses(payments(COUNT), lines("P,1 P,2,3 E,1"), 1, "give 2", flags=("--max-rejects", "1"))

    def test_a_rejected_amount_that_can_be_read_is_verified(self) -> None:
        fmt = payments(SUM, {"algorithm": "map", "values": {"1": "4"}})
        self.turns(fmt, "P,1 P,2 E,3", "P,4 E,4", "--max-rejects", "1")
        self.refuses(fmt, lines("P,1 P,2 E,1"), 1, "a lower total", flags=("--max-rejects", "1"))

    def test_a_sum_that_lost_a_value_is_rewritten_with_a_warning(self) -> None:
        for bad in ("P,x", "P,2,3"):
            run = self.attempt(payments(SUM), lines(f"P,1 {bad} E,99.00"), "--max-rejects", "1")
            self.assertEqual(self.read("out"), b"P,5.25\nE,5.25\n")
            self.assertIn("could not be verified", run.stderr)

    def test_the_report_counts_what_was_verified(self) -> None:
        self.mask(batches(n=COUNT, total=SUM), lines("B P,1 E,1,1 B E,0,0"), "--report", "report")
        self.assertEqual(json.loads(self.read("report"))["totals"]["verified"], 4)


class Batches(TotalsTest):
    def test_since_starts_again_and_includes_its_record(self) -> None:
        self.turns(batches(n={"count": "*"}, opened={"count": ["batch"]}, total=SUM),
                   "N B P,1 P,2 E,4,1,3.00 N B E,2,1,0.00 N",
                   "N B P,5.25 P,5.25 E,4,1,10.50 N B E,2,1,0.00 N")

    def test_without_since_a_total_runs_on(self) -> None:
        fmt = {"records": [layout("pay", "amount", mask={"amount": FIVE}), ending(total=SUM)]}
        self.turns(fmt, "P,1 E,1.00 P,2 E,3.00", "P,5.25 E,5.25 P,5.25 E,10.50")

    def test_totals_of_totals(self) -> None:
        fmt = {**batches(n=COUNT, total=SUM), "trailer": layout("tail", "both", "total", totals={
            "both": {"sum": ["tail.total", "end.n"]}, "total": {"sum": "end.total"}})}
        self.turns(fmt, "B P,1 E,1,1.00 B P,2 E,1,2.00 T,5.00,3.00",
                   "B P,5.25 E,1,5.25 B P,5.25 E,1,5.25 T,12.50,10.50")

    def test_a_counted_record_needs_its_total(self) -> None:
        for data in ("B P,1 E,1 B P,2", "B P,1 B P,2 E,2", "B P,1 E,1 P,2", "P,1 B E,0"):
            with self.subTest(data=data):
                self.refuses(batches(total=SUM), lines(data), 1, '"total"', '"end"')

    def test_a_record_that_is_not_counted_needs_none(self) -> None:
        self.turns(batches(total={**SUM, "when": "amount > 6"}), "B P,7 E,7.00 P,1", "B P,5.25 E,0.00 P,5.25")

    def test_a_record_of_totals_is_never_left_out(self) -> None:
        self.refuses(batches(total=SUM), lines("B P,1 E,1,x"), 1, "line 3", flags=("--max-rejects", "9"))


class Mistakes(TotalsTest):
    def test_each_is_named_before_any_data_is_read(self) -> None:
        for total, says in (({}, '"count" or "sum"'), ({**COUNT, **SUM}, '"count" or "sum"'),
                            ({"count": ["pai"]}, '"pay"'), ({"sum": "pay.amont"}, '"amount"'),
                            ({"sum": "amount"}, "layout.field"), ({**SUM, "since": "not"}, '"note"'),
                            ({**SUM, "modulo": 0}, "modulo"), ({**SUM, "verfy": False}, '"verify"'),
                            ({"count": []}, "count"), ({"sum": []}, "sum"), ({"sum": "end.total"}, "circle")):
            with self.subTest(total=total):
                self.refuses(payments(total), "", 2, "totals.total", says)

    def test_a_total_stands_after_its_records(self) -> None:
        self.refuses({**payments(SUM), "header": layout("head", "n", totals={"n": COUNT})}, "", 2, "after")
