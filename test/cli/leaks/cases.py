"""A file of each type, with planted secrets. Kept fields stand before, between and after the masked ones."""
import json
from collections.abc import Callable
from typing import Any

from harness import ROOT
from mainframe_bytes import described, packed, text as ebcdic

from .case import Case, Planter

CASES: dict[str, Callable[[Planter], Case]] = {}
NAMES = ["id", "name", "town", "account", "note"]
BY_NAME: dict[str, Any] = {"mask": {"name": "last_name", "account": "fpe"}, "keep": ["id", "town", "note"]}


def case(function: Callable[[Planter], Case]) -> Callable[[Planter], Case]:
    CASES[function.__name__] = function
    return function


def people(plant: Planter) -> list[list[str]]:
    kept = [("Leeds", "ok"), ("Bath", "rang twice"), ("York", "late")] * 2
    return [[str(at), plant.name(), town, plant.number(), note] for at, (town, note) in enumerate(kept)]


def table(plant: Planter, keys: dict[str, Any], top: bool = True, delimiter: str = ",", end: str = "\n",
          spell: Callable[[str], str] = str, encoding: str = "utf-8") -> Case:
    rows = [NAMES] * top + people(plant)
    text = "".join(delimiter.join(map(spell, row)) + end for row in rows)
    return Case(keys, text.encode(encoding), plant.secrets, encoding, end, delimiter,
                delimiter.join(map(spell, NAMES)))


@case
def names_row(plant: Planter) -> Case:
    return table(plant, BY_NAME)


@case
def keeping_the_rest(plant: Planter) -> Case:
    return table(plant, {**BY_NAME, "keep": "*"}, end="\r\n")


@case
def quoted(plant: Planter) -> Case:
    return table(plant, BY_NAME, spell='"{}"'.format)


@case
def quoted_where_needed(plant: Planter) -> Case:
    return table(plant, BY_NAME, spell=lambda text: f'"{text}, again"' if " " in text else text)


@case
def declared_columns(plant: Planter) -> Case:
    return table(plant, {**BY_NAME, "columns": NAMES, "delimiter": "|"}, top=False, delimiter="|")


@case
def positions(plant: Planter) -> Case:
    found = table(plant, {"mask": {"$2": "last_name", "$4": "fpe"}, "keep": "*"}, top=False)
    found.names_row = ""  # the format knows no name by which to tell one
    found.trusts_first_record = True
    return found


@case
def escaped(plant: Planter) -> Case:
    return table(plant, {**BY_NAME, "delimiter": "\t", "quote": None, "escape": "\\"}, delimiter="\t",
                 spell=lambda text: text.replace(" ", "\\\t"))


@case
def postgres(plant: Planter) -> Case:
    return table(plant, {**BY_NAME, "dialect": "postgres", "columns": NAMES}, top=False, delimiter="\t",
                 spell=lambda text: text.replace(" ", "\\n"))


@case
def utf16(plant: Planter) -> Case:
    return table(plant, {**BY_NAME, "encoding": "UTF-16LE"}, encoding="utf-16-le")


def tagged(plant: Planter, customers: int) -> Case:
    keys = {"delimiter": "|", "header": {"when": "$1 = 'HDR'"},
            "records": [{"name": "person", "when": "$1 = 'C'", "mask": {"$3": "last_name"}, "keep": "*"},
                        {"name": "payment", "when": "$1 = 'P'", "mask": {"$2": "fpe"}, "keep": "*"}],
            "trailer": {"when": "$1 = 'TRL'"}}
    body = "".join(f"C|{row[0]}|{row[1]}|{row[2]}\nP|{row[3]}|{row[4]}\n"
                   for row in people(plant)[:customers])
    secrets = [secret for secret in plant.secrets if str(secret) in body.lower()]
    return Case(keys, f"HDR|20260302\n{body}TRL|12\n".encode(), secrets, delimiter="|",
                trusts_first_record=True)


@case
def feed(plant: Planter) -> Case:
    return tagged(plant, 6)


@case
def feed_of_lone_records(plant: Planter) -> Case:
    found = tagged(plant, 1)
    found.blind_to = ("added_delimiter", "lost_delimiter")
    return found


def grid(plant: Planter, keys: dict[str, Any], end: str, encoding: str) -> Case:
    widths = [6, 14, 8, 16, 12]
    columns = [{"name": name, "width": width} for name, width in zip(NAMES, widths)]
    text = "".join("".join(map(str.ljust, row, widths)) + end for row in people(plant))
    return Case({"type": "fixed", "columns": columns, **BY_NAME, **keys}, text.encode(encoding),
                plant.secrets, encoding, end, delimiter="")


@case
def fixed_width(plant: Planter) -> Case:
    return grid(plant, {}, "\n", "utf-8")


@case
def fixed_width_with_a_trailer(plant: Planter) -> Case:
    found = grid(plant, {"trailer": {"when": "substr($0, 1, 3) = 'TRL'"}}, "\n", "utf-8")
    found.data += b"TRL000006".ljust(56) + b"\n"
    return found


@case
def fixed_length_ebcdic(plant: Planter) -> Case:
    return grid(plant, {"record_length": 56, "encoding": "IBM037"}, "", "cp037")


