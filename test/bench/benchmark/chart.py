"""Draws the headline cases as bars. With no background and mid-tone colours, it suits light or dark pages."""
from html import escape

from .results import Figures, Result

WIDTH, LEFT, LONGEST, TOP, PITCH, BAR = 720, 190, 390, 38, 28, 18
INK, OURS, THEIRS = "#768390", "#2f81f7", "#9aa4af"
# By case: the contenders that are drawn under another name. Of `reference`, all are drawn.
LABELS = {"reference": {"dd": "plain copy (dd)"},
          "verify": {"--verify": "maskfile --verify"},
          "gzip": {"maskfile": "maskfile, gzip in and out", "igzip": "igzip, only repacking"}}
CASES = list(LABELS)


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def bars_of(results: dict[str, Result]) -> list[tuple[str, Figures]]:
    """The plain jobs by their time, then the compressed ones."""
    bars = [(labels.get(name, name), figures) for case, labels in LABELS.items()
            for name, figures in results[case].figures.items() if case == "reference" or name in labels]
    return sorted(bars, key=lambda bar: ("gzip" in bar[0], bar[1].wall))


def draw(results: dict[str, Result], processor: str) -> str:
    bars = bars_of(results)
    slowest = max(figures.wall for _, figures in bars)
    size = results["reference"].figures["maskfile"].input_bytes
    title = f"Seconds to mask six columns of a {size / 1e6:.0f} MB CSV file (less is better)"
    parts = [text(0, 18, title, f'fill="{INK}" font-size="15" font-weight="600"')]
    for place, (name, figures) in enumerate(bars):
        is_ours = name.startswith("maskfile")
        ink = f'fill="{OURS}" font-weight="700"' if is_ours else f'fill="{INK}"'
        y = TOP + place * PITCH + (PITCH // 2 if "gzip" in name else 0)
        length = LONGEST * figures.wall / slowest
        memory = f", {figures.memory:.0f} MiB" if figures.memory else ""
        parts += [text(LEFT - 10, y + 14, name, f'{ink} text-anchor="end"'),
                  f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{BAR}" rx="3" '
                  f'fill="{OURS if is_ours else THEIRS}"/>',
                  text(LEFT + length + 8, y + 14, f"{figures.wall:.2f} s{memory}", ink)]
    height = TOP + len(bars) * PITCH + 34
    parts.append(text(0, height - 6, f"{processor}; files in memory. The other tools do an easier job.",
                      f'fill="{INK}" font-size="12"'))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
            f'font-size="14">\n<title>{escape(title)}</title>\n' + "\n".join(parts) + "\n</svg>\n")
