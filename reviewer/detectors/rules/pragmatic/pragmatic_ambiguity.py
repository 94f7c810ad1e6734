from reviewer.detectors.rules.rule import Rule
from reviewer.model.rule_info import Accuracy, RuleInfo

RULE = Rule(
    RuleInfo(
        id="pragmatic-ambiguity",
        title="Depends on the reader",
        tier=3,
        explanation="A novice and an expert may read this term differently, and the document does not settle it. "
        "Only the pragmatic check reports this, and it runs when you ask for it.",
        advice="Answer the question in the requirement, or define the term in the document.",
        provenance="A Retrieval-Augmented Framework for Detecting and Resolving Pragmatic Ambiguities in Natural "
        "Language Requirements",
        published=Accuracy(0.73, "That paper, macro-averaged, for GPT-4o-mini on its Clarus document", 0.75),
    ),
    flags=(),
    passes=(),
)
