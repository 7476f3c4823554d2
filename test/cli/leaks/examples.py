"""Makes a case of an example. Its secrets are the words and numbers that its expected output lacks."""
import json
import random
import re
import string
from collections import Counter
from dataclasses import replace
from pathlib import Path

from .case import Case

# A run of letters, digits or hex digits, too long to come about by chance, that is no JSON key.
TOKEN = re.compile(r'(?<![^\W\d])[^\W\d]{4,}(?![^\W\d]|" *:)|[1-9]\d{5,}|\b(?!00)[\da-f]{8,}\b')


def case_of_example(sample: Path, format_file: Path, expected: Path) -> Case:
    keys = json.loads(format_file.read_text())
    encoding = keys.get("encoding", "utf-8")
    text, masked = (path.read_bytes().decode(encoding, "replace") for path in (sample, expected))
    public = f"{masked} {format_file.read_text()}".lower()
    secrets = {token.lower() for token in TOKEN.findall(text) if token.lower() not in public}

    ends = () if "record_length" in keys else ("\r\n", "\n", "\r")
    line_end = next((end for end in ends if end in text), "")
    first_line = text.split(line_end or "\n")[0]
    is_edi = keys.get("dialect") in ("x12", "edifact")
    is_delimited = keys.get("type") != "fixed"
    marks = Counter(re.findall(r"[,|\t*+]", first_line) or ",")
    delimiter = keys.get("delimiter") or marks.most_common()[0][0]
    has_names = keys.get("type", "delimited") == "delimited" and not {"records", "columns"} & keys.keys()
    return Case(keys, sample.read_bytes(), [*sorted(secrets)], encoding, line_end,
                delimiter if is_delimited else "", first_line if has_names else "",
                files={path.name: path.read_bytes() for path in sample.parent.iterdir() if path.is_file()},
                flags=["--metadata", "/dev/null"] if '"extract":' in json.dumps(keys) else [],
                trusts_trailer=is_edi)


def with_planted_words(case: Case, rng: random.Random) -> Case:
    """Each secret word becomes another of its length, which no list of names can happen to give."""
    words = {secret: "".join(rng.choices(string.ascii_lowercase, k=len(secret))) for secret in case.secrets
             if isinstance(secret, str) and secret.isascii() and not re.fullmatch(r"[\da-f]+", secret)}

    def plant(found: re.Match[str]) -> str:
        word = words.get(found[0].lower(), found[0])
        return "".join(new.upper() if old.isupper() else new for old, new in zip(found[0], word))

    text = TOKEN.sub(plant, case.data.decode(case.encoding, "surrogateescape"))
    secrets = [words.get(secret, secret) if isinstance(secret, str) else secret for secret in case.secrets]
    return replace(case, data=text.encode(case.encoding, "surrogateescape"), secrets=secrets)
