import json

import pytest

from reviewer.cli.main import run
from reviewer.detectors.likelihood.tagger import shipped_tags
from reviewer.evaluation.clause_study import study_clauses
from reviewer.evaluation.labelled import LabelledFile, read_labelled
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold
from reviewer.evaluation.scores import score
from reviewer.language.parser import load_parser
from reviewer.model.errors import ReviewerError

LABELS = """text,label,phrase
The gate shall be user-friendly.,1,user-friendly
The gate shall open if possible.,1,if possible
The lamp shall be red if possible.,0,
The gate shall weigh 40 kg.,0,
The gate shall be zany.,1,zany
The gate shall be blue.,,
"""


@pytest.fixture(scope="module")
def parser(english_model):
    return load_parser(english_model)


@pytest.fixture
def labels(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text(LABELS, "utf-8")
    return path


def test_the_command_scores_each_rule(labels, capsys):
    assert run(["evaluate", str(labels), "--format", "json"], None) == 0
    printed = capsys.readouterr()
    (file,) = json.loads(printed.out)["files"]
    assert (file["rows"], file["unit"], file["method"]) == (5, "row", "as shipped")
    loophole = file["rules"]["loophole"]
    assert (loophole["precision"]["value"], loophole["precision"]["sample"]) == (0.5, 2)
    assert loophole["recall"]["value"] == pytest.approx(1 / 3, abs=0.001)
    assert "no label: 1" in printed.err


def test_the_text_gives_interval_and_sample_size(labels, capsys):
    assert run(["evaluate", str(labels)], None) == 0
    assert "0.50 (0.09-0.91, n = 2)" in capsys.readouterr().out


def test_a_file_from_a_european_excel_reads_the_same(labels, tmp_path):
    saved = tmp_path / "saved.csv"
    saved.write_bytes(LABELS.replace(",", ";").replace("text;", "Text ;").replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_labelled(saved).rows == read_labelled(labels).rows


def test_labels_may_be_the_words_that_the_classifier_takes(labels):
    labels.write_text("text,label\nThe gate shall be fast.,Ambiguous\nThe gate shall be red.,clear\n", "utf-8")
    assert [row.label for row in read_labelled(labels).rows] == [True, False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text\n1,The gate shall open.\n", '"text" and "label"'),
        ("text,label\n", "no labelled rows"),
        ("SQLite format 3\0", "it is a project"),
        ("text,label\nThe gate shall open.,maybe\n", "line 2"),
        ("text,label\n ,1\n", "line 2 has a label but no text"),
        ("text,label,start,end\nThe gate shall open.,1,4,99\n", "within its text"),
        ("text,label,phrase\nThe gate shall open.,1,shut\n", "not in its text"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(labels, content, cause):
    labels.write_text(content, "utf-8")
    with pytest.raises(ReviewerError, match=cause):
        read_labelled(labels)


def test_rows_that_the_tagger_was_fitted_to_are_tagged_out_of_fold(corpus, parser):
    file = read_labelled(corpus / "labelled" / "qure.csv")
    text = file.rows[0].text
    assert OutOfFold().tags_of(text).spans == shipped_tags(text).spans
    assert OutOfFold().tags_of(text).scores != shipped_tags(text).scores
    assert "3 rows that the tagger was fitted to" in score(LabelledFile("few.csv", file.rows[:3]), parser).method


def test_the_clause_parser_beats_cutting_at_commas(corpus, parser):
    conditions = study_clauses(corpus / "labelled" / "syntax.conllu", parser)["conditions"]
    assert conditions.parser.precision.value > max(0.85, conditions.baseline.precision.value)
    assert conditions.parser.recall.value > max(0.88, conditions.baseline.recall.value)
