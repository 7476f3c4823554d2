"""`*` in the names of `mask` and `keep`."""
from harness import CliTest

CLAIMS = "id,DIAG_1,diag_2,diag_type_1,paid_1\n7,Otto,Otto,A,5\n"
NAMES = CLAIMS.partition("\n")[0]
X = {"algorithm": "constant", "value": "x"}


class Wildcards(CliTest):
    def test_a_family_of_columns_is_masked_or_kept(self) -> None:
        self.gives({"mask": {"diag_*": "redact"}, "keep": ["id", "paid_*", "absent_*"]}, CLAIMS,
                   f"{NAMES}\n7,****,****,*,5\n")
        self.refuses({"mask": {"diag_*": "redact"}, "keep": ["id"]}, CLAIMS, 1, '"paid_1" is not listed')

    def test_a_name_wins_then_the_narrower_wildcard_then_mask(self) -> None:
        self.gives({"mask": {"*": "redact", "diag_2": X}, "keep": ["id"], "drop": ["paid_*"]}, CLAIMS,
                   "id,DIAG_1,diag_2,diag_type_1\n7,****,x,*\n")
        self.gives({"mask": {"diag_type_*": X, "diag_*": "redact"}, "keep": "*"}, CLAIMS,
                   f"{NAMES}\n7,****,****,x,5\n")
        self.gives({"mask": {"diag_*": "redact"}, "keep": ["diag_type_*", "id", "*_1"]}, CLAIMS,
                   f"{NAMES}\n7,****,****,A,5\n")

    def test_two_rules_for_one_column_are_refused(self) -> None:
        rules = {"diag_*": "redact", "*_2": X}
        self.refuses({"mask": rules, "keep": "*"}, CLAIMS, 1, '"diag_*"', '"*_2"', '"diag_2"')
        self.mask({"mask": {**rules, "diag_2": "hash"}, "keep": "*"}, CLAIMS)

    def test_one_in_mask_must_match_unless_it_is_optional(self) -> None:
        self.refuses({"mask": {"daig_*": "redact"}, "keep": "*"}, CLAIMS, 1, "daig_*")
        self.refuses({"mask": {"z*": "redact", "id": X}, "keep": "*"}, CLAIMS, 1, "z*")
        self.refuses({"mask": {"z*": "redact"}, "keep": "*", "columns": ["a"]}, "1\n", 2, "z*")
        self.gives({"mask": {"daig_*": {**X, "optional": True}, "id": X}, "keep": "*"}, CLAIMS,
                   CLAIMS.replace("7", "x"))

    def test_a_column_that_is_really_named_with_a_star_is_meant_alone(self) -> None:
        data = "Name*,Name2,Id*,Id2\nOtto,b,1,2\n"
        self.gives({"mask": {"name*": X}, "keep": "*"}, data, data.replace("Otto", "x"))
        self.refuses({"mask": {"Name*": X}, "keep": ["Name2", "Id*"]}, data, 1, '"Id2" is not listed')
        self.gives({"mask": {"Name*": {"algorithm": "template", "text": "{Name2}"}}, "keep": "*"}, data,
                   data.replace("Otto", "b"))

    def test_one_finds_the_names_row_and_knows_it_again(self) -> None:
        fmt = {"mask": {"diag_*": "redact"}, "keep": "*"}
        self.gives(fmt, "a;b\nid;diag_1\n7;Otto\n", "*;*\nid;diag_1\n7;****\n")
        self.refuses(fmt, "id,diag_1\n7,Otto\ndiag_1,id,z\nOtto,7,0\n", 1, "line 3")
        self.refuses({"version": 2, "mask": {"*": "redact"}}, "7,Otto\n8,Ida\n", 1, "names row")

    def test_an_invalid_value_is_reported_with_its_own_column(self) -> None:
        self.refuses({"mask": {"day_*": "date_shift"}}, "day_1,day_2\n2020-01-01,Otto\n", 1, '"day_2"')

    def test_fixed_width(self) -> None:
        columns = [{"name": name, "width": 2} for name in ("a1", "b", "a2")]
        self.gives({"type": "fixed", "columns": columns, "mask": {"a*": X}, "keep": ["b*"]}, "112233\n",
                   "x 22x \n")

    def test_totals_formulas_unmask_and_verify_follow_them(self) -> None:
        fmt = {"mask": {"pay_*": "integer", "tmp_*": "hash",
                        "sum": {"algorithm": "compute", "value": "pay_1 + pay_2"}},
               "drop": ["tmp*"],
               "trailer": {"when": "$1 = 'T'", "totals": {"$2": {"sum": "pay_2"}}, "keep": "*"}}
        masked = self.mask(fmt, "pay_1,tmp_1,pay_2,sum\n1234567,x,7654321,0\nT,7654321\n").decode()
        first, second, both, _, total = ",".join(masked.split()[1:]).split(",")
        self.assertEqual((int(first) + int(second), second), (int(both), total))
        self.assertEqual(self.call("verify", "--format", "fmt.json", "in", "out").status, 0)
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "back").status, 0)
        self.assertIn(b"\n1234567,7654321,", self.read("back"))

    def test_unmask_routes_by_a_column_that_none_matches(self) -> None:
        layout = {"columns": ["type", "id_1"], "mask": {"id_*": "fpe"}, "keep": "*"}
        self.mask({"records": [{**layout, "when": "$1 = 'A'"}, layout]}, "A,1234567\nB,7654321\n")
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "out", "back").status, 0)
        self.assertEqual(self.read("back"), self.read("in"))
