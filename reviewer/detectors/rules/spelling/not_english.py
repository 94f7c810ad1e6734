from collections import Counter
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, Exemption, Facts, Notice
from reviewer.model.rule_info import RuleInfo

_POINTER = 4  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    foreign = [word for word in statement.words if word.sentence.is_foreign]
    if foreign:
        yield hit(foreign[:_POINTER], "This text is not in English, so its wording was not checked.")


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    return Facts(has_foreign_text=any(sentence.is_foreign for sentence in statement.sentences))


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    rows = Counter(row.document for row in document.rows)
    for key, foreign in Counter(row.document for row in document.rows if row.result.facts.has_foreign_text).items():
        if foreign > rows[key] / 2:
            yield Exemption(RULE.info.id, document=key)
            # It names no rule, so that it shows even while this one is off.
            yield Notice(
                f"{foreign:,} of {rows[key]:,} rows hold text that is not English. That text was checked only for "
                "placeholders, copies and the team's own phrases. Sentences in English were checked in full."
            )


RULE = Rule(
    RuleInfo(
        id="not-english",
        title="Not English",
        tier=2,
        explanation="Most rules read only English. Text in another language is checked only for placeholders, copies "
        "and the team's own phrases, and is pointed out. Where most rows hold such text, the document gets one notice "
        "instead.",
        advice="Translate the row, or review it by eye.",
        provenance="A limit of this program",
    ),
    check=check,
    any_language=True,
    facts=facts,
    check_document=check_document,
    flags=(
        "The gate shall close. ¶ The horn shall sound. ¶ [[Die Schranke muss sich]] nach der Durchfahrt schließen.",
    ),
    passes=(
        "La barrière doit se fermer après le passage. ¶ Le klaxon doit sonner pendant la fermeture.",
        "The sign shall read “Bitte nicht mit dem Wagen in die Halle fahren”.",
    ),
)
