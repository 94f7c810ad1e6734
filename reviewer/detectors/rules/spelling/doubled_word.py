from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

_MAY_REPEAT = word_set("that had")
_PARTICLES = word_set("in on")  # "log in in one step"


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    text = statement.text
    for word in statement.words:
        twin = word.at(1)
        if not (twin.checkable and word.text.isalpha() and twin.text == word.text.lower() == twin.lower):
            continue
        if word.text != twin.text and word.at(-1).own:  # "the Start start button"
            continue
        if word.lower in _MAY_REPEAT or (word.lower in _PARTICLES and word.at(-1).is_verb and word.dep == "prt"):
            continue
        if word.at(-1).tag in ("MD", "TO") and word.pos in ("VERB", "NOUN") and twin.at(1).is_noun:  # "log log entries"
            continue
        joined = text[word.start - 1 : word.start] + text[twin.end : twin.end + 1]  # "add-on on", "in in-flight"
        if text[word.end : twin.start].strip(" ") or "-" in joined or "/" in joined:
            continue
        yield hit([word, twin], f"“{twin.text}” is written twice.", fixes=[Fix("Remove one", word.end, twin.end, "")])


RULE = Rule(
    RuleInfo(
        id="doubled-word",
        title="Doubled word",
        tier=2,
        explanation="A word written twice is left over from an edit, and may stand where another word was meant.",
        advice="Remove one, or write the word that was meant.",
        provenance=f"{INCOSE}, R12",
    ),
    check=check,
    in_rationale_field=True,
    flags=("The crane shall lower [[the the]] hook.", "The crane [[shall shall]] stop."),
    passes=(
        "The clerk shall install the add-on on each till.",
        "The log shall state that that door is open.",
        "The till shall report report failures.",
    ),
)