def cobol_records(plant: Planter, keys: dict[str, Any], frame: Callable[[bytes], bytes]) -> Case:
    columns = [{"name": "id", "pic": "9(3)", "usage": "comp-3"}, {"name": "name", "pic": "X(14)"},
               {"name": "town", "pic": "X(8)"}, {"name": "account", "pic": "9(16)", "usage": "comp-3"},
               {"name": "note", "pic": "X(12)"}]
    table = people(plant)
    data = b"".join(frame(packed(int(at), 2) + ebcdic(name, 14) + ebcdic(town, 8) + packed(int(account), 9)
                          + ebcdic(note, 12)) for at, name, town, account, note in table)
    names = [secret for secret in plant.secrets if not secret.isdigit()]
    accounts = [packed(int(row[3]), 9)[start:start + 4] for row in table for start in (1, 5)]
    return Case({"type": "fixed", "encoding": "IBM037", "columns": columns, **BY_NAME, **keys}, data,
                [*names, *accounts], "cp037", "", delimiter="")


@case
def packed_numbers(plant: Planter) -> Case:
    return cobol_records(plant, {"record_length": 45}, bytes)


@case
def descriptor_words(plant: Planter) -> Case:
    return cobol_records(plant, {"record_format": "rdw"}, described)


@case
def json_lines(plant: Planter) -> Case:
    text = "".join(json.dumps(dict(zip(NAMES, row))) + "\n" for row in people(plant))
    return Case({"type": "jsonl", **BY_NAME}, text.encode(), plant.secrets)


@case
def json_in_a_field(plant: Planter) -> Case:
    rule: dict[str, Any] = {"algorithm": "json", **BY_NAME}
    keys = {"mask": {"person": rule}, "keep": ["id"]}
    objects = (json.dumps(dict(zip(NAMES, row))).replace('"', '""') for row in people(plant))
    text = "id,person\n" + "".join(f'7,"{one}"\n' for one in objects)
    return Case(keys, text.encode(), plant.secrets, names_row="id,person")


@case
def mysql(plant: Planter) -> Case:
    return table(plant, {**BY_NAME, "dialect": "mysql", "columns": NAMES}, top=False, delimiter="\t",
                 spell=lambda text: text.replace(" ", "\\\n"))


def interchange(plant: Planter, folder: str, text: str, end: str, delimiter: str) -> Case:
    shipped = json.loads((ROOT / "examples" / folder / "format.json").read_text())
    return Case(shipped, text.encode(), plant.secrets, line_end=end, delimiter=delimiter, trusts_trailer=True)


@case
def x12(plant: Planter) -> Case:
    isa = (ROOT / "examples/x12/input.x12").read_text().partition("\n")[0]
    body = (f"HL*2*1*22*0~NM1*IL*1*{plant.name()}*{plant.name()}****MI*{plant.number()}~N3*1 {plant.name()}~"
            f"N4*{plant.name()}*MA*{plant.number()}~PER*IC*{plant.name()}*TE*{plant.number()}~"
            f"REF*SY*{plant.number()}~N1*PE*{plant.name()}*FI*{plant.number()}~NTE*ADD*{plant.name()}~")
    text = f"{isa}GS*HC*A*B*20260302*0915*1*X*005010~ST*837*1~{body}SE*10*1~GE*1*1~IEA*1*000000417~"
    return interchange(plant, "x12", text, "~", "*")


@case
def edifact(plant: Planter) -> Case:
    body = (f"NAD+BY+{plant.number()}::9++{plant.name()}+{plant.name()}+{plant.name()}++{plant.number()}+GB'"
            f"CTA+IC+:{plant.name()}'COM+{plant.number()}:TE'QTY+21:2'FTX+DEL+++{plant.name()}'"
            f"FII+BF+{plant.number()}:{plant.name()}+WESTGB2L'RFF+CR:{plant.number()}'")
    text = f"UNB+UNOC:3+A+B+260302:0915+7'UNH+1+ORDERS:D:96A:UN'{body}UNT+9+1'UNZ+1+7'"
    return interchange(plant, "edifact", text, "'", "+")


@case
def pg_dump(plant: Planter) -> Case:
    def block(name: str) -> str:
        rows = "".join("\t".join(row) + "\n" for row in people(plant))
        return f"COPY public.{name} ({', '.join(NAMES)}) FROM stdin;\n{rows}\\.\n\n"

    text = (f"--\n-- PostgreSQL database dump\n--\n\nSET client_encoding = 'UTF8';\n\n{block('staff')}"
            f"{block('guests')}--\n-- PostgreSQL database dump complete\n--\n\n")
    keys = {"type": "pg_dump", "tables": {"staff": BY_NAME, "guests": BY_NAME}}
    return Case(keys, text.encode(), plant.secrets, delimiter="\t")


@case
def folder(plant: Planter) -> Case:
    """The accounts of `staff` are masked only because they refer to those of `guests`."""
    staff = {"files": "staff*.csv", "references": {"account": "guests.account"},
             "mask": {"name": "last_name"}, "keep": BY_NAME["keep"]}
    guests = {"files": "guests.jsonl", "type": "jsonl", "key": "account", **BY_NAME}
    found = table(plant, {"tables": {"staff": staff, "guests": guests}})
    found.path_in_folder = "staff-2.csv"
    found.rest_of_folder = {"staff-1.csv": table(plant, {}).data, "guests.jsonl": json_lines(plant).data}
    return found
