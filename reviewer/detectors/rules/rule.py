"""What a rule is made of. Each file in the folders beside this one defines one, named RULE."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement, Word
from reviewer.model.checks import DocumentInput, Exemption, Facts, Notice
from reviewer.model.finding import Fix, Sign
from reviewer.model.rule_info import RuleInfo

LIGHT = 0.5  # the weight of a finding that is shown but fails no gate


@dataclass(frozen=True, slots=True)
class Hit:
    """A finding before the engine adds its rule, tier and text. Offsets point into the row's own text."""

    start: int
    end: int
    message: str
    question: str | None = None
    basis: str = ""
    fixes: tuple[Fix, ...] = ()
    light: bool = False
    row: str = ""  # a key; only for a check of the whole document
    partner: str | None = None
    advice: str = ""
    kind: str = ""
    signs: tuple[Sign, ...] = ()


def hit(
    words: Word | Sequence[Word],
    message: str,
    question: str | None = None,
    *,
    basis: str = "",
    fixes: Iterable[Fix] = (),
    light: bool = False,
    advice: str = "",
    kind: str = "",
) -> Hit:
    """A hit on those of `words` that are the row's own; the engine drops it if none is. Light in a rationale."""
    own = [word for word in ([words] if isinstance(words, Word) else words) if word.own]
    if not own:
        return Hit(0, 0, message)
    light = light or own[0].in_rationale
    return Hit(own[0].start, own[-1].end, message, question, basis, tuple(fixes), light, advice=advice, kind=kind)


def rewrite(words: Word | Sequence[Word], replacement: str) -> Fix:
    """Offer `replacement` for the words, in their capitalisation."""
    first, last = (words, words) if isinstance(words, Word) else (words[0], words[-1])
    if len(first.text) > 1 and first.text.isupper():
        replacement = replacement.upper()
    elif first.text[:1].isupper():
        replacement = replacement[:1].upper() + replacement[1:]
    return Fix(f"Change to “{replacement}”", first.start, last.end, replacement)


def alternatives(names: Sequence[str]) -> str:
    """“a”, “b” or “c”."""
    quoted = [f"“{name}”" for name in names]
    return " or ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))


RowCheck = Callable[[Statement, Vocabulary], Iterable[Hit]]
FactFinder = Callable[[Statement, Vocabulary], Facts]
DocumentCheck = Callable[[DocumentInput, Vocabulary], Iterable[Hit | Exemption | Notice]]


@dataclass(frozen=True, slots=True)
class Rule:
    info: RuleInfo
    # Examples, which run as tests. [[Brackets]] mark every underline; " ¶ " parts the rows of a document,
    # and a row that starts with "- " is an item of the row before the list.
    flags: tuple[str, ...]
    passes: tuple[str, ...]
    check: RowCheck | None = None
    facts: FactFinder | None = None  # keeps what `check_document` needs from the parse
    check_document: DocumentCheck | None = None
    in_rationale_field: bool = False  # whether `check` also reads the Rationale field
    any_language: bool = False  # whether `check` and `facts` also read the sentences that are not English
