"""Quick tests of what a piece of text is. They choose rows; judging the wording is the rules' job."""

import re

from reviewer.formats.reading import vocabulary

_OBLIGATION = re.compile(r"\b(?:shall|must)\b(?![\"”’'-])|(?<!that )(?<!which )(?<!who )\b(?:is|are) required to\b")
_QUOTED_KEYWORD = re.compile(
    r"[\"“‘'](?:… ?|\.\.\. ?)?(?:shall|must|should)(?: not)?(?: ?…| ?\.\.\.)?[,.]?[\"”’']", re.I
)
_ADVICE = re.compile(r"\b[Ss]hould\b|\b(?:SHOULD|MAY|REQUIRED|RECOMMENDED)\b")
_SUBJECT = re.compile(r"(?:^|[,.] )((?:[\w-]+ ){1,4})(?:shall|must|SHALL|MUST)\b")
_INTENT = re.compile(
    r"\b(?:will|may|can|cannot|needs? to|ha(?:s|ve) to|(?:is|are) (?:able )?to|allows?|enables?|agrees? to|requires?)\b"
)
_NEED = re.compile(r"\b(?:needs?|ha(?:s|ve)|ought) to \w")
_STORY = re.compile(r"\W*(?:in order to .{3,200}?)?\bas (?:an? |the )?.{2,80}?\b(?:I|we)\b[ '’]*\w", re.I | re.S)
_CHECK = re.compile(r"(?:Verify|Ensure|Make sure|(?:Provide the a|A)bility (?:to|for)) \w+ \w+")
_MODAL_FIRST = re.compile(r"\W*(?:shall|must|should|will|may)\b", re.I)
_MODAL = re.compile(
    r"\b(?:(shall|must|should|will)(?![\"”’'-])(?! have\W*$)|(?<!that )(?<!which )(?<!who )(?:is|are) required to)"
    r"\b(?=[\s,:(\[]+\w|\s*:)",
    re.I,
)
_MODALS = ("shall", "must", "should", "will", "required to")
_PLAIN_SHALL = re.compile(r" shall (?!have\W*$)\w")
_ABOUT_WORDS = re.compile(r"[\"“‘']|word|term|verb|use of|indicates|denotes|means|is used|statement")
_QUOTED_PATTERN = re.compile(r"[\"“][^\"“”]{0,80}\b(?:shall|must|should|will)\b[^\"“”]{0,20}(?:…|\.\.\.) ?[\"”]", re.I)
_SENTENCE_END = re.compile(r"(?<=[\w)\"”]{3})[.!?]\s+(?=[A-Z])")
_DEPENDENT = re.compile(r"\b(?:that|which|who|what|how|at|free)\s$|\b(?:assumed|apparent|expected|noted?) that\b")
_CONVENTION = re.compile(
    r"\b(?:key ?words?|(?:the|of) (?:words?|terms?|verbs?)|verbal forms?|use of)\W{1,4}"
    r"(?:shall|must)(?:,|\W{0,3} (?:and|or|is|in this|indicates|denotes|means)\b)"
    r"|\b(?:shall|must|should)\W{0,3} (?:indicates|denotes|means|is used|statements?)\b",
    re.I,
)
_PLACEHOLDER = re.compile(r"\[[^\[\]]*\]\.?|<[^<>]*>\.?|\{[^{}]*\}")
_NOTE = re.compile(
    r"\W{0,2}(?:notes?|examples?|assumptions?|remarks?|comments?|hint|n\.?b\.?) ?\d{0,2} ?(?::|\t|[-–—] )", re.I
)
_STANDARD_NOTE = re.compile(r"(?:NOTE|EXAMPLE)S?\b(?! (?i:shall|must|should|will)\b)")
_DOUBTFUL_LABEL = re.compile(r"\W{0,2}(?:assumption|comments|hint)", re.I)
_CONTENTS_LINE = re.compile(r"(?:\.{4}|(?:\. ){4}|…{2}|_{4})[. …_]{0,5}\s{0,3}(?:\w-)?[\divx]{1,4}$")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.|TABLE|FIGURE) [A-Z]?[\d.-]*\d(?: ?[:.–—-] ?| (?=[A-Z]))")


