"""Prints the licence notices of everything that is built into d66 for a target."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


def cargo(*args: str) -> str:
    return subprocess.run(["cargo", *args, "--locked"], check=True, capture_output=True, text=True).stdout


def notices(crate: Path) -> list[str]:
    """A crate's own, and those of any fonts or data that it carries."""
    files = [it for it in sorted(crate.rglob("*")) if it.is_file() and NOTICE.match(it.name) and it.suffix != ".rs"]
    return [it.read_text(encoding="utf-8", errors="replace").strip() for it in files]


def main(target: str) -> None:
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}")
    built = {tuple(line.split()[:2]) for line in tree.splitlines()}
    holders: dict[str, list[str]] = defaultdict(list)
    for crate in json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]:
        if crate["name"] != "d66" and (crate["name"], f"v{crate['version']}") in built:
            terms = f"Licensed under {crate['license']}, by {', '.join(crate['authors']) or 'its authors'}."
            for text in notices(Path(crate["manifest_path"]).parent) or [terms]:
                holders[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    wordnet = Path("assets/nouns.txt").read_text().split("#\n# nouns.py")[0]
    holders[re.sub(r"(?m)^# ?", "", wordnet).strip()].append("WordNet 3.0")
    holders["Licensed under MIT OR Apache-2.0, by the Rust Project Contributors."].append("Rust's standard library")
    for text, names in holders.items():
        print("=" * 80, *names, "=" * 80, text, "", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
