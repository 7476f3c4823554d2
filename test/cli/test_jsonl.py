"""JSON Lines through the real program."""
import json
import random
import re
import sys
from datetime import date, timedelta
from typing import Any

from harness import ROOT, TUNINGS, CliTest, rows

sys.path.append(str(ROOT / "test/bench"))
from change_feed import FORMAT as FEED, Number, Object, Rows, parse, wrong_lines  # noqa: E402


def jsonl(**keys: Any) -> dict[str, Any]:
    return {"type": "jsonl", **keys}


def lines(*texts: str) -> str:
    return "".join(text + "\n" for text in texts)


SSN = jsonl(mask={"ssn": "redact"}, keep="*")
SOUND = '{"ssn":"1"}'
LENIENT = ("--max-rejects", "100")


class Lines(CliTest):
    def test_untouched_bytes_stay(self) -> None:
        text = ('\ufeff {"ssn" : "@", "n": [1E+3, 1.50, 123456789012345678901234567890]} \r\n\n \t\n'
                r'{"s":"\u00e9\/\ud83d😀","ss\u006e":"@"}' '\r{"ssn":\r"@","o":{}\r }\r\r\ufeff{"ssn":"@"}')
        self.gives(SSN, text.replace("@", r"1\u00e9"), text.replace("@", "**"))
        self.gives(SSN, "", "")

    def test_a_bad_line_is_named_with_its_cause(self) -> None:
        for line, cause in [('{"ssn":"Otto"}{"ssn":"Otto"}', "column 15: more follows"),
                            ('{"ssn":"Otto","a":[tru]}', "column 20: a value is expected"),
                            ('{"ssn":"Otto","a":{"b":1}', "ends too soon"),
                            ('["Otto"]', "not a JSON object"),
                            ('{"a":' + "[" * 512 + "]" * 512 + "}", "over 512")]:
            with self.subTest(line=line[:30]):
                self.refuses(SSN, lines(SOUND, "") + line, 1, "line 3", cause)
        self.refuses(SSN, b'{"ssn":"Otto\xe9"}', 1, '"encoding"')

    def test_one_json_document_fails_however_many_rejects_are_allowed(self) -> None:
        people = [{"ssn": "Otto"}] * 1000
        for text, fix in [(json.dumps(people), "jq -c '.[]'"),
                          ("\n" + json.dumps(people[:3], indent=2), "jq -c '.[]'"),
                          (json.dumps(people[0], indent=2), "jq -c . "),
                          ('{"people": [\n{"ssn": "Otto"}\n]}', "jq -c . ")]:
            with self.subTest(text=text[:20]):
                self.refuses(SSN, text, 1, fix, flags=LENIENT)

    def test_a_long_first_line_is_not_taken_for_a_document(self) -> None:
        for padding in ("", " "):
            text = '{"a":[' + padding + "1," * 3000 + '1],"ssn":"@"}\n'
            self.gives(SSN, text, text.replace("@", "*"))

    def test_a_result_is_escaped_where_the_encoding_lacks_it(self) -> None:
        fmt = jsonl(encoding="windows-1252", mask={"a": {"algorithm": "constant", "value": 'é"Ω😀'}})
        self.gives(fmt, b'{"a":"\xe9"}\n', b'{"a":"\xe9\\"\\u03a9\\ud83d\\ude00"}\n')


class Values(CliTest):
    def test_only_numeric_rules_leave_a_number(self) -> None:
        clamp = {"algorithm": "clamp", "max": 9}
        self.gives(jsonl(mask={"n": clamp, "r": "redact", "b": "blank", "k": "keep"}, nulls=["N/A"]),
                   r'{"n":[12,"12"],"r":[12,true,null,"","N/A"," a"],"b":[1,"x"],"k":[1.0,"\u0061",true]}',
                   r'{"n":[9,"9"],"r":["**","****",null,"","N/A","**"],"b":["",""],"k":[1.0,"\u0061",true]}')

    def test_a_value_masks_as_it_does_in_a_csv(self) -> None:
        rules = {"a": "fpe", "b": "fpe"}
        masked = json.loads(self.mask(jsonl(mask=rules), r'{"a":"\u004b48213","b":771204}'))
        self.assertEqual(list(masked.values()), rows(self.mask({"mask": rules}, "a,b\nK48213,771204\n"))[1])

    def test_unmask_restores_and_drops_nothing_more(self) -> None:
        fmt = jsonl(mask={"id": "integer", "..code": "fpe"}, drop=["log[0]"], keep="*")
        self.mask(fmt, '{"id":482130,"a":[{"code":"K48213"}],"log":[1,2]}\n')
        run = self.call("unmask", "--format", "fmt.json", "out", "back")
        self.assertEqual(run.status, 0, run.stderr)
        self.assertEqual(self.read("back"), b'{"id":482130,"a":[{"code":"K48213"}],"log":[2]}\n')


