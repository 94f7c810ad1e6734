"""Finds the conditions and the rationale of a sentence in its dependency tree."""

from reviewer.language.syntax import Sentence


def mark_clauses(sentence: Sentence) -> None:
    for word in sentence.words:
        if word.dep == "advcl" and any(child.lower in ("if", "when", "unless", "while") for child in word.children):
            for member in word.subtree():
                member.in_condition = True