def obliges(text: str) -> bool:
    lower = text.lower()
    return ("shall" in lower or "must" in lower or "required to" in lower) and bool(_OBLIGATION.search(lower))


def modal_of(text: str) -> str:
    """The strongest of "shall", "must", "should" and "will" that the text uses as a verb, rather than speaks of."""
    lower = text.lower()
    if word_count(text) < 3 or not any(map(lower.__contains__, _MODALS)) or explains_keywords(text):
        return ""
    if " shall " in text and "…" not in text and "..." not in text and _PLAIN_SHALL.search(text):  # for speed
        return "shall"
    used = {(found[1] or "must").lower() for found in _MODAL.finditer(_QUOTED_PATTERN.sub("", text))}
    return next((modal for modal in ("shall", "must", "should", "will") if modal in used), "")


def opens_with_need(text: str) -> bool:
    """Obliges without a modal, as in "The valve needs to close"."""
    return bool(_NEED.search(text)) and opens_with_obligation(text, _NEED)


def opens_with_obligation(text: str, verb: re.Pattern[str] = _MODAL) -> bool:
    """As a requirement does. In an explanation the modal comes in a later sentence or a dependent clause."""
    sentence = _SENTENCE_END.split(text[:3000], maxsplit=1)[0]
    return any(not _DEPENDENT.search(sentence, 0, found.start()) for found in verb.finditer(sentence))


def subject_of(text: str) -> str:
    """The words before "shall", where they are few."""
    found = _SUBJECT.search(text[:300])
    return found[1].lower() if found else ""


def intends(text: str) -> bool:
    """Says what will or can happen, as specifications without "shall" do."""
    return word_count(text) >= 4 and bool(_INTENT.search(text))


def is_story(text: str) -> bool:
    return bool(_STORY.match(text))


def is_statement(text: str) -> bool:
    """Reads as a requirement on its own."""
    return obliges(text) or bool(_ADVICE.search(text)) or is_story(text) or bool(_CHECK.match(text))


def lacks_subject(text: str) -> bool:
    return bool(_MODAL_FIRST.match(text))


def opens_list(text: str) -> bool:
    return text.endswith((":", ":-", "—", "…")) or text.lower().endswith(("the following.", "as follows."))


def is_title(text: str) -> bool:
    return (
        len(text) <= 120
        and not text.endswith((".", ";", ",", "?", "!", " and", " or", " will", " to", " the", " of"))
        and "\n" not in text
        and word_count(text) <= 14
        and not text[:1].islower()
        and not is_statement(text)
        and " will " not in text
    )


def has_words(word_list: str, text: str) -> bool:
    return bool(vocabulary.pattern(word_list).search(text[:3000]))


def explains_keywords(text: str) -> bool:
    if not _ABOUT_WORDS.search(text.lower()) or not (_CONVENTION.search(text[:3000]) or _QUOTED_KEYWORD.search(text)):
        return False
    return not _MODAL.search(_QUOTED_KEYWORD.sub("", _CONVENTION.sub("", text)))


def is_template(text: str) -> bool:
    """Only a blank to fill in, such as "[Normative statement]"."""
    return " " in text and bool(_PLACEHOLDER.fullmatch(text))


def is_note(text: str) -> bool:
    return bool(_NOTE.match(text) or _STANDARD_NOTE.match(text))


def has_doubtful_label(text: str) -> bool:
    """The label of a note that may as well name a feature, as in "Comments: The user shall ..."."""
    return bool(_DOUBTFUL_LABEL.match(text))


def is_contents_line(text: str) -> bool:
    return bool(_CONTENTS_LINE.search(text[-40:]))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text)) and len(text) < 200 and not modal_of(text)


def word_count(text: str) -> int:
    return text.count(" ") + text.count("\n") + 1 if text else 0