class Paths(CliTest):
    def test_an_unlisted_key_always_fails_the_run(self) -> None:
        fmt = jsonl(mask={"ssn": "redact"}, keep=["a[*].b"], filter="ssn <> '2'")
        for line, path in [('{"ssn":"1","a":[{"tel":"Otto"}]}', "a[*].tel"),
                           ('{"ssn":"2","tel":null}', "tel")]:
            self.refuses(fmt, lines(SOUND, line), 1, "line 2", path, flags=LENIENT)

    def test_the_wrong_container_is_a_bad_record_unless_it_is_filtered(self) -> None:
        fmt = jsonl(mask={"a[*].b": "redact"}, keep="*")
        data = lines('{"a":[{"b":1}]}', '{"a":{"b":"Otto"},"old":true}', '{"a":null}')
        expected = lines('{"a":[{"b":"*"}]}', '{"a":null}')
        self.refuses(fmt, data, 1, "line 2", "a[*].b", "array")
        self.gives(fmt, data, expected, *LENIENT)
        self.gives({**fmt, "filter": "old is null"}, data, expected)

    def test_a_path_that_no_record_has_fails_if_all_else_is_kept(self) -> None:
        data = lines('{"SSN":"Otto"}')
        self.refuses(SSN, data, 1, "ssn", "optional")
        self.refuses(jsonl(drop=["ssn"], keep="*"), data, 1, "ssn")
        self.gives(jsonl(mask={"ssn": {"algorithm": "redact", "optional": True}}, drop=["x*"], keep="*"),
                   data, data)
        self.gives({**SSN, "keep": ["SSN"]}, data, data)
        self.gives({**SSN, "filter": "ssn is null"}, data + SOUND, data)

    def test_mistakes_are_reported_before_any_data_is_read(self) -> None:
        def extract(path: str) -> dict[str, Any]:
            return {"x": {"path": path, "type": "string"}}

        for keys, says in [({"mask": {"a[": "redact"}}, "is not a path"),
                           ({"mask": {"$2": "redact"}}, "position"),
                           ({"drop": ["[0]"]}, "starts in an array"),
                           ({"columns": ["ssn"]}, "columns"),
                           ({"filter": "..a..b = 1"}, "only once"),
                           ({"extract": extract("a[*]")}, "several values"),
                           ({"mask": {"..ssn": "redact"}, "extract": extract("a[0].ssn")}, "it is masked")]:
            with self.subTest(keys=keys):
                self.refuses({**SSN, **keys}, SOUND, 2, says)


class Conditions(CliTest):
    ROUTED = jsonl(records=[{"name": "person", "when": "m.kind = 'p'", "mask": {"v": "redact"}, "keep": "*"},
                            {"name": "rest", "keep": "*"}])

    def test_a_record_is_routed_on_a_path(self) -> None:
        text = lines(r'{"v":"@","m":{"kind":"\u0070","kind":"p"}}', '{"v":"Acme"}', '{"v":"Acme","m":null}')
        self.gives(self.ROUTED, text.replace("@", "Ida"), text.replace("@", "***"))

    def test_a_record_cannot_slip_past_its_layout(self) -> None:
        for meta, cause in [('{"kind":"c","kind":"p"}', "several"), ('{"kind":"p","kind":null}', "several"),
                            ('{"kind":["p"]}', "object or array")]:
            self.refuses(self.ROUTED, f'{{"v":"Otto","m":{meta}}}', 1, "m.kind", cause)

    def test_a_container_is_not_null(self) -> None:
        self.gives(jsonl(keep="*", filter="a is not null"),
                   lines('{"a":{}}', '{"a":null}', '{"a":[1]}', '{"a":""}', "{}"),
                   lines('{"a":{}}', '{"a":[1]}'))

    def test_a_parent_is_read_across_chunks(self) -> None:
        fmt = jsonl(records=[{"name": "order", "when": "id is not null", "keep": "*"},
                             {"name": "item", "filter": "order.id = '1'", "keep": "*"}])
        self.gives(fmt, lines('{"id":1}', '{"n":1}', '{"id":2}', '{"n":2}'),
                   lines('{"id":1}', '{"n":1}', '{"id":2}'))
        self.refuses(fmt, lines('{"id":[1]}', '{"n":1}'), 1, "line 2", "object or array")


