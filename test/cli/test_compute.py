"""Fields that are worked out from the masked values of others."""
import datetime
import json
import random
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from harness import ROOT, CliTest, rows


def compute(value: str, **options: Any) -> dict[str, Any]:
    return {"algorithm": "compute", "value": value, **options}


def only(value: str, **options: Any) -> dict[str, Any]:
    return {"mask": {"r": compute(value, **options)}, "keep": "*"}


def random_formula(chance: random.Random, depth: int) -> str:
    if depth == 0:
        return chance.choice(["a", "b", "c", "-a", "3", "7"])
    sides = [random_formula(chance, chance.randrange(depth)) for _ in range(2)]
    return chance.choice(["{}", "({})"]).format(f" {chance.choice('+-*/')} ".join(sides))


class Compute(CliTest):
    def test_it_agrees_with_exact_fractions(self) -> None:
        chance = random.Random(14)
        formulas = [random_formula(chance, 4) for _ in range(60)]
        values = [[str(Decimal(chance.randint(-9999, 9999)).scaleb(-chance.randrange(3))) for _ in "abc"]
                  for _ in range(40)]
        rules = {f"r{i}": compute(text, on_invalid="blank", decimals=2, rounding="half_even")
                 for i, text in enumerate(formulas)}
        data = "\n".join(",".join(row) for row in
                         [[*"abc", *rules], *([*row, *"0" * len(rules)] for row in values)])
        for row in rows(self.mask({"mask": rules, "keep": "*"}, data))[1:]:
            names = {name: Fraction(text) for name, text in zip("abc", row)}
            names |= {"three": Fraction(3), "seven": Fraction(7)}
            for formula, result in zip(formulas, row[3:]):
                try:
                    expected = round(eval(formula.replace("3", "three").replace("7", "seven"), names), 2)
                except ZeroDivisionError:
                    expected = None
                self.assertEqual(Fraction(result) if result else None, expected, (formula, row[:3]))

    def test_the_result_is_spelled_like_the_value(self) -> None:
        cases = [("1000.25", "2000", "$9,999.00", "$3,000.25"), ("1,5", "1000", "9.999,00 €", "1.001,50 €"),
                 ("7", "5", "00099", "00012"), ("1", "(3.00)", "5.00", "-2.00"), ("1", "3", "(5.00)", "4.00"),
                 ("0.25", "0.10", "2.5", "0.35"), ("0.25", "0.75", "2", "1"), ("0,25", "1", "2", "1,25"),
                 ("4", "", "1", "4"), ("4", "NULL", "1", "4"), ("4", "4", "", "")]
        self.gives({**only("a + b"), "nulls": ["NULL"]},
                   "a;b;r\n" + "".join(f"{a};{b};{r}\n" for a, b, r, _ in cases),
                   "a;b;r\n" + "".join(f"{a};{b};{r}\n" for a, b, _, r in cases))

    def test_rounding(self) -> None:
        for rounding, results in (("half_up", "3 -3 4"), ("half_even", "2 -2 4"), ("down", "2 -2 3")):
            masked = self.mask(only("a / 2", rounding=rounding), "a,r\n5,0\n-5,0\n7,0\n")
            self.assertEqual([row[1] for row in rows(masked)[1:]], results.split())
        self.gives(only("a / 3 * 3"), "a,r\n100,0.00\n", "a,r\n100,100.00\n")
        self.gives(only("a * 1.1", decimals=2), "a,r\n10.15,7\n", "a,r\n10.15,11.17\n")

    def test_a_value_without_its_final_zeros_costs_the_result_no_decimals(self) -> None:
        cases = [("2", "4.88", "9", "9.76"), ("2", "4.88", "9.0", "9.76"), ("2", "4.50", "7", "9"),
                 ("1.5", "4.8851", "7.5", "7.33"), ("1.5", "4.8851", "7.25", "7.33"),
                 ("2", "4.88", "009", "010")]
        self.gives(only("a * b"), "a,b,r\n" + "".join(f"{a},{b},{r}\n" for a, b, r, _ in cases),
                   "a,b,r\n" + "".join(f"{a},{b},{r}\n" for a, b, _, r in cases))
        self.refuses(only("a / 2"), "a,r\n19.52,9\n", 1, "line 2", '"decimals"')
        self.gives(only("a / 2"), "a,r\n19.52,9.00\n18.00,7\n", "a,r\n19.52,9.76\n18.00,9\n")
        self.gives(only("a / 2", decimals=0), "a,r\n19.52,9\n", "a,r\n19.52,10\n")

    def test_dates(self) -> None:
        rules = {"age": compute("age(a, b)"), "stay": compute("days(a, b)"),
                 "parts": compute("year(a) * 10000 + month(a) * 100 + day(a)")}
        cases = [("2000-02-29", "2023-02-28", 22, 8400), ("2000-02-29", "2023-03-01", 23, 8401),
                 ("2024-01-05", "2024-01-02", 0, -3)]
        self.gives({"mask": rules, "keep": "*"},
                   "a,b,age,stay,parts\n" + "".join(f"{a},{b},1,1,1\n" for a, b, _, _ in cases),
                   "a,b,age,stay,parts\n" + "".join(f"{a},{b},{age},{stay},{a.replace('-', '')}\n"
                                                    for a, b, age, stay in cases))
        self.gives(only("month(a)", format="dd/MM/yyyy"), "a,r\n02/03/1990,01\n", "a,r\n02/03/1990,03\n")

    def test_names_positions_paths_and_fixed_columns(self) -> None:
        self.gives(only('"Gross Pay"-$2'), "Gross Pay,tax,r\n9,2,0\n", "Gross Pay,tax,r\n9,2,7\n")
        self.gives({**only('pay.parts[1] * "per-cent"'), "type": "jsonl"},
                   '{"pay":{"parts":[1,2.5]},"per-cent":"3","r":1.00}\n',
                   '{"pay":{"parts":[1,2.5]},"per-cent":"3","r":7.50}\n')
        fixed = {**only("a * a"), "type": "fixed",
                 "columns": [{"name": "a", "width": 3}, {"name": "r", "width": 4}]}
        self.gives(fixed, "0120001\n", "0120144\n")
        self.refuses(fixed, "1000001\n", 1, "line 1", '"r"')

    def test_invalid_values(self) -> None:
        for formula, row, says in (("1 / a", "0.00,1", "divides by zero"),
                                   ("a + 1", "Otto,1", "not a number"),
                                   ("a + 1", "1,Otto", "not a number"), ("year(a)", ",1", "not a date"),
                                   ("a * a", f"{'9' * 19},1", "36 digits")):
            self.refuses(only(formula), f"a,r\n{row}\n", 1, "line 2", says)
        self.gives(only("1 / a", on_invalid="blank"), "a,r\n0,1\n", "a,r\n0,\n")
        self.refuses({**only("a"), "drop": ["a"]}, "a,r\n1,1\n", 1, "dropped")
        self.refuses({**only("a[*]"), "type": "jsonl"}, '{"a":[1,2],"r":1}\n', 1, "several")

    def test_a_path_that_no_record_has_earns_a_warning(self) -> None:
        run = self.attempt({**only("a + b + bonsu"), "type": "jsonl"}, '{"a":1,"r":1}\n{"b":null,"r":1}\n')
        self.assertEqual((run.status, run.stderr.count("no record has it")), (0, 1), run.stderr)
        self.assertIn('"bonsu"', run.stderr)

    def test_mistakes_are_found_before_any_data_is_read(self) -> None:
        for formula, says in (("", "character 1"), ("a +", "character 4"), ("a b", "double quotes"),
                              ("(a", "parenthesis"), ("sqrt(a)", "no function"), ("age(a)", "age(from, to)"),
                              ("year(date '2023-02-30')", "no date"), ('"a', "not closed"),
                              ("1.2.3", "1234.5"),
                              ("a - date '2020-01-01'", "argument"), ("r + 1", "circle"), ("$0", "$0"),
                              ("(" * 9999, "nests"), ("-" * 9999, "nests")):
            with self.subTest(formula=formula[:20]):
                self.refuses(only(formula), "a,r\n1,1\n", 2, "$.mask.r", says)

    def test_the_payroll_example_balances(self) -> None:
        folder = ROOT / "examples/payroll"
        names, *body, trailer = rows(self.mask(json.loads((folder / "format.json").read_text()),
                                               (folder / "input.csv").read_text()))
        people = [dict(zip(names, row)) for row in body]
        for person in people:
            pay = {name: Decimal(person[name] or 0) for name in names[4:]}
            self.assertEqual(pay["base"],
                             (pay["hours"] * pay["rate"]).quantize(Decimal("0.01"), ROUND_HALF_UP))
            self.assertEqual(pay["gross"], pay["base"] + pay["bonus"])
            self.assertEqual(pay["net"], pay["gross"] - pay["deduct_tax"] - pay["deduct_pension"])
            born = datetime.date.fromisoformat(person["born"])
            self.assertEqual(int(person["age"]), 2024 - born.year - ((born.month, born.day) > (6, 30)))
        self.assertEqual([Decimal(figure) for figure in trailer[2:]],
                         [sum(Decimal(person[name]) for person in people) for name in ("gross", "net")])
