from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers, is_note
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import MODALS
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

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
        is_definition = root.lemma in _DEFINING or bool(root.dependents("attr"))
        kind = "definition" if statement.has_items or is_definition else "statement"
        yield hit(verb, message, kind=kind)
    elif not statement.has_items:  # a caption may head a list of requirements
        # Text that is no sentence is as often a heading or a table cell as a requirement.
        is_command = root.tag == "VB" and root.index == 0
        yield hit(statement.words[:_LONGEST_POINTER], message, kind="command" if is_command else "label")


RULE = Rule(
    RuleInfo(
        id="template-violation",
        title="No obligation",
        tier=1,
        explanation="A row without an obligation word reads as a description, so nobody is bound by it. List items take"
        " the obligation from their lead-in. When most rows of a document have none, the rule “Weak modal verb” reports"
        " that once instead. A definition or a mere label counts for less.",
        advice="Say who shall do what, or move the text out of the requirements.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.4",
    ),
    check=check,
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
