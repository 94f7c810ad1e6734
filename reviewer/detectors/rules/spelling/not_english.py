from collections.abc import Iterator

from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.spelling.languages import foreign_documents, is_english, is_foreign
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, Exemption, Facts, Notice
from reviewer.model.rule_info import RuleInfo

_POINTER = 4  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    if is_foreign(_prose(statement)):
        yield hit(statement.words[:_POINTER], "This row does not seem to be English, so the rules cannot judge it.")


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    return Facts(is_english=is_english(_prose(statement)))


def _prose(statement: Statement) -> str:
    """Without quoted labels, which an English row may give in any language."""
    return " ".join(word.text for word in statement.words[:200] if word.text[:1].isalpha())


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    for key, (foreign, told) in foreign_documents(document).items():
        yield from (Exemption(rule.info.id, document=key) for rule in running_rules(vocabulary.profile))
        # It names no rule, so that it shows for as long as findings are withheld.
        yield Notice(
            f"The text is mostly not English ({foreign:,} of {told:,} rows). The rules read only English, so the "
            "document was not checked. You can still edit it, add your own findings and export it."
        )


RULE = Rule(
    RuleInfo(
        id="not-english",
        title="Not English",
        tier=2,
        explanation="The rules read only English. A row in another language is pointed out, and a document that is "
        "mostly in another language gets one notice and no findings.",
        advice="Translate the row, or review it by eye.",
        provenance="A limit of this program",
    ),
    check=check,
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