class Totals(CliTest):
    FMT = jsonl(header={"when": "$0 starts with '#'"},
                filter="amount > 0", mask={"amount": {"algorithm": "clamp", "max": 5}},
                trailer={"when": "end = true", "keep": ["end"],
                         "totals": {"t.count": {"count": ["body"]}, "t.sum": {"sum": "body.amount"}}})
    BODY = lines('# "export', '{"amount":2}', '{"amount":0}', '{"amount":8}')

    def test_totals_are_rewritten_in_their_own_type(self) -> None:
        self.gives(self.FMT, self.BODY + '{"end":true,"t":{"count":"003","sum":10}}',
                   lines('# "export', '{"amount":2}', '{"amount":5}')
                   + '{"end":true,"t":{"count":"002","sum":7}}')

    def test_a_total_must_be_right_and_be_there_once(self) -> None:
        for totals, says in [('"count":4,"sum":10', "t.count"), ('"count":3', "lacks"),
                             ('"count":3,"sum":10,"sum":10', "more than once")]:
            self.refuses(self.FMT, self.BODY + '{"end":true,"t":{' + totals + "}}", 1, says)

    def test_a_sum_never_takes_one_value_for_several(self) -> None:
        def summing(path: str | list[str]) -> dict[str, Any]:
            return jsonl(records=[{"name": "p", "keep": "*"}],
                         trailer={"when": "n is not null", "totals": {"n": {"sum": path}}})
        for path in ("p.l[*]", "l[*].v", "p.o..v"):
            self.refuses(summing(path), "", 2, "totals", "by index or selector")
        data = lines('{"l":[100,100]}', '{"n":200}')
        self.gives(summing(["p.l[0]", "p.l[1]"]), data, data)
        data = lines('{"l":[{"k":"x","v":100},{"k":"y","v":100}]}', '{"n":100}')
        self.gives(summing("p.l[k='x'].v"), data, data)
        self.refuses(summing("p.l[k='x'].v"), data.replace("y", "x"), 1, "line 1", "several elements")


class Precedence(CliTest):
    def test_a_longer_path_wins_over_one_that_ends_deeper(self) -> None:
        fmt = jsonl(mask={"a.b.c": "redact", "..text": "free_text"}, keep="*")
        self.assertNotIn(b"Fenn", self.mask(fmt, '{"a":{"b":{"c":{"text":"Ida Fenn"}}}}'))


class UnlistedKeys(CliTest):
    def test_a_key_that_is_data_is_shown_by_its_shape(self) -> None:
        for key, shape in [("123-45-6789", "999-99-9999"), ("ida@corp.com", "aaa@aaaa.aaa"),
                           ("2125550123", "9999999999"), ("Ida Fenn", "Aaa Aaaa")]:
            self.refuses(jsonl(keep=["id"]), json.dumps({"u": {key: {"n": 1}}}), 1, f"u.<{shape}>.n",
                         hides=key, flags=("--report", "report.json"))
            self.assertNotIn(key.encode(), self.read("report.json"))

    def test_an_ordinary_key_is_named(self) -> None:
        for key in ("address_line_2", "First Name", "http.method", "@type", "sha256", "prénom"):
            self.refuses(jsonl(keep=["id"]), json.dumps({key: 1}), 1, key)


