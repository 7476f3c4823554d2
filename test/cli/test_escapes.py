"""Escapes: rules see decoded values, and what they leave alone is written as it was."""
import random
from typing import Any

from harness import CliTest

NOTE = {"mask": {"name": "last_name", "note": {"algorithm": "free_text", "fields": ["name"]}}}
PLAIN = {"delimiter": "\t", "quote": None, "escape": "\\"}
STYLES: list[dict[str, Any]] = [PLAIN, {"dialect": "postgres"}, {"dialect": "mysql"}]


class Escapes(CliTest):
    def new_name(self) -> str:
        return self.mask({"mask": {"v": "last_name"}}, "v\nFennimore\n").decode().split()[1]

    def test_escapes_beside_a_result_stay_in_any_mix(self) -> None:
        chance = random.Random(5)
        shared = ["\\n", "\\r", "\\t", "\\\\", "\\,", ",", "\\\t", "\\.", " ", "\\ x ", "\\'", "'", "\\\n"]
        own = [[], ["\\012", "\\x0a ", "\\11 ", "\\b", " \\303\\251 ", " \\101nna "],
               ["\\0", "\\Z", "\\b", "\r"]]
        name = self.new_name()
        for style, more in zip(STYLES, own):
            pieces = [*shared, *more, " Fennimore "]
            notes = ["".join(chance.choices(pieces, k=chance.randrange(1, 14))) for _ in range(300)]
            data = "name\tnote\n" + "".join(f"Fennimore\t{note}\\nFennimore.\n" for note in notes)
            self.gives({**style, **NOTE}, data, data.replace("Fennimore", name))

    def test_escapes_stay_inside_quotes_and_with_another_character(self) -> None:
        name = self.new_name()
        for keys, note in (({"escape": "\\"}, '"Hi\\nFennimore, \\"a\\" b\\, c"'),
                           ({"escape": "?"}, "a?:b: Fennimore?, ??")):
            data = f"name,note\nFennimore,{note}\n"
            self.gives({**keys, **NOTE}, data, data.replace("Fennimore", name))

    def test_a_rule_sees_the_decoded_value(self) -> None:
        expected = self.mask({"mask": {"v": "hash"}}, 'v\n"a\nb\\"\n').replace(b'"', b"")
        for style, written in zip([*STYLES, STYLES[1]],
                                  ["a\\nb\\\\", "a\\nb\\\\", "a\\\nb\\\\", "\\141\\012b\\134"]):
            self.gives({**style, "mask": {"v": "hash"}}, f"v\n{written}\n", expected)

    def test_a_short_escape_does_not_take_in_a_new_digit(self) -> None:
        rule = {"algorithm": "split", "separator": "\t",
                "parts": ["keep", {"algorithm": "constant", "value": "1"}]}
        self.gives({"dialect": "postgres", "mask": {"v": rule}}, "v\na\\11b\n", "v\na\\t1\n")

    def test_only_the_written_null_is_null_and_a_rule_can_give_it(self) -> None:
        for style in STYLES[1:]:
            self.gives({**style, "mask": {"v": "redact"}}, "v\n\\N\n\\\\N\n", "v\n\\N\n**\n")
            self.gives({**style, "mask": {"v": {"algorithm": "constant", "value": "\\N"}}}, "v\nIda\n",
                       "v\n\\N\n")
            self.gives({**style, "mask": {"v": "blank"}}, "v\nIda\n", "v\n\n")

    def test_masked_values_with_escapes_are_restored(self) -> None:
        data = "v\n4471\\n9022\\\\65\\t18\n"
        self.write("masked", self.mask({"dialect": "postgres", "mask": {"v": "fpe"}}, data))
        self.assertEqual(self.call("unmask", "--format", "fmt.json", "masked", "-").stdout.decode(), data)
