"""The reference of a format file's keys is made from their declarations."""
import json

from harness import CliTest


class KeyReference(CliTest):
    def test_it_has_every_key_of_a_file_a_layout_and_a_column(self) -> None:
        schema = json.loads(self.call("schema").stdout)
        page = self.call("schema", "--markdown").stdout.decode()
        for part in (schema, *(schema["$defs"][name] for name in ("table", "total", "column", "extract"))):
            self.assertEqual([key for key in part["properties"] if f"| `{key}` |" not in page], [])
        self.assertIn('| `unit` | "characters" or "bytes" | `"characters"` |', page)
