"""Describes a finding to the model: its rule, its words, the signs that its row shows, and what the tagger says."""

import math
from collections.abc import Iterator

from reviewer.detectors.likelihood.tagger import DEFECT, MAJOR, WORDING, Tags
from reviewer.model.finding import UNCLEAR_PHRASE, WORDING_FAMILY, Finding, Sign

Features = dict[str, float]

# These rules are right only about a defect of their own kind. Any other is right wherever it points at a defect.
KIND_ON_PHRASE = dict.fromkeys(("attachment-ambiguity", "coordination-ambiguity", "and-or-precedence"), "structure")
KIND_IN_ROW = {
    "non-atomic": "non-atomic",
    **dict.fromkeys(("exact-duplicate", "near-duplicate", "possible-conflict"), "conflict"),
}
LONGEST_POINTER = 8  # words; a longer underline does not point at a culprit
_WORDS_VALUE = 2.0  # a larger value lets the fit trust a rare feature sooner
_LONGEST_NAMED = 3  # words; a longer phrase will not come again


def pattern_of(finding: Finding) -> str:
    return f"rule {finding.rule} / {finding.kind}"


def named_features(finding: Finding) -> Features:
    """All that is known of a finding across rows."""
    names = ["any", f"rule {finding.rule}", pattern_of(finding)]
    # A finding in a rationale has a lower weight already, and is not to be hidden for that as well.
    names += [f"sign {sign}" for sign in finding.signs if sign is not Sign.PURPOSE]
    described = dict.fromkeys(names, 1.0)
    if finding.rule != UNCLEAR_PHRASE and len(finding.text.split()) <= _LONGEST_NAMED:
        described[f"words {finding.family} / {finding.phrase}"] = _WORDS_VALUE
    return described


def features(finding: Finding, tags: Tags) -> Features:
    described = named_features(finding)
    group = "tagger" if finding.rule == UNCLEAR_PHRASE else "list" if finding.family == WORDING_FAMILY else "pattern"
    for name, value in _tagged(finding, tags):
        described[name] = described[f"{name} / {group}"] = value
    if "defect" in described:
        described[f"defect / {finding.rule}"] = described["defect"]
    return described


def _tagged(finding: Finding, tags: Tags) -> Iterator[tuple[str, float]]:
    start, end = (0, tags.spans[-1][1]) if finding.rule in KIND_IN_ROW and tags.spans else (finding.start, finding.end)
    words = tags.within(start, end)
    if not words:
        return
    yield "tagged", 1.0
    yield "row defect", tags.row[DEFECT] / 2
    yield "row wording", _centred(tags.row[WORDING])
    yield "row length", math.log(len(tags.spans) / 20)
    if kind := (KIND_ON_PHRASE | KIND_IN_ROW).get(finding.rule):
        chance = max(tags.chance(word) * tags.kinds(word)[kind] for word in words)
        yield "defect", _centred(math.log(chance / (1 - chance)))
        return
    top = max(words, key=lambda word: tags.scores[word][DEFECT])
    yield "defect", _centred(tags.scores[top][DEFECT])
    yield "defect throughout", _centred(sum(tags.scores[word][DEFECT] for word in words) / len(words))
    yield "major", _centred(max(tags.scores[word][MAJOR] for word in words))
    yield "wording", _centred(max(tags.scores[word][WORDING] for word in words))
    yield "length", math.log(len(words))
    yield from ((f"fault {kind}", chance) for kind, chance in tags.kinds(top).items())


def _centred(log_odds: float) -> float:
    return (max(log_odds, -7) + 2) / 2
