"""Makes specifications, and second revisions of them whose true pairs are known."""

import random
from dataclasses import replace

from reviewer.model.keys import new_key
from reviewer.model.specification import ImportChoices, Passage, Requirement, Role, Source, Specification

_SUBJECTS = ["The system", "The pump", "The console", "The gateway", "The scheduler"]
_VERBS = ["display", "store", "log", "encrypt", "verify", "reject", "export", "compute", "send", "archive"]
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
_ITEMS = ["the date", "the time", "the operator's name", "the status", "the priority", "the site"]
_FILLERS = ["within 2 seconds", "each", "stored", "at least once a day", "valid", "as set by the operator", "new"]


def invented(count, seed=0):
    """Requirements that share a template and a skewed vocabulary, with lead-ins whose items repeat."""
    chance = random.Random(seed)
    nouns = ["".join(chance.choices(_SYLLABLES, k=3)) for _ in range(200 + count // 5)]

    def thing():
        return " ".join(nouns[int(len(nouns) * chance.random() ** 2)] for _ in range(2))

    rows = []
    while len(rows) < count:
        section = f"{len(rows) // 12 + 1} {nouns[len(rows) // 12 % len(nouns)]}"
        start = f"{chance.choice(_SUBJECTS)} shall {chance.choice(_VERBS)} the {thing()} of the {thing()}"
        if chance.random() < 0.1:
            rows.append(lead_in := Requirement("", f"{start} with:", section))
            rows += [Requirement("", item, section, lead_in.key) for item in chance.sample(_ITEMS, 3)]
        else:
            rows.append(Requirement("", f"{start} when the {thing()} changes.", section))
    return numbered(rows[:count])


def numbered(rows, stable=True):
    return [replace(row, id=f"R-{number}", id_is_stable=stable, aliases=()) for number, row in enumerate(rows, 1)]


def reworded(text, chance, edits=1):
    words = text.split()
    for _ in range(edits):
        at = chance.randrange(len(words))
        words[at : at + (len(words) > 6 and chance.random() < 0.6)] = [chance.choice(_FILLERS)]
    return " ".join(words)


def revised(rows, spare, chance, share=0.1, edits=1):
    """Deletes, rewords, moves and inserts about `share` of the rows each. A lead-in takes its items along.

    Returns the new rows, and for each that is not new the old row's key.
    """
    blocks, block_of = [], {}
    for row in rows:
        block_of[row.key] = block_of.get(row.lead_in) or []
        if not block_of[row.key]:
            blocks.append(block_of[row.key])
        block_of[row.key].append(row)
    lead_ins = {row.lead_in for row in rows}
    blocks = [[row for row in block if row.key in lead_ins or chance.random() >= share] for block in blocks]
    places = [chance.uniform(0, len(blocks)) if chance.random() < share else at for at in range(len(blocks))]
    placed = [*zip(places, blocks, strict=True), *((chance.uniform(0, len(blocks)), [row]) for row in spare)]
    keys, result = {}, []
    for _, block in sorted(placed, key=lambda entry: entry[0]):
        for row in block:
            keys[row.key] = new_key()
            text = reworded(row.text, chance, edits) if chance.random() < share else row.text
            section = row.section if row.key in block_of or not result else result[-1].section
            result.append(replace(row, key=keys[row.key], lead_in=keys.get(row.lead_in), text=text, section=section))
    return result, {new: old for old, new in keys.items() if old in block_of}


def specification_of(rows, name="spec.csv"):
    passages = tuple(Passage(row.text, requirement=row.key, role=Role.REQUIREMENT) for row in rows)
    data = "\n".join(f"{row.id}\t{row.text}" for row in rows).encode()
    return Specification(Source(name, data), ImportChoices(), tuple(rows), passages=passages)
