from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import participle_after, subject_of, verb_of
from reviewer.language.nouns import between, noun_phrase
from reviewer.language.syntax import NOTHING, Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

_LIMITS = frozenset({"exceed", "more", "less", "fewer", "later", "earlier", "longer", "greater", "limited", "only"})


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        for modal in carriers(sentence, vocabulary):
            words = _negation(modal)
            if (
                words
                and not words[0].in_condition
                and not _is_limit(words[0])
                and not any(word.literal for word in words)
            ):
                yield hit(words, f"“{spell(words)}” says what must not happen, and not what must.")


def _negation(modal: Word) -> list[Word]:
    verb = verb_of(modal)
    for word in between(modal, verb) if verb is not NOTHING else modal.after(1):
        if word.lower in ("not", "n't", "never"):
            return between(word, participle_after(verb) or verb) if 0 < verb.index - word.index < 3 else [word]
    subject = subject_of(modal)
    opening = noun_phrase(subject)[0] if subject else NOTHING
    for word in (opening, verb.at(1)):
        if word.lower in ("no", "none", "nothing", "nobody", "neither"):
            return [word, word.at(1)] if word.lower == "no" else [word]
    return []


def _is_limit(negation: Word) -> bool:
    following = negation.after(8)
    if any(word.lower in _LIMITS for word in following[:2]):
        return True
    return any(word.lower in ("than", "below", "above") and has_measure(word.after(2)) for word in following)


RULE = Rule(
    RuleInfo(
        id="negative-statement",
        title="Negative statement",
        tier=2,
        explanation="A requirement that says what must not happen leaves open what must happen instead, and no finite "
        "test shows that something never happens. Conditions are exempt, and so are limits such as “not "
        "exceed 5 kg”.",
        advice="State what must happen instead, or the test that shows the prohibition is kept.",
        provenance=ISO,
        published=smells_study(0.33, 0.84),
    ),
    check=check,
    flags=(
        "The winch shall [[not jam]].",
        "[[No passenger]] shall enter the cab.",
        "If the ticket is not valid, the gate shall [[never open]].",
    ),
    passes=(
        "If the ticket is not valid, the gate shall stay shut.",
        "The parcel shall not exceed 20 kg.",
        "The list shall show the orders that are not paid.",
    ),
)
