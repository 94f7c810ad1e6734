"""What the template rules share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.clauses import conditions
from reviewer.language.modals import participle_after, subject_of, verb_of
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Sentence, Statement, Word
from reviewer.model.checks import Facts
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

# After these, "when" and "if" open an aside, or say what is to be recorded.
_NO_CONDITION = word_set("( log record show display report indicate")


@dataclass(frozen=True, slots=True)
class Misfit:
    part: str  # what the row lacks
    words: list[Word]  # empty where another rule flags it
    message: str = ""
    fixes: tuple[Fix, ...] = ()


# The name of the row's pattern, or what it lacks, or None where the template has nothing to say.
Fitter = Callable[[Statement, Vocabulary], str | Misfit | None]


def template_rule(info: RuleInfo, fit: Fitter, flags: tuple[str, ...], passes: tuple[str, ...]) -> Rule:
    def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
        result = fit(statement, vocabulary) if statement.words else None
        if isinstance(result, Misfit):
            yield hit(result.words, result.message, basis=result.part, fixes=result.fixes)

    def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
        result = fit(statement, vocabulary) if statement.words else None
        return Facts(pattern=f"Lacks {result.part}" if isinstance(result, Misfit) else result or "")

    return Rule(info, flags, passes, check=check, facts=facts)


def fit_obligations(
    statement: Statement, vocabulary: Vocabulary, fit: Callable[[Word, Vocabulary], str | Misfit]
) -> str | Misfit | None:
    """Fit each sentence that has a modal of its own: the first misfit, or else the first pattern."""
    modals = [found[0] for sentence in statement.sentences if (found := carriers(sentence, vocabulary))]
    binding = [modal for modal in modals if modal.lower in vocabulary.obligation_words]
    results = [fit(modal, vocabulary) for modal in binding or modals[:1] if modal.own]
    if not results and statement.is_item:
        return None
    wanted = f"“{vocabulary.obligation_words[0]}”" if vocabulary.obligation_words else "an obligation"
    if not binding and results and modals[0].lower == "must":
        return Misfit(wanted, modals[:1], f"The template binds with {wanted}.")
    if not binding:
        return Misfit(wanted, [])
    return next((result for result in results if isinstance(result, Misfit)), results[0] if results else None)


def lacks_system(modal: Word, vocabulary: Vocabulary) -> Misfit | None:
    subject, verb, part = subject_of(modal), verb_of(modal), "the system's name"
    ahead = [word for word in modal.sentence.words[: modal.index] if word.text.isalnum() and not word.in_condition]
    if all(word.lower == "then" for word in ahead):
        return Misfit(part, [modal], f"No system is named before “{modal.text}”.")
    if participle := participle_after(verb):
        return Misfit(part, [verb, participle], "This says what is done, and not which system does it.")
    is_person = subject and vocabulary["person-noun"].has(subject) and (subject.text.islower() or subject.index == 0)
    if subject and not subject.in_condition and (subject.pos == "PRON" or is_person):
        return Misfit(part, [subject], f"The template names the system here, and “{subject.text}” is none.")
    return None


def late_condition(modal: Word) -> Misfit | None:
    for clause in conditions(modal.sentence):
        is_late = clause and clause[0].index > modal.index and clause[0].at(-1).lower not in _NO_CONDITION
        if is_late and clause[0].lower in ("when", "whenever", "while", "if"):
            return Misfit(
                "the condition first", clause[:1], "The template puts the condition before the system's name."
            )
    return None


def says_nothing_after(word: Word, sentence: Sentence) -> bool:
    return not sentence.has_items and not any(later.text[:1].isalnum() or later.literal for later in word.after(300))
