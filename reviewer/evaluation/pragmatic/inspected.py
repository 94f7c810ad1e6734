"""Scores the built-in engine beside the rules, on inspected specifications that neither was fitted to.

python -m reviewer.evaluation.pragmatic.inspected CORPUS
"""

import argparse
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.likelihood.features import LONGEST_POINTER
from reviewer.detectors.pragmatic.assembly import cascade_for
from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.doubt import TERM_WEIGHTS, DoubtModel, shipped
from reviewer.detectors.pragmatic.job import Job, JobRow, contents_of
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.reporting import Reporter
from reviewer.detectors.pragmatic.results import Question, Span
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.evaluation.likelihood.data import FOLDS, Defect, InspectedFile, InspectedRow, inspected_files
from reviewer.evaluation.likelihood.fitting import out_of_fold
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold
from reviewer.evaluation.likelihood.refit import labelled_cases
from reviewer.evaluation.pragmatic.fitting import fit_terms, write_weights
from reviewer.extraction import read_file
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.checks import Detections, DocumentResult, RowResult
from reviewer.model.finding import Finding, Origin, Part
from reviewer.review.checking import check_fully, context_of
from reviewer.review.importing import unsaved_review

_AIM = "underspecified"
_OTHER_DEFECT = 0.3  # how far a defect of another kind counts in the fit
_SHORTEST_PART = 26  # letters; a shorter row may stand in an inspected one by chance


class InspectedDocument:
    def __init__(self, corpus: Path, inspected: InspectedFile, weighed: Mapping[str, Sequence[Finding]] | None) -> None:
        """`weighed` has the rules' findings out of fold, by text. With it, only rows that read word for word count."""
        path = next(path for path in corpus.glob("*/*") if path.name == inspected.file)
        self._review = unsaved_review(read_file(path), path)
        contents = contents_of(context_of(self._review))
        self._cascade = cascade_for(Job(contents, (), self._review.state.profile, PragmaticSettings()))
        assert isinstance(self._cascade.engine, BuiltInEngine)
        self._engine = self._cascade.engine
        read = [(entry, _letters(entry.row.text)) for entry in contents.entries]
        self._rows = [(row, places_of(row, read)) for row in inspected.rows]
        if weighed is None:
            check_fully(self._review)
        else:
            self._engine.tags_of = OutOfFold().tags_of
            self._rows = [(row, at) for row, at in self._rows if [entry.row.text for entry, _ in at] == [row.text]]
            found = {at[0][0].key: RowResult(tuple(weighed[row.text])) for row, at in self._rows}
            self._review.findings.take(Origin.RULE, Detections(found, DocumentResult(shifts={})))  # shifted already
        entries = {entry.key: entry for _, places in self._rows for entry, _ in places}
        self._subjects = dict(zip(entries, self._cascade.subjects(list(entries.values())), strict=True))
        self._terms = {key: self._engine.candidates(subject) for key, subject in self._subjects.items()}

    def examples(self) -> Iterator[tuple[Vectors, float]]:
        """Each term's features, and how far it counts as a defect."""
        for row, places in self._rows:
            for entry, shift in places:
                for asked, features in self._terms[entry.key]:
                    span = _span(entry.row.text, asked, shift)
                    kinds = {one.kind for one in row.defects if _meets(span, [_span(row.text, one)])}
                    yield features, 1 if _AIM in kinds else _OTHER_DEFECT * bool(kinds)

    def verdicts(self, model: DoubtModel) -> Iterator[tuple[str, bool]]:
        """On what the analyst would see, as (measure, whether it holds)."""
        self._engine.term_model = model
        outcomes = {key: self._cascade.examine(subject) for key, subject in self._subjects.items()}
        self._review.findings.take(Origin.PRAGMATIC, Detections(Reporter(self._review.state).results(outcomes)))
        for row, places in self._rows:
            yield "Rows found", bool(places)
            if places:
                yield from self._verdicts_on(row, places)

    def _verdicts_on(self, row: InspectedRow, places: Sequence[tuple[JobRow, int]]) -> Iterator[tuple[str, bool]]:
        whole, defects = [(0, len(_letters(row.text)))], [_span(row.text, one) for one in row.defects]
        spans: dict[tuple[Origin, bool], list[Span]] = defaultdict(list)  # by origin, and whether they are shown
        terms = []
        for entry, shift in places:
            terms += [_span(entry.row.text, asked, shift) for asked, _ in self._terms[entry.key]]
            for judged in self._review.findings.of(entry.key, less_likely=True):
                found, span = judged.finding, _span(entry.row.text, judged.finding, shift)
                if found.part is Part.TEXT and len(found.text.split()) <= LONGEST_POINTER and _meets(span, whole):
                    spans[found.origin, judged.shown].append(span)
        rules, questions = spans[Origin.RULE, True], spans[Origin.PRAGMATIC, True]
        for span in questions:
            yield "Shown questions on a defect", _meets(span, defects)
            yield "Shown questions that repeat a rule", _meets(span, rules)
        if free := [span for span in terms if _meets(span, whole) and not _meets(span, rules)]:
            longest = max(free, key=lambda span: span[1] - span[0])
            yield "Baseline: each row's longest unflagged term on a defect", _meets(longest, defects)
        for span in (_span(row.text, one) for one in row.defects if one.kind == _AIM):
            yield "Underspecified, shown by the rules", _meets(span, rules)
            yield "Underspecified, shown by the rules or the check", _meets(span, rules + questions)
            yield "Underspecified, found at all", any(_meets(span, some) for some in spans.values())


