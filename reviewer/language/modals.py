"""Finds the modal verbs of a sentence, and the verb and subject that go with each."""

from reviewer.language.syntax import NOTHING, Sentence, Word

BINDING = frozenset({"shall", "must"})
MODALS = BINDING | {"should", "will", "may", "might", "can", "could", "would", "ought"}
RELATIVE_PRONOUNS = frozenset({"that", "which", "who", "whom", "whose", "what", "whether", "how"})
_SUBORDINATE = frozenset({"relcl", "acl", "advcl", "ccomp", "pcomp", "csubj"})
_FILLERS = frozenset({"not", "n't", "never", "also", "only", "then", "either", "both", "always", "/", "-"})


def is_modal(word: Word) -> bool:
    """The month of May, the CAN bus and free will are not."""
    if word.literal or word.lower not in MODALS:
        return False
    if word.lower in BINDING or word.lower == "should":
        return word.at(-1).lower not in ("a", "an")
    if word.text.istitle() and word.index > 0 and word.at(-1).lower != ":":
        return False
    if word.text == "CAN" and word.at(1).tag != "VB":
        return False
    return word.tag == "MD" and not word.at(1).is_number and word.at(-1).lower not in ("a", "an", "the")


def main_modals(sentence: Sentence) -> list[Word]:
    """The modals of the main clauses, as against those in conditions, rationales and relative clauses."""
    modals = [word for word in sentence.words if is_modal(word) and not word.in_condition and not word.in_rationale]
    found: list[Word] = []
    for modal in modals:
        if modal.lower in BINDING:
            if not (found and _is_embedded(modal)):
                found.append(modal)
        elif not _is_subordinate(modal, bool(found) or len(modals) > 1):
            found.append(modal)
    return found


def verb_of(modal: Word) -> Word:
    """The word in the verb's place. Goes by position, because the tagger takes verbs such as "display" for nouns."""
    word = modal.at(1)
    while word is not NOTHING:
        if word.lower in (",", "("):
            closing = "," if word.lower == "," else ")"
            word = next((later for later in word.after(30) if later.lower == closing), word).at(1)
        elif word.lower in _FILLERS or word.lower in MODALS or (word.pos == "ADV" and word.at(1).pos != "DET"):
            word = word.at(1)
        else:
            break
    return word


def participle_after(verb: Word) -> Word | None:
    """ "Stored" in "be safely stored"."""
    participle = NOTHING if verb.at(1).lower == "as" else verb_of(verb)
    return participle if verb.lower == "be" and participle.tag in ("VBN", "VBD") else None


def subject_of(modal: Word) -> Word | None:
    verb = modal.head if modal.dep in ("aux", "auxpass") else modal
    for candidate in (verb, *verb.ancestors()):
        if subjects := [word for word in candidate.dependents("nsubj", "nsubjpass") if word.index < modal.index]:
            return subjects[-1]
        if candidate.dep != "conj":
            break
    return None


def _follows_relative(modal: Word) -> bool:
    return modal.at(-1).lower in RELATIVE_PRONOUNS


def _is_embedded(modal: Word) -> bool:
    """ "... shall specify which method the client must use"."""
    is_dependent = modal.head.dep in ("relcl", "ccomp") and modal.head.index > modal.head.head.index
    return _follows_relative(modal) or (
        is_dependent and not any(word.lower in ("and", ";") for word in modal.before(6))
    )


def _is_subordinate(modal: Word, has_rival: bool) -> bool:
    if _follows_relative(modal) and modal.index > 1:
        return True
    verb = modal.head
    while verb.dep == "conj":
        verb = verb.head
    if verb.dep == "ccomp" and verb.index < verb.head.index:  # how the parser joins two sentences at a semicolon
        return False
    introduced = any(word.lower in RELATIVE_PRONOUNS for word in modal.before(12))
    root = modal.sentence.root
    follows_main_verb = root.is_verb and root.index < modal.index
    return verb.dep in _SUBORDINATE and (has_rival or introduced or follows_main_verb)
