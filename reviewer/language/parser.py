"""Parses rows with spaCy, each list item as the end of its lead-in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from reviewer.language.clauses import mark_clauses
from reviewer.language.cleaning import CleanText, clean_text
from reviewer.language.english import mark_foreign
from reviewer.language.segments import PARAMETER, Span, link_targets, markup_spans, opaque_spans, quoted_spans, segments
from reviewer.language.syntax import Sentence, Statement, Word
from reviewer.language.word_forms import COMPONENTS, Form, WordForms
from reviewer.model.checks import RowInput
from reviewer.model.errors import ReviewerError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Rules may look at a whole sentence for each of its words, so this bound keeps them linear in the text.
LONGEST_SENTENCE = 200
LONGEST_LEAD_IN = 60
_LEAD_IN_CHARACTERS = 2000  # each item reads its lead-in again, so a huge one must not cost its full length
_BATCH = 64
_MODALS = frozenset({"shall", "must", "should", "will", "may"})
_RUNS_ON = _MODALS | {"to", "not", "be", "of", "for", "by", "with", "on", "in", "from", "that", "when", "if", "can"}
_SUBORDINATORS = frozenset({"that", "which", "who", "whose", "where", "how", "what", "whether"})
# spaCy's tokenizer takes quadratic time over a long run without spaces.
_UNBROKEN = re.compile(r"\S{100,}")
_NOT_PROSE = re.compile(r"[\s\x00-\x1f\u200b-\u200f\u2600-\u27bf\ud800-\uf8ff\ufe0f\ufeff\U0001f000-\U0001faff]")
# After a digit a mark may stand for inches, and after an "s" for a possessive.
_QUOTE_MARK = re.compile(r"[`“„«»‘]|(?<!\d)[\"”]|(?<!\w)'(?=[A-Z])|(?<![\ds])'(?!\w)")
_PLAIN_MARKS = str.maketrans("\u2010\u2011’", "--'")


@dataclass(frozen=True, slots=True)
class _Token:
    text: str
    shown: str  # what the model reads in its place
    start: int
    end: int
    literal: bool = False
    own: bool = True


@dataclass(frozen=True, slots=True)
class _Draft:
    tokens: list[_Token]
    is_item: bool
    has_items: bool


class Parser:
    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        self._forms = WordForms(nlp)

    def parse(self, rows: Sequence[RowInput]) -> Iterator[Statement]:
        """Yield each row's text, parsed. A row's parse does not depend on its neighbours."""
        for first in range(0, len(rows), _BATCH):
            batch = rows[first : first + _BATCH]
            drafts = [list(self._drafts(row)) for row in batch]
            bare = (self._doc(draft) for row in drafts for draft in row)
            docs = list(self._nlp.pipe(bare, batch_size=_BATCH, disable=COMPONENTS))
            analysed = zip(docs, self._forms.of(docs), strict=True)
            for row, sentences in zip(batch, drafts, strict=True):
                parsed = [_sentence(draft, *next(analysed)) for draft in sentences]
                mark_foreign(parsed)
                yield Statement(row.text, parsed, bool(row.lead_ins), row.has_items)

    def _drafts(self, row: RowInput) -> Iterator[_Draft]:
        outer: list[_Token] = []
        for lead_in in row.lead_ins:
            if pieces := self._pieces(lead_in[-_LEAD_IN_CHARACTERS:]):
                outer = _as_lead_in(_joined(outer, list(pieces.values())[-1][0]))
        pieces = self._pieces(row.text)
        for number, (tokens, is_item, inner, has_items) in enumerate(pieces.values()):
            lead = outer if number == 0 else _as_lead_in(pieces[inner][0]) if inner in pieces else []
            is_item = is_item or (number == 0 and bool(row.lead_ins))
            has_items = has_items or (row.has_items and number == len(pieces) - 1)
            for first in range(0, len(tokens), LONGEST_SENTENCE):
                part = tokens[first : first + LONGEST_SENTENCE]
                goes_on = first + LONGEST_SENTENCE < len(tokens)
                yield _Draft(part if first else _joined(lead, part), is_item or first > 0, has_items or goes_on)

    def _pieces(self, text: str) -> dict[Span | None, tuple[list[_Token], bool, Span | None, bool]]:
        clean = clean_text(text)
        tokens = self._tokens(clean.text)
        pieces: dict[Span | None, tuple[list[_Token], bool, Span | None, bool]] = {}
        place = 0
        for segment in segments(clean.text):
            inside = []
            while place < len(tokens) and tokens[place].start < segment.end:
                if tokens[place].start >= segment.start:
                    inside.append(tokens[place])
                place += 1
            if clean.text is not text:
                inside = [_in_original(token, clean) for token in inside]
            if inside:
                pieces[segment.start, segment.end] = (
                    _without_shouting(inside),
                    segment.is_item,
                    segment.lead_in,
                    segment.has_items,
                )
        return pieces

    def _tokens(self, text: str) -> list[_Token]:
        prose = _NOT_PROSE.sub(" ", text).translate(_PLAIN_MARKS)
        prose = _blanked(prose, link_targets(text))
        names = opaque_spans(prose)
        prose = _blanked(prose, names)
        prose = _blanked(prose, markup_spans(prose))
        parameters = [match.span() for match in PARAMETER.finditer(prose)]
        prose = _blanked(prose, parameters)
        runs = [match.span() for match in _UNBROKEN.finditer(prose)]
        prose = _blanked(prose, runs)
        quoted = bytearray(len(text))
        for start, end in quoted_spans(prose):
            quoted[start:end] = b"\1" * (end - start)
        # The marks around a quoted requirement would only mislead the model.
        prose = _QUOTE_MARK.sub(lambda mark: mark[0] if quoted[mark.start()] else " ", prose)
        tokens = [_Token(text[start:end], "Name", start, end, literal=True) for start, end in names + runs]
        tokens += [_Token(text[start:end], "Name", start, end, bool(quoted[start])) for start, end in parameters]
        for token in self._nlp.tokenizer(prose):
            shown, start, end = token.text, token.idx, token.idx + len(token)
            if not shown.isspace():
                tokens.append(_Token(text[start:end], shown, start, end, bool(quoted[start])))
        return sorted(tokens, key=lambda token: token.start)

    def _doc(self, draft: _Draft) -> "Doc":
        from spacy.tokens import Doc

        tokens = draft.tokens
        spaces = [token.end != following.start for token, following in pairwise(tokens)]
        starts: list[bool | int | None] = [True, *[False] * (len(tokens) - 1)]
        return Doc(self._nlp.vocab, [token.shown for token in tokens], [*spaces, False], sent_starts=starts)


def load_parser(model_folder: Path) -> Parser:
    import spacy  # takes most of a second

    try:
        nlp = spacy.load(model_folder, exclude=["ner", "senter"])
    except Exception as error:  # a damaged file fails in whichever library reads it
        raise ReviewerError(
            f"Cannot load the language model in {model_folder}: {error}. "
            "Delete that folder and run `reviewer models` to fetch it again."
        ) from error
    return Parser(nlp)


def _in_original(token: _Token, clean: CleanText) -> _Token:
    return _Token(token.text, token.shown, *clean.original(token.start, token.end), token.literal)


def _blanked(text: str, spans: list[Span]) -> str:
    pieces, place = [], 0
    for start, end in spans:
        pieces += [text[place:start], " " * (end - start)]
        place = end
    return "".join([*pieces, text[place:]])


def _without_shouting(tokens: list[_Token]) -> list[_Token]:
    """The model reads capitals as names, so it gets shouted sentences and "SHALL" in small letters."""
    words = [token.shown for token in tokens if len(token.shown) > 1 and token.shown.isalpha()]
    shouted = len(words) > 2 and sum(word.isupper() for word in words) > 0.8 * len(words)
    return [
        replace(token, shown=token.shown.lower())
        if token.shown.isupper() and (shouted or token.shown.lower() in _MODALS or token.shown in ("NOT", "AND", "OR"))
        else token
        for token in tokens
    ]


def _as_lead_in(tokens: list[_Token]) -> list[_Token]:
    lead = [replace(token, own=False) for token in tokens[-LONGEST_LEAD_IN:]]
    while lead and lead[-1].shown in (":", ".", ",", ";", "-", "–"):
        lead.pop()
    if lead and lead[-1].shown.lower() not in _RUNS_ON:
        lead.append(_Token(":", ":", lead[-1].end, lead[-1].end + 1, own=False))
    return lead


def _joined(lead: list[_Token], item: list[_Token]) -> list[_Token]:
    if not lead or _stands_alone(item):
        return item
    first = item[0]
    is_name = len(item) > 1 and item[1].shown.istitle() and lead[-1].shown == ":"
    if first.shown.istitle() and not first.literal and not is_name:
        first = replace(first, shown=first.shown.lower())
    return [*lead, first, *item[1:]]


def _stands_alone(item: list[_Token]) -> bool:
    """Whether the item has a subject and an obligation of its own."""
    for token in item[1:]:
        if token.shown in _MODALS:
            return True
        if token.shown in _SUBORDINATORS and not any(later.shown in ("shall", "must") for later in item):
            return False
    return False


def _sentence(draft: _Draft, doc: "Doc", forms: list[Form]) -> Sentence:
    words = [
        Word(index, token.text, token.shown.lower(), token.start, token.end, token.own, token.literal, *form)
        for index, (token, form) in enumerate(zip(draft.tokens, forms, strict=True))
    ]
    for word, step in zip(words, doc.to_array("HEAD").astype("int64").tolist(), strict=True):
        word.head = words[word.index + step]
        if step:
            word.head.children.append(word)
    sentence = Sentence(words, draft.is_item, draft.has_items)
    mark_clauses(sentence)
    return sentence
