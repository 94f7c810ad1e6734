import functools
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.clauses import RATIONALE_LABELS
from reviewer.language.cleaning import clean_text
from reviewer.language.phrases import Match, PhraseList, word_set
from reviewer.language.segments import PARAMETER
from reviewer.language.syntax import NOTHING, Statement, Word, spell
from reviewer.language.units import known_unit
from reviewer.model.checks import DocumentInput, Exemption
from reviewer.model.finding import normal_phrase
from reviewer.model.rule_info import RuleInfo

_MARKS = re.compile(
    r"\?{2,}|\$\$+(?!\w)|[£$€]\?|(?<![\w./-])(?:[Xx]{3,}|XX|_{3,})(?![\w/-])"
    r"|\[(?:empty field|insert|enter|add|specify|fill in|value|number|name|date)\b[^\[\]\n]{0,60}\]"
    r"|\[(?:\?|…|\.\.\.)\]",
    re.I,
)
_DEFINING = re.compile(
    r"\b(?:means?|denotes?|stands? for|indicates?|represents?|refers? to|defined|tagged|marked|is the)\b|=", re.I
)
_NAMES = re.compile(rf"{PARAMETER.pattern}|\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b")
_OBLIGES = re.compile(r"\b(?:shall|must|should)\b", re.I)
_UNSETTLED = re.compile(r"\?\?|\bto be (?:agreed|confirmed|decided|determined)\b")
_MENTIONS = re.compile(r"\b(?:display|show|print|read|mark|label+|status|text|word|string)(?:s|ed)?(?: as)? \W$", re.I)
_LETTERS = re.compile(r"[A-Za-z]+")
_LEADS_TO_A_VALUE = word_set("( [ : , = - – is are be still remains of within than")
_ENABLES = word_set("allow permit enable let cause require support")
_SETTLED_BY_PEOPLE = word_set("agreed decided determined")  # a user may define or confirm a thing as the product runs
_ONLY_BY_PEOPLE = word_set("clarified discussed finalised finalized")
_SETTLING = _ONLY_BY_PEOPLE | _SETTLED_BY_PEOPLE | word_set("addressed defined detailed established specified")
_LATER = re.compile(
    r"(?<!no )(?<!not )\blater\b|\bin (?:the |a )?future\b|\bin due course\b"
    r"|\b(?:during|in|at|part of) (?:\w+ ){0,3}(?:design|implementation|project|negotiations?|kick-?off|workshops?)\b",
    re.I,
)
_BRACKETS = re.compile(r"\([^()\n]{4,300}\)|\[[^\[\]\n]{4,300}\]")
_TO_A_COLLEAGUE = re.compile(
    r"[a-z]\?(?!\w)|\bI (?:think|believe|guess|assume|am|don't)\b|\b(?i:not sure|check with|note to|editor's note"
    r"|please (?:check|confirm|review|verify|update)|(?:to|needs?) (?:check|confirm|discuss|clarif)\w*\W*$)|^\W@\w"
)
_OPENING = re.compile(r"\S+(?: \S+){0,7}")
_NEARBY = 80  # characters


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    words = [word for sentence in statement.sentences for word in sentence.own_words]
    ends = [word.end for word in words]
    reached = 0
    for found in sorted(_placeholders(statement, vocabulary), key=lambda found: (found.start, -found.end)):
        if found.start >= reached:
            reached = found.end
            word = words[min(bisect_right(ends, found.start), len(words) - 1)]
            kind = "mentioned" if _is_mentioned(found, statement.text) else found.kind or "mark"
            yield replace(found, light=_is_in_labelled_rationale(word) or kind == "mentioned", kind=kind)


