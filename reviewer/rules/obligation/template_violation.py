from collections import Counter
from collections.abc import Iterator, Mapping

from reviewer.language.modals import MODALS
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, Exemption, Notice
from reviewer.model.rule_info import RuleInfo
from reviewer.rules.obligation.carriers import carriers, has_obligation, is_note
from reviewer.rules.rule import Hit, Rule, alternatives, hit, rewrite
from reviewer.rules.vocabulary import Vocabulary

_FACT = "template"
_FEWEST_FOR_A_HABIT = 5  # rows
_DEFINING = word_set("call define denote describe explain illustrate mean refer represent specify")
_LONGEST_POINTER = 4  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    if statement.is_item or not statement.words or not vocabulary.obligation_words:
        return
    if is_note(statement.sentences[0]):
        return
    if any(carriers(sentence, vocabulary) for sentence in statement.sentences):
        return  # a weak modal has its own rule
    if any(match.first.lower not in MODALS for match in vocabulary["weak-modal"].find(statement.words)):
        return
    wanted = vocabulary.obligation_words[0]
    message = f"This row has no “{wanted}”, so it binds nobody."
    root = statement.words[0].sentence.root
    verb = next(iter(root.dependents("aux", "auxpass")), root)
    if verb.checkable and verb.tag in ("VBZ", "VBP") and root.dependents("nsubj", "nsubjpass"):
        fixes = [rewrite(verb, wanted if verb.lemma == "do" and verb is not root else f"{wanted} {verb.lemma}")]
        is_definition = root.lemma in _DEFINING or bool(root.dependents("attr"))
        yield hit(verb, message, fixes=fixes if wanted in MODALS else [], light=statement.has_items or is_definition)
    elif not statement.has_items:  # a caption may head a list of requirements
        # Text that is no sentence is as often a heading or a table cell as a requirement.
        is_command = root.tag == "VB" and root.index == 0
        yield hit(statement.words[:_LONGEST_POINTER], message, light=not is_command)


def facts(statement: Statement, vocabulary: Vocabulary) -> Mapping[str, tuple[str, ...]]:
    if any(has_obligation(sentence, vocabulary) for sentence in statement.sentences):
        return {_FACT: ("met",)}
    return {} if statement.is_item else {_FACT: ("missed",)}


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    counts = Counter((row.document, fact) for row in document.rows for fact in row.result.facts.get(_FACT, ()))
    flagged = {row.document for row in document.rows for found in row.result.findings if found.rule == RULE.info.id}
    for key in sorted(flagged):
        missed, met = counts[key, "missed"], counts[key, "met"]
        if missed > met and missed >= _FEWEST_FOR_A_HABIT:
            yield Exemption(RULE.info.id, document=key)
            yield Notice(
                f"{missed} of {missed + met} rows have no {alternatives(vocabulary.obligation_words)}. The document "
                "seems to follow another convention, so the missing word is not flagged row by row.",
                RULE.info.id,
            )


RULE = Rule(
    RuleInfo(
        id="template-violation",
        title="No obligation",
        tier=1,
        explanation="A row without an obligation word reads as a description, so nobody is bound by it. List items take"
        " the obligation from their lead-in. When most rows of a document have none, it gets one notice "
        "instead. "
        "A definition or a mere label gets a light finding.",
        advice="Write “[condition,] the system shall action”, or move the text out of the requirements.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.4",
    ),
    check=check,
    facts=facts,
    check_document=check_document,
    flags=(
        "The conveyor [[stops]] at the end of a shift.",
        "[[Automatic night mode]]",
    ),
    passes=(
        "The conveyor shall stop at the end of a shift.",
        "A shift is a period of 8 h. The conveyor shall stop when a shift ends.",
        "The badge shall show: ¶ - the name of its holder",
        "Export orders ¶ Import orders ¶ Print labels ¶ Void labels ¶ Track parcels",
    ),
)
