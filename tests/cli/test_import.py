import json

import pytest

from reviewer.cli.main import run
from reviewer.model.decision import State
from reviewer.review import editing, triage
from reviewer.review.opening import open_project
from tests.extraction.builders import delimited
from tests.review.projects import PUMP, Book, export, finding, project_of, row, write_csv

LAMP = {"L-1": "The lamp shall glow green while the heater runs."}


@pytest.fixture
def project(tmp_path):
    with project_of(write_csv(tmp_path / "pump.csv", PUMP)) as review:
        export(review, tmp_path / "out.xlsx")
    return tmp_path / "pump.review"


@pytest.fixture
def command(project, capsys):
    def call(file, *options, into=project, status=0):
        assert run(["import", str(file), "--project", str(into), *options], open_window=None) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "json" in options else printed.out + printed.err

    return call


def test_a_project_is_created_once(command, tmp_path):
    into = tmp_path / "new.review"
    assert "Would import 6 requirements" in command(tmp_path / "pump.csv", "--dry-run", into=into)
    assert not into.exists()
    assert "Imported 6 requirements" in command(tmp_path / "pump.csv", into=into)
    for options in ((), ("--as", "document"), ("--as", "revision")):
        assert "Nothing was changed" in command(tmp_path / "pump.csv", *options, into=into)


@pytest.mark.parametrize(
    ("name", "rows", "options", "kind"),
    [
        ("pump.csv", LAMP, ("--as", "revision"), "revision"),
        ("pump.csv", {name: text.replace("shall", "must always") for name, text in PUMP.items()}, (), "revision"),
        ("other.csv", PUMP | LAMP, (), "revision"),
        ("other.csv", LAMP, (), "document"),
        ("other.csv", LAMP, ("--as", "revision"), "revision"),
        ("pump.csv", PUMP | LAMP, ("--as", "document"), "document"),
    ],
)
def test_a_revision_is_known_by_its_name_or_its_rows(command, project, tmp_path, name, rows, options, kind):
    file = write_csv(tmp_path / name, rows)
    assert command(file, *options, "--format", "json")["kind"] == kind
    assert not command(file, "--format", "json")["changed"]
    with open_project(project) as review:
        assert len(review.state.order) == len(rows) + (len(PUMP) if kind == "document" else 0)


@pytest.mark.parametrize("rows", [LAMP, {"R-1": LAMP["L-1"], "R-2": "Staff shall wear gloves."}, {"R-1": PUMP["R-1"]}])
def test_a_name_alone_replaces_no_requirement(command, project, tmp_path, rows):
    before = project.read_bytes()
    assert "--as document" in command(write_csv(tmp_path / "pump.csv", rows), status=2)
    assert project.read_bytes() == before


def test_a_dry_run_lists_what_the_import_then_does(command, project, tmp_path):
    with project_of(write_csv(tmp_path / "two.csv", PUMP)) as review:
        triage.decide(review, [finding(review, "R-1", "quickly"), finding(review, "R-4", "TBD")], State.CONFIRMED)
    into, file = (
        tmp_path / "two.review",
        write_csv(tmp_path / "v2.csv", PUMP | {"R-4": PUMP["R-4"].replace("TBD", "5")}),
    )
    before = into.read_bytes()
    preview = command(file, "--dry-run", "--format", "json", into=into)
    assert into.read_bytes() == before
    assert [(one["id"], one["what"]) for one in preview["changes"]] == [("R-4", ["changed"])]
    assert {one["text"]: one["outcome"] for one in preview["confirmed"]} == {"quickly": "still there", "TBD": "gone"}
    assert command(file, "--format", "json", into=into) == preview | {"dry_run": False}


def test_a_clash_keeps_ours_and_is_listed(command, project, tmp_path):
    with open_project(project) as review:
        editing.edit_text(review, row(review, "R-6").key, "Ours.")
    book = Book(tmp_path / "out.xlsx")
    book.cell("Requirements", "Revised text", "R-6").value = "Theirs."
    book.cell("Findings", "Decision", "R-1", "quickly").value = "dismissed"
    book.cell("Findings", "Decision", "R-4", "TBD").value = "perhaps"
    printed = command(book.save(tmp_path / "back.xlsx"))
    assert "R-6: clash in Requirement: kept ours, “Ours.”; theirs is “Theirs.”" in printed
    assert "not taken: “perhaps”" in printed
    assert "back.xlsx: 1 change, 1 clash, 1 not taken." in printed
    with open_project(project) as review:
        assert row(review, "R-6").text == "Ours."


def test_refusals_name_their_cause(command, tmp_path):
    other = tmp_path / "other.review"
    assert "there is no project" in command(tmp_path / "pump.csv", "--as", "revision", into=other, status=2)
    command(tmp_path / "pump.csv", into=other)
    assert "another project" in command(tmp_path / "out.xlsx", into=other, status=2)
    (tmp_path / "cut.xlsx").write_bytes((tmp_path / "out.xlsx").read_bytes()[:2000])
    assert "cut off or damaged" in command(tmp_path / "cut.xlsx", status=2)


def test_a_profile_is_stored_in_a_new_project_or_an_old_one(command, project, tmp_path):
    for into in (tmp_path / "new.review", project):
        command(tmp_path / "pump.csv", "--profile", "ears", into=into)
        with open_project(into) as review:
            assert "EARS" in review.state.profile.name


def test_a_new_profile_counts_as_a_change(command, tmp_path):
    file = tmp_path / "pump.csv"
    preview = command(file, "--profile", "ears", "--dry-run", "--format", "json")
    assert (preview["changed"], preview["notes"]) == (True, ["The project would use the profile EARS."])
    assert "Nothing was changed" not in command(file, "--profile", "ears")
    assert "Nothing was changed" in command(file, "--profile", "ears")


def test_the_list_of_findings_is_not_taken_for_a_revision(command, project, tmp_path):
    with open_project(project) as review:
        export(review, tmp_path / "findings.csv")
    assert "It is the list of findings" in command(tmp_path / "findings.csv", status=2)


def test_a_revision_tells_how_it_was_read_only_in_json(command, tmp_path):
    file = write_csv(tmp_path / "pump.csv", PUMP | {"R-90": "Deleted"} | LAMP)
    assert any("Left out" in note for note in command(file, "--dry-run", "--format", "json")["notes"])
    assert "Left out" not in command(file)


def test_the_copy_of_a_transposed_sheet_comes_back_without_new_rows(command, tmp_path):
    file = tmp_path / "across.csv"
    file.write_bytes(delimited([["ID", *PUMP], ["Requirement", *PUMP.values()]]))
    with project_of(file) as review:
        copy = export(review, tmp_path / "copy.csv", "own-csv")
    assert command(copy, "--as", "revision", "--format", "json", into=file.with_suffix(".review"))["changes"] == []
