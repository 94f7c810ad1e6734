import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from reviewer.detectors.rules.document.places import place_of
from reviewer.detectors.rules.document.terms import terms_of
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.dictionary import american
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, DocumentRow, Facts
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

_IDENTIFIER = re.compile(r"[a-z][A-Z]|_")  # resultTime names a field, and "result time" what it holds
_PLURAL = re.compile(r"(?<=..[^su])s$")


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    return Facts(terms=terms_of(statement, vocabulary))


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    first: dict[str, DocumentRow] = {}
    uses: Counter[str] = Counter()
    for row in document.rows:
        for term in row.result.facts.terms:
            first.setdefault(term, row)
            uses[term] += 1
    synonyms = _synonyms(vocabulary)
    things: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for term in first:
        if not _IDENTIFIER.search(term):
            name = name_of(term)
            things[_thing(name, synonyms)][name].append(term)
    defined = {name_of(term) for term in vocabulary.profile.glossary}
    reported: set[frozenset[str]] = set()
    for names in (names for names in things.values() if len(names) > 1):
        usual, *others = sorted(names, key=lambda name: (name not in defined, -sum(map(uses.__getitem__, names[name]))))
        for name in others:
            term, partner = names[name][0], first[names[usual][0]]
            difference = frozenset(name.split()) ^ frozenset(usual.split())
            # A row that uses both names means two things by them, and so does a glossary that defines both.
            is_contrast = names[usual][0] in first[term].result.facts.terms and _thing(name, {}) != _thing(usual, {})
            if name not in defined and not is_contrast and difference not in reported:
                reported.add(difference)
                yield _hit(first[term], term, partner, names[usual][0])


def name_of(term: str) -> str:
    """Capitals, hyphens and plurals make no other name."""
    return _PLURAL.sub("", " ".join(term.lower().replace("-", " ").split()))


def _thing(name: str, synonyms: Mapping[str, str]) -> str:
    """Equal for names that differ in spacing, in British and American spelling, or in a synonym."""
    words = [american(word) for word in name.split()]
    if " ".join(words) in synonyms and not any(word in synonyms for word in words):
        return synonyms[" ".join(words)]
    if len(words) > 1:  # on their own, "client" and "customer" are as often two things as one
        words = [synonyms.get(word, word) for word in words]
    joined = "".join(words)
    return synonyms.get(f"={joined}", joined)


def _synonyms(vocabulary: Vocabulary) -> dict[str, str]:
    """Each name's group. A group with a name of several words, or a team's own, also holds for names on their own."""
    synonyms: dict[str, str] = {}
    for entry in sorted(vocabulary["synonym"].entries):
        names = [name.strip() for name in entry.split("/")]
        group = names[0].replace(" ", "")
        synonyms |= dict.fromkeys(names, group)
        if any(" " in name for name in names) or vocabulary.is_added("synonym", entry):
            synonyms |= {"=" + name.replace(" ", ""): group for name in names}
    return synonyms


def _hit(row: DocumentRow, term: str, partner: DocumentRow, usual: str) -> Hit:
    start, end = place_of(term, row.text)
    is_same_number = term.endswith("s") == usual.endswith("s") and term[0].isupper() == usual[0].isupper()
    is_spelling = _thing(name_of(term), {}) == _thing(name_of(usual), {})  # a synonym may be another thing
    return Hit(
        start,
        end,
        f"This says “{term}” where {partner.id} says “{usual}”.",
        f"Are “{term}” and “{usual}” the same thing?",
        fixes=(Fix(f"Change to “{usual}”", start, end, usual),) if is_same_number and is_spelling else (),
        row=row.key,
        partner=None if partner is row else partner.key,
    )


RULE = Rule(
    RuleInfo(
        id="inconsistent-term",
        title="One thing under two names",
        tier=3,
        explanation="A reader takes two names to mean two things. Names that differ only in a synonym, in spacing, or "
        "in British and American spelling are asked about once, where the rarer one first appears.",
        advice="Choose one name and put it in the glossary. If they are two things, define both.",
        provenance=f"{INCOSE}, R4 and R36",
    ),
    facts=facts,
    check_document=check_document,
    flags=(
        "The panel shall show the smoke alarm. ¶ The warden shall silence the [[smoke alert]].",
        "The clerk shall search the database. ¶ The server shall copy the [[data base]].",
    ),
    passes=(
        "The panel shall show the smoke alarm. ¶ The warden shall silence all smoke alarms.",
        "The panel shall show the smoke alarm. ¶ The warden shall silence the flood alarm.",
    ),
)
