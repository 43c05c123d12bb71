"""Writes nouns.txt, the words that the lair checker takes for physical things.

Usage: python3 assets/nouns.py WORDNET_FOLDER > assets/nouns.txt
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

# WordNet's files of animals, artifacts, foods, objects, people, plants and substances.
PHYSICAL = {5, 6, 13, 17, 18, 20, 27}
# A word is kept if its first sense is physical, or if this share of its uses as a noun is.
LEAST_SHARE = 0.4
# Things to look at, which WordNet files under bodies, events, shapes or communication.
ADDED = set(
    """bone skull skeleton corpse blood fire flame smoke footprint inscription letter note sign map scroll page
    coin step stair crack hole stain mark print nest web cobweb puddle pile heap lock seal ring chest spring
    lid frost flood message notice poster carving trail path track tunnel grave pool well pit ledger journal diary
    table book beam chart column arch post staff arrow case mist fog organ badge bust rune scale tap tome manuscript""".split()
)
# Too general to be looked at.
DROPPED = set(
    """thing way place side end top bottom middle back front edge corner rest part piece one world home size bit
    line row point surface inside outside time work works material stuff sort matter whole lot half people person
    someone somebody nobody anybody good goods level space area position present past second third pair couple set
    range use form face head hand foot eye heart body life self opening gap centre center length depth height
    inch yard mile enough better best worse worst old young dead living cold dark white black red green blue grey
    gray brown yellow silver gold golden open close round flat straight still last left right north south east west
    down out off over while must will can may might have has had was are does who why fellow cleaner thinner deep empty short upstairs addition solid pale mine keep sound smell name""".split()
)


def tagged(folder: Path) -> tuple[dict[str, Counter[int]], Counter[str]]:
    """How often each word was met as a noun, by file, and how often as anything else."""
    nouns: dict[str, Counter[int]] = defaultdict(Counter)
    others: Counter[str] = Counter()
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        if sense.startswith("1:"):
            nouns[word][int(sense.split(":")[1])] += int(count)
        else:
            others[word] += int(count)
    return nouns, others


def entries(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" ")]


def main(folder: Path) -> None:
    synsets = {it[0]: (int(it[1]), it[4 : 4 + 2 * int(it[3], 16) : 2]) for it in entries(folder / "data.noun")}
    other_senses: Counter[str] = Counter()
    for kind in ("verb", "adj", "adv"):
        other_senses.update({it[0]: int(it[2]) for it in entries(folder / f"index.{kind}")})
    verbs = {it[0] for it in entries(folder / "index.verb")}
    inflected = {it[0] for it in entries(folder / "verb.exc")}
    noun_uses, other_uses = tagged(folder)

    for line in (folder / "data.noun").read_text(encoding="latin-1").splitlines()[:29]:
        print(f"# {line.strip().partition(' ')[2].strip()}".strip())
    print("#\n# nouns.py made this list from WordNet. A word with `?` is as often a verb or an adjective.")
    for entry in entries(folder / "index.noun"):
        word = entry[0]
        # A proper name is written with a capital in its synset.
        files = [synsets[it][0] for it in entry[-int(entry[2]) :] if word in synsets[it][1]]
        if not (files and word.isalpha() and len(word) > 2) or word in DROPPED:
            continue
        uses = noun_uses[word] + Counter(files)
        share = sum(uses[file] for file in PHYSICAL) / uses.total()
        if files[0] in PHYSICAL or share >= LEAST_SHARE or word in ADDED:
            stems = [word.removesuffix("ing"), word.removesuffix("ing") + "e"] if word.endswith("ing") else []
            is_inflected = word in inflected or any(stem in verbs for stem in stems)
            is_sure = uses.total() > other_uses[word] + other_senses[word] and not is_inflected
            print(word if is_sure else f"{word}?")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