class Metadata(CliTest):
    def test_its_lines_pair_with_those_of_the_output(self) -> None:
        extract = {'a"': {"path": "a", "type": "string"}, "n": {"path": "l[k='x'].n", "type": "number"},
                   "b": {"path": "b", "type": "boolean", "nullable": True}}
        fmt = jsonl(records=[{"name": "row", "when": "id is not null", "filter": "id > 0", "extract": extract,
                              "mask": {"id": {"algorithm": "clamp", "max": 1}}, "drop": ["l"], "keep": "*"},
                             {"name": "rest", "keep": "*"}])
        data = lines(r'{"id":1,"a":"\u00e9","l":[{"n":1},{"n":1E+3,"k":"x"}],"b":false}', '{"id":0,"a":5}',
                     "", '{"id":2,"a":null}', "{", '{"other":1}', '{"id":3,"b":null}')
        for tuning in TUNINGS:
            self.assertEqual(self.mask(fmt, data, "--metadata", "meta", *LENIENT, *tuning).decode(),
                             lines(r'{"id":1,"a":"\u00e9","b":false}', "", '{"other":1}',
                                   '{"id":1,"b":null}'))
            self.assertEqual(self.read("meta").decode(),
                             lines(r'{"a\"":"\u00e9","n":1E+3,"b":false}', "", "{}",
                                   r'{"a\"":null,"n":null,"b":null}'))

    def test_malformed_metadata_is_never_lost(self) -> None:
        for members in ['"__sys_rw_ts":"Otto"', '"__sys_rw_ts":1e3', '"__sys_rw_ts":-9223372036854775809',
                        '"__sys_rw_ts":1,"__sys_rw_ts":2', '"__sys_clttl":{"0":1}', '"__sys_clttl":[[1]]']:
            with self.subTest(members=members):
                self.refuses(FEED, lines("{}", "{" + members + "}"), 1, "line 2", "__sys_",
                             flags=("--metadata", "meta"))
                self.assertNotIn("meta", self.names())


class Fhir(CliTest):
    def test_references_resolve_and_intervals_survive(self) -> None:
        example = ROOT / "examples/fhir"
        original = (example / "input.ndjson").read_bytes()
        masked = self.mask((example / "format.json").read_bytes(), original)

        def intervals(data: bytes) -> list[timedelta]:
            resources = [json.loads(line) for line in data.splitlines()]
            known = {f"{each['resourceType']}/{each['id']}": each for each in resources}
            self.assertLessEqual(set(re.findall(r'"reference":"([^"]+)"', data.decode())), set(known))
            visits = [(each["subject"]["reference"], date.fromisoformat(each["effectiveDateTime"][:10]))
                      for each in resources if "subject" in each]
            return [day - dict(visits)[patient] for patient, day in visits]

        self.assertTrue(any(intervals(original)))
        self.assertEqual(intervals(masked), intervals(original))
        for secret in [b"Ida", b"Fenn", b"Otto", b"Vale", *re.findall(rb'"id":"([^"]+)"', original)]:
            self.assertNotIn(secret, masked)


def redacted(value: Any) -> Any:
    if isinstance(value, Object):
        return Object([(key, redacted(member)) for key, member in value.members])
    if isinstance(value, list):
        return [redacted(element) for element in value]
    if isinstance(value, (Number, bool)):
        return "*" * len(value.written if isinstance(value, Number) else str(value))
    return value and "*" * len(value)


def modelled(value: Any) -> Any:
    """What masking `..ssn` and dropping `..a*` should leave."""
    if isinstance(value, list):
        return [modelled(element) for element in value]
    if not isinstance(value, Object):
        return value
    kept = [(key, modelled(member)) for key, member in value.members if not key.startswith("a")]
    return Object([(key, redacted(member) if key == "ssn" else member) for key, member in kept])


def is_valid(line: bytes) -> bool:
    try:
        parse(line)
    except ValueError:
        return False
    return True


class AgainstPython(CliTest):
    def test_a_change_feed_is_cleaned(self) -> None:
        feed = list(Rows(seed=2).lines(2000))
        out = self.mask(FEED, b"".join(feed), "--metadata", "meta", "--chunk-size", "20000", "--threads", "3")
        self.assertEqual(wrong_lines(feed, out.splitlines(), self.read("meta").splitlines()), [])

    def test_damaged_lines_are_judged_and_masked_alike(self) -> None:
        pick = random.Random(3)
        feed = [SOUND.encode() + b"\n"]
        for line in Rows(seed=3).lines(4000):
            at = pick.randrange(1, len(line) - 2)
            added = pick.choices(b'{}[],:"\\ \t\0-+.e01ut\xc3\x80', k=pick.randrange(2))
            feed.append(line[:at] + bytes(added) + line[at + pick.randrange(3):-1] + b"\n")
        out = self.mask(jsonl(mask={"..ssn": "redact"}, drop=["..a*"], keep="*"), b"".join(feed),
                        "--max-rejects", "4000", "--rejects", "rejects")
        sound = [line for line in feed if is_valid(line)]
        self.assertTrue(1000 < len(sound) < 3500, len(sound))
        self.assertEqual(self.read("rejects"), b"".join(line for line in feed if not is_valid(line)))
        for before, after in zip(sound, out.splitlines(), strict=True):
            self.assertEqual(parse(after), modelled(parse(before)))
