"""Mistakes in a format file."""
import json
from typing import Any

from harness import ROOT, CliTest

SOUND: dict[str, Any] = {"mask": {"name": "redact"}, "keep": "*"}
COLUMNS: dict[str, Any] = {**SOUND, "columns": ["id", "name"]}


class Mistakes(CliTest):
    def test_all_are_reported_together_before_any_data_is_read(self) -> None:
        self.write("f", '{"delimitr": ";", "quote": "ab", "mask": {"a": "redcat", "b": {"algorithm": "hash", '
                        '"lenght": 3}}, "filter": "a = ", "keep": "*", "keep": "*", "header": true}')
        run = self.call("--format", "f", "absent", "out")
        self.assertEqual(run.status, 2)
        for text in ("7 mistakes", '$.delimitr: unknown key "delimitr"; did you mean "delimiter"?', "$.quote",
                     "$.mask.a", '"redact"', "$.mask.b.lenght", '"length"', "$.filter", "$.keep",
                     "names_row"):
            self.assertIn(text, run.stderr)

    def test_each_kind(self) -> None:
        cases: list[tuple[Any, str]] = [
            ("[]", "must be an object"),
            ('{"keep": "*",}', "line 1"),
            ({**SOUND, "version": 3}, "version 1 to 2"),
            ({**SOUND, "type": "json"}, '"jsonl"'),
            ({**SOUND, "unit": "bytes"}, "$.unit"),
            ({**SOUND, "encoding": "klingon"}, "iconv"),
            ({**SOUND, "delimiter": ""}, "$.delimiter"),
            ({**SOUND, "delimiter": "\n"}, "line end"),
            ({**SOUND, "delimiter": '"'}, "$.quote"),
            ({**SOUND, "comment": ","}, "$.comment"),
            ({**SOUND, "keep": "id"}, "$.keep"),
            ({**SOUND, "keep": ["name"]}, "list it once"),
            ({**SOUND, "lines": 2}, "$.lines"),
            ({**SOUND, "names_row": False}, '"columns"'),
            ({**SOUND, "records": [{"keep": "*"}]}, "inside each layout"),
            ({**SOUND, "trailer": {}}, 'needs "when"'),
            ({**SOUND, "rules": "absent.json"}, "absent.json"),
            ({**SOUND, "rules": {"unused": "redcat"}}, "$.rules.unused"),
            ({**COLUMNS, "header": {}}, 'needs "when"'),
            ({**COLUMNS, "keep": []}, '"id" is not listed'),
            ({**COLUMNS, "filter": "nmae = 'a'"}, 'did you mean "name"'),
            ({**COLUMNS, "mask": {"name": "redact", "$2": "hash"}}, "same column"),
            ({**COLUMNS, "mask": {"$3": "redact"}}, "beyond"),
            ({**COLUMNS, "mask": {}, "drop": ["*"]}, "leaves no column"),
            ({"mask": {"$999999999999999999999": "redact"}}, "positions"),
            ({"records": [{"keep": "*"}, {"keep": "*"}]}, "put it last"),
            ({"records": [{"name": "a", "when": "true"}, {"name": "a"}]}, "another layout"),
            ({"mask": {"a": {"algorithm": "template", "text": "{b}"},
                       "b": {"algorithm": "template", "text": "{a}"}}},
             "circle"),
            ({"mask": {"a": "x"}, "rules": {"x": "y", "y": "x"}}, "circle"),
            ({**SOUND, "filter": "(" * 9999 + "true" + ")" * 9999}, "$.filter"),
            ('{"description": ' + "[" * 9999 + "]" * 9999 + "}", "64"),
            ('{"description": "' + "x" * (9 << 20) + '"}', "limit"),
        ]
        for fmt, says in cases:
            with self.subTest(says=says):
                self.refuses(fmt, "id,name\n1,Otto\n", 2, says)

    def test_a_name_cannot_drive_the_terminal(self) -> None:
        self.refuses({"\x1b[2J": 1}, "", 2, "\\u001b[2J", hides="\x1b")


class Schema(CliTest):
    def test_the_generated_pages_are_current(self) -> None:
        for page, command in (("format.schema.json", ["schema"]),
                              ("keys.md", ["schema", "--markdown"]),
                              ("algorithms.md", ["algorithms", "--markdown"])):
            self.assertTrue(self.call(*command).stdout == (ROOT / "docs" / page).read_bytes(),
                            f"run: maskfile {' '.join(command)} > docs/{page}")

    def test_the_manual_names_every_key_and_option(self) -> None:
        schema = json.loads(self.call("schema").stdout)
        # Beside its line in the generated keys.md, each key is explained on a page that format.md leads to.
        pages = ("format", "command-line", "files", "mainframe", "sets", "verify")
        page = "".join((ROOT / f"docs/{name}.md").read_text() for name in pages)
        for part in (schema, schema["$defs"]["total"], schema["$defs"]["column"]):
            self.assertEqual([key for key in part["properties"]
                              if f"`{key}`" not in page and f'"{key}"' not in page], [])
        script = self.call("completions", "fish").stdout.decode().split()
        options = [f"--{name}" for flag, name in zip(script, script[1:]) if flag == "-l"]
        page = (ROOT / "docs/command-line.md").read_text()
        self.assertIn("--format", options)
        self.assertEqual([option for option in options if option not in page], [])