def _placeholders(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    clean = clean_text(statement.text)
    abbreviations = _abbreviations(vocabulary["placeholder"])
    # These count within quotes, code and links too: a message or an address can be unsettled as well.
    for found in _abbreviations_in(clean.text, vocabulary):
        yield Hit(*clean.original(*found.span()), f"“{found[0]}” stands for something that is not decided yet.")
    for match in vocabulary["placeholder"].find(statement.words):
        if match.entry not in abbreviations and _is_unsettled(match):
            yield hit(match.words, f"“{match.text}” stands for something that is not decided yet.")
    for word in statement.words:
        if PARAMETER.fullmatch(word.text):
            if not _in_glossary(word.text, vocabulary) and not _is_in_a_name(word, statement.text):
                yield hit(word, f"“{word.text}” has no value, and the document does not define it.", kind="parameter")
        elif word.lower in _SETTLING and _is_put_off(word):
            words = [word.at(-1), word]
            yield hit(words, f"“{spell(words)}” leaves the decision for later.", kind="put off")
    for mark in _MARKS.finditer(clean.text):
        start, end = clean.original(*mark.span())
        if statement.word_at(start):
            yield Hit(start, end, f"“{mark[0]}” stands for something that is not written yet.")
    for note in _BRACKETS.finditer(statement.text):
        if _TO_A_COLLEAGUE.search(note[0]) and statement.word_at(note.start()):
            end = note.start() + len(_OPENING.findall(note[0])[0])
            advice = "Settle the point, write the outcome into the requirement, and delete the note."
            yield Hit(note.start(), end, "A note between authors is still in the text.", advice=advice, kind="note")


def _is_in_a_name(parameter: Word, text: str) -> bool:
    """The part of a file name or path that varies, as in "log_<date>.csv"."""
    before, after = text[max(0, parameter.start - 1) : parameter.start], text[parameter.end : parameter.end + 2]
    return before in ("_", "/", "\\") or bool(re.match(r"[_\\]|\.[a-z]", after))


def _is_put_off(participle: Word) -> bool:
    """ "Will be agreed during design" and "has to be clarified", but not "shall be determined by the sensor"."""
    if participle.at(-1).lower != "be" or participle.in_condition:
        return False
    is_task = participle.at(-2).lower == "to" and participle.at(-3).lemma in ("need", "have", "remain", "still")
    return is_task or participle.lower in _ONLY_BY_PEOPLE or bool(_LATER.search(spell(participle.after(10))))


@functools.lru_cache(maxsize=8)
def _abbreviations(entries: PhraseList) -> frozenset[str]:
    return frozenset(entry for entry in entries.entries if re.fullmatch("[a-z]{3,5}", entry))


@functools.lru_cache(maxsize=8)
def _spellings(abbreviations: frozenset[str]) -> re.Pattern[str]:
    """TBD, tbd, Tbd, T.B.D. and T/B/D, also numbered as in TBD-1, and glued as in 5TBD or withinTBD."""
    names = sorted(abbreviations, reverse=True)
    spaced = [re.escape(gap.join(name)) for name in names for gap in ("/", "-", " ")]
    dotted = [r"\.\s?".join(name) + r"\.?" for name in names]
    capitals = "|".join(name.upper() for name in names) or "(?!)"
    others = "|".join([*(form for name in names if name != "todo" for form in (name, name.title())), "(?!)"])
    apart = "|".join([*dotted, *spaced, "(?!)"])
    return re.compile(
        rf"(?:(?<![A-Z])(?P<capitals>{capitals})|(?<![A-Za-z])(?:{others}|(?i:{apart})(?![A-Za-z])))"
        r"(?:s(?![A-Za-z])|[-–_#]?\d+(?:[-.]\d+)*)?"
    )


def _abbreviations_in(text: str, vocabulary: Vocabulary) -> Iterator[re.Match[str]]:
    for found in _spellings(_abbreviations(vocabulary["placeholder"])).finditer(text):
        glued = _LETTERS.match(text, found.end()) if found[0][-1].isalpha() else None
        # No word starts with "tbd", but "TBSize" and "tbsp" hold no placeholder.
        if not glued or found[0].lower() == "tbd" or (found["capitals"] and _is_unit(glued[0], vocabulary)):
            yield found


def _is_unit(letters: str, vocabulary: Vocabulary) -> bool:
    return not letters.isupper() and (letters.lower() in vocabulary["units"] or known_unit(letters) is not None)


def _is_in_labelled_rationale(word: Word) -> bool:
    """A purpose clause is part of the requirement, so a gap in it is not light. One after "Rationale:" is."""
    return word.in_rationale and any(
        earlier.lower in RATIONALE_LABELS and earlier.at(1).lower == ":" for earlier in word.before(word.index)
    )


def _is_mentioned(found: Hit, text: str) -> bool:
    """As in: the field shall show "TBD" until a date is set."""
    is_closed = text[found.end : found.end + 1] in ('"', "”", "'", "’", "`")
    return is_closed and bool(_MENTIONS.search(text, max(0, found.start - 20), found.start))


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption]:
    used = {
        (finding.phrase, _bare(finding.text))
        for row in document.rows
        for finding in row.result.findings
        if finding.rule == "placeholder" and PARAMETER.fullmatch(finding.text)
    }
    if used:
        # A row that states a requirement uses its parameters, and does not define them.
        rows = (row.text for row in document.rows if row.lead_in is None and not _OBLIGES.search(row.text))
        defined = {name for text in (*document.context, *rows) for name in _defined_names(text, vocabulary)}
        yield from (Exemption("placeholder", phrase) for phrase, name in sorted(used) if name in defined)


