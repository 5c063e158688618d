"""Build the WordNet tables of the package from WordNet 3.0's database files (Debian's `wordnet-base`).

python scripts/build_wordnet.py /usr/share/wordnet
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from wordfreq import word_frequency

from onto_enrich.language import spelling

DATA = Path(spelling.__file__).parent / "data"


def rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text("ascii").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def synsets(path: Path) -> Iterator[tuple[str, int, list[str], list[tuple[str, str]]]]:
    """The offset, lexicographer's file, lemmas and pointers of each synset."""
    for row in rows(path):
        end = 4 + 2 * int(row[3], 16)
        lemmas = [re.sub(r"\(.*", "", lemma).replace("_", " ") for lemma in row[4:end:2]]
        pointers = row[end + 1 : end + 1 + 4 * int(row[end])]
        yield row[0], int(row[1]), lemmas, list(zip(pointers[::4], pointers[1::4], strict=True))


def write_plurals(source: Path) -> None:
    """The words for which the suffix rules of `singular` go wrong. Of several singulars, the commonest wins."""
    lemmas = {lemma for _, _, lemmas, _ in synsets(source / "data.noun") for lemma in lemmas if lemma.isalpha()}
    nouns = {lemma for lemma in lemmas if lemma.islower() and len(lemma) > 2}
    singulars = defaultdict(set)
    for noun in nouns:
        singulars[re.sub("(?<=[^aeiou])y$", "ie", noun) + ("es" if re.search("(s|x|z|ch|sh)$", noun) else "s")].add(
            noun
        )
        if noun.endswith("man") and noun[:-3] + "men" not in nouns:
            singulars[noun[:-3] + "men"].add(noun)
    for plural, noun, *_ in rows(source / "noun.exc"):
        if noun in nouns and plural.isalpha() and len(plural) > 3 and (plural not in nouns or plural[-1] != "a"):
            singulars[plural].add(noun)
    table = {word: word for word in map(str.lower, lemmas) if word.endswith("s")}
    table |= {
        word: max(sorted(found), key=lambda noun: word_frequency(noun, "en")) for word, found in singulars.items()
    }
    table |= {word: word for word in ["news", "species", "series", "means", "has", "was", "this", "its", "his", "does"]}
    table |= {"men": "man", "leaves": "leaf", "lives": "life", "axes": "axis"}
    lines = [f"{word}\t{noun}\n" for word, noun in sorted(table.items()) if spelling.strip_plural_ending(word) != noun]
    (DATA / "plurals.tsv").write_text("# Made from WordNet 3.0 by scripts/build_wordnet.py\n" + "".join(lines))


def text(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def ragged(name: str, lists: list[list[int]]) -> dict[str, np.ndarray]:
    return {name: np.array(list(chain(*lists)), np.int32), f"{name}_sizes": np.array(list(map(len, lists)), np.uint8)}


def write_table(source: Path) -> None:
    nouns = list(synsets(source / "data.noun"))
    number = {offset: i for i, (offset, *_) in enumerate(nouns)}
    uses = Counter[tuple[str, int]]()
    for key, sense, count in rows(source / "cntlist.rev"):
        if "%1" in key:
            uses[key.partition("%")[0], int(sense)] += int(count)
    senses: dict[str, dict[int, int]] = {}
    for row in sorted(rows(source / "index.noun"), key=lambda row: (len(row[0]), row[0])):
        found = senses.setdefault(spelling.phrase_key(row[0]), {})
        for rank, offset in enumerate(row[-int(row[2]) :], 1):
            found.setdefault(number[offset], uses[row[0], rank])
    keys = sorted(senses)
    adjectives = list(synsets(source / "data.adj"))
    relational = {lemma for _, file, lemmas, _ in adjectives if file == 1 for lemma in lemmas}
    np.savez_compressed(
        DATA / "wordnet.npz",
        keys=text(keys),
        lemmas=text(["|".join(lemmas) for _, _, lemmas, _ in nouns]),
        topics=np.array([file for _, file, _, _ in nouns], np.uint8),
        instances=np.array([any(mark == "@i" for mark, _ in pointers) for *_, pointers in nouns]),
        uses=np.array([count for key in keys for count in senses[key].values()], np.uint16),
        verbs=text([row[0] for row in rows(source / "index.verb") if row[0].isalpha()]),
        relational=text(sorted(relational)),
        adjectives=text(sorted({lemma for _, _, lemmas, _ in adjectives for lemma in lemmas} - relational)),
        **ragged("senses", [list(senses[key]) for key in keys]),
        **ragged("parents", [[number[to] for mark, to in pointers if mark[0] == "@"] for *_, pointers in nouns]),
    )
    notice = [line for line in (source / "data.noun").read_text("ascii").splitlines() if line.startswith(" ")]
    (DATA / "WORDNET-LICENSE").write_text("".join(re.sub(r"^ +\d+ ?", "", line).rstrip() + "\n" for line in notice))


if __name__ == "__main__":
    write_plurals(Path(sys.argv[1]))
    write_table(Path(sys.argv[1]))