def places_of(row: InspectedRow, read: Sequence[tuple[JobRow, str]]) -> list[tuple[JobRow, int]]:
    """The row that holds it today, or the rows that it has become; each with the letter of it at which they start."""
    wanted = _letters(row.text)
    if same := [one for one in read if one[1] == wanted] or [one for one in read if wanted in one[1]]:
        entry, letters = next((one for one in same if one[0].id == row.id), same[0])
        return [(entry, -letters.index(wanted))]
    inside = {letters: entry for entry, letters in read if len(letters) >= _SHORTEST_PART and letters in wanted}
    return [(entry, wanted.index(letters)) for letters, entry in inside.items()]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _span(text: str, words: Question | Finding | Defect, shift: int = 0) -> Span:
    """Counted in letters and digits, so that another reading of spaces, bullets or hyphens moves nothing."""
    start, end = (len(_letters(text[:side])) + shift for side in (words.start, words.end))
    return (start, end) if start < end else (start - 1, end + 1)


def _meets(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _fitted(documents: Sequence[InspectedDocument]) -> DoubtModel:
    return fit_terms([example for document in documents for example in document.examples()])


def _print(title: str, trials: Iterator[tuple[InspectedDocument, DoubtModel]]) -> None:
    verdicts = defaultdict(list)
    for measure, holds in (verdict for document, model in trials for verdict in document.verdicts(model)):
        verdicts[measure].append(holds)
    print(title, *(f"  {measure}: {Share.of(verdicts[measure])}" for measure in sorted(verdicts)), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--refit", metavar="FILE.json", type=Path, help="write the term weights")
    parser.add_argument("--set-aside", action="store_true", help="score the shipped weights on unseen documents")
    arguments = parser.parse_args()
    fitted, aside = inspected_files(arguments.corpus)
    if arguments.set_aside:
        unseen = (InspectedDocument(arguments.corpus, each, None) for each in aside)
        _print("Set aside", ((each, shipped(TERM_WEIGHTS)) for each in unseen))
        return
    weighed: dict[str, dict[str, list[Finding]]] = defaultdict(dict)
    for case, findings in out_of_fold(labelled_cases(arguments.corpus, load_parser(ensure_model(ENGLISH)))):
        weighed[case.document][case.sample.text] = findings
    documents = [InspectedDocument(arguments.corpus, each, weighed[each.file]) for each in fitted]
    if arguments.refit:
        write_weights(_fitted(documents), "the model-labelled inspected specifications", arguments.refit)
    models = [_fitted([each for n, each in enumerate(documents) if n % FOLDS != fold]) for fold in range(FOLDS)]
    _print("Out of fold", ((each, models[n % FOLDS]) for n, each in enumerate(documents)))


if __name__ == "__main__":
    main()