def _is_unsettled(match: Match) -> bool:
    """ "Allows limits to be defined by the user" describes a feature."""
    if not match.entry.startswith("to be"):
        return True
    previous, following = match.first.at(-1), match.last.at(1)
    if previous.lower in _LEADS_TO_A_VALUE or previous is NOTHING:
        return True
    if _LATER.search(spell(match.last.after(10))):
        return True
    if any(word.lemma in _ENABLES for word in match.first.before(match.first.index)):
        return False
    ends_its_noun = match.first.head.head is previous and following.lower in (".", ",", ";", "")
    return following.lower in (")", "]") or (
        previous.is_noun and (ends_its_noun or match.last.lower in _SETTLED_BY_PEOPLE)
    )


def _in_glossary(parameter: str, vocabulary: Vocabulary) -> bool:
    return any(_bare(term) == _bare(parameter) for term in vocabulary.glossary.entries)


def _bare(name: str) -> str:
    """Without its brackets, and without the default value that may follow a comma."""
    return normal_phrase(re.sub(r"[<>{}_-]", " ", name.partition(",")[0]))


def _defined_names(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The names that head an entry, or that a sentence without an obligation explains. "<DELAY>: TBD" defines none."""
    for name in _NAMES.finditer(text):
        before = text[max(0, name.start() - _NEARBY) : name.start()]
        after = text[name.end() : name.end() + _NEARBY]
        entry = normal_phrase(name[0] + after.partition("\n")[0])
        is_open = any(_abbreviations_in(entry, vocabulary)) or _UNSETTLED.search(entry)
        heads_entry = not before.strip(' "“') and bool(re.search(r"\w", after))
        if not is_open and not _OBLIGES.search(before + after) and (heads_entry or _DEFINING.search(before + after)):
            yield _bare(name.group())


RULE = Rule(
    RuleInfo(
        id="placeholder",
        title="Placeholder",
        tier=1,
        explanation="A mark such as “TBD”, a value left for later or a note between authors stands for a decision that "
        "nobody has taken. It counts even in a quotation or another language. A named parameter is no placeholder "
        "when the document or the glossary defines it.",
        advice="Supply the value, or record who will decide it and by when.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.6",
    ),
    check=check,
    check_document=check_document,
    in_rationale_field=True,
    any_language=True,
    flags=(
        "The mast shall withstand a wind of [[TBC]] km/h.",
        "The delay shall be [[TBD-1]] ms.",
        "The fan shall start, so that the coil stays below [[TBR]] °C.",
        "The buffer shall hold [[<QUEUE_DEPTH>]] frames.",
        "The horn shall sound for [[??]] s.",
        "The colour is [[to be decided]].",
        "The cable length will [[be agreed]] during detailed design.",
        "The lid shall lock [[(check with the safety team)]].",
    ),
    passes=(
        "<QUEUE_DEPTH> means the number of frames set at build time. ¶ The buffer shall hold <QUEUE_DEPTH> frames.",
        "The editor shall allow limits to be defined by the owner.",
        "The banner shall read “Welcome <name>”.",
        "The gap shall be < 3 mm and > 1 mm.",
        "The gain shall follow [equation], as drawn in [picture].",
        "The camera shall save each clip as clip_<time>.mp4.",
        "The speed shall be determined by the wheel sensor.",
    ),
)
