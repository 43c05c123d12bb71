"""How well and how fast pictures are read: each is imported, and compared with an import of its typed text.

It needs Tesseract, Poppler's tools, the Caladea, Carlito, DejaVu, Lato, Liberation and Roboto fonts, Pillow and ReportLab.
"""

import argparse
import json
import random
import re
import resource
import subprocess
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import cards
import layouts
import pages

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples/pictures"
TABLES_A_LAYOUT = 5
Entries = dict[str, dict[str, Any]]


def imported(program: Path, source: Path) -> tuple[Entries, float]:
    """Each row and card, and the seconds that it took."""
    with tempfile.TemporaryDirectory() as data:
        start = time.monotonic()
        subprocess.run([program, "--data-dir", data, "import", source], check=True, stdout=subprocess.DEVNULL)
        seconds, entries = time.monotonic() - start, {}
        for path in Path(data, "book/imported").glob("*.toml"):
            file = tomllib.loads(path.read_text())
            entries |= file.get("creature", {})
            for name, table in file.get("table", {}).items():
                rows = table["rows"].items()
                entries |= {f"{name} {roll}": row if isinstance(row, dict) else {"text": row} for roll, row in rows}
        return entries, seconds


def gist(entry: dict[str, Any], is_a_card: bool) -> dict[str, list[str]]:
    """A row's every word and figure, and a card's every figure, without case or stops."""
    wanted = r"[+-] ?\d+|\d+" if is_a_card else r"[a-z]+|[+-] ?\d+|\d+"
    found = {key: re.findall(wanted, json.dumps(it, ensure_ascii=False).lower()) for key, it in entry.items() if key != "doubts"}
    return {key: [word.replace(" ", "") for word in words] for key, words in found.items() if words}


def compare(program: Path, name: str, pictures: Path, typed: Path, count: int) -> Counter[str]:
    (read, seconds), (truth, _) = imported(program, pictures), imported(program, typed)
    is_a_card = name == "cards"
    wrong = [key for key, entry in truth.items() if gist(read.get(key, {}), is_a_card) != gist(entry, is_a_card)]
    silent = [key for key in wrong if "doubts" not in read.get(key, {})]
    doubted = sum("doubts" in entry for entry in read.values())
    print(f"{name}: {len(truth) - len(wrong)} of {len(truth)} right, {doubted} flagged, {seconds / count:.2f} s each")
    for key in silent:
        ours, theirs = gist(read.get(key, {}), is_a_card), gist(truth[key], is_a_card)
        differences = [(it, [w for w in words if w not in ours.get(it, [])]) for it, words in theirs.items() if ours.get(it) != words]
        print(f"  not flagged: {key}, {differences if key in read else 'lost'}")
    return Counter(rows=len(truth), right=len(truth) - len(wrong), flagged=doubted, unflagged=len(silent), pages=count, ms=round(1000 * seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/d66")
    parser.add_argument("--tables", type=Path, default=SAMPLES / "tables.json", help="typed tables, to be set as pages")
    parser.add_argument("--layouts", type=int, nargs=2, default=(0, 24), metavar=("FROM", "TO"), help="their seeds")
    parser.add_argument("--cards", type=Path, default=SAMPLES / "cards.json", help="typed cards")
    parser.add_argument("--card-pictures", type=Path, help="a folder of their pictures [default: they are drawn]")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the pictures in")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, drawn = args.keep or Path(scratch), args.card_pictures
        tables, total = json.loads(args.tables.read_text()), Counter[str]()
        for seed in range(*args.layouts):
            chosen = dict(random.Random(seed).sample(list(tables.items()), min(TABLES_A_LAYOUT, len(tables))))
            count = pages.make(list(chosen.values()), layouts.by_seed(seed), folder / str(seed))
            (typed := folder / f"{seed}.json").write_text(json.dumps(chosen))
            total += compare(args.program, f"layout {seed}", folder / str(seed), typed, count)
        print("In all:", ", ".join(f"{count} {name}" for name, count in total.items()))
        if drawn is None:
            (drawn := folder / "cards").mkdir()
            for nth, creature in enumerate(json.loads(args.cards.read_text())):
                cards.card(creature).save(drawn / f"{nth}.png")
        compare(args.program, "cards", drawn, args.cards, len(list(drawn.iterdir())))
    print(f"Most memory in any one program: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
