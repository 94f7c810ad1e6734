import json

import pytest

from reviewer.cli.main import run
from reviewer.profiles.reading import read_profile
from reviewer.profiles.shipped import NAMES, shipped_profile


@pytest.fixture
def reviewer(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(line):
        status = run(line.split(), open_window=None)
        return status, *capsys.readouterr()

    return command


def test_the_shipped_profiles_are_listed(reviewer):
    assert tuple(each["id"] for each in json.loads(reviewer("profile --format json")[1])["profiles"]) == NAMES


def test_a_team_starts_a_file_and_adds_its_glossary(reviewer, tmp_path):
    (tmp_path / "terms.csv").write_text("Term,Definition\npit,Below the lowest landing\n")
    assert reviewer("profile incose --output team.toml")[0] == 0
    assert "Added 1 term" in reviewer("profile team.toml --glossary terms.csv --output team.toml")[2]
    assert read_profile(tmp_path / "team.toml").glossary == {"pit": "Below the lowest landing"}
    assert "pronoun = true  # R24" in reviewer("profile team.toml")[1]


def test_a_bad_profile_is_an_error_with_its_line(reviewer, tmp_path):
    (tmp_path / "team.toml").write_text("format = 1\n\n[tiers]\nloophole = 0\n")
    status, _, errors = reviewer("rules --profile team.toml")
    assert (status, "team.toml has a fault in line 4" in errors) == (2, True)


def test_a_profile_reads_checks_and_travels_with_the_project(reviewer, tmp_path):
    (tmp_path / "spec.csv").write_text('ID,Old,New\nL-1,The car shall stop.,"When called, the cabin shall come."\n')
    (tmp_path / "team.toml").write_text(
        'format = 1\ntemplate = "ears"\nimport.text_column = "New"\n'
        'team_rules.say-car = { phrases = ["cabin"], message = "Say car.", tier = 1 }\n'
    )
    status, printed, _ = reviewer("check spec.csv --profile team.toml --format json")
    (row,) = json.loads(printed)["requirements"]
    assert (status, row["pattern"]) == (1, "Event-driven")
    assert [finding["text"] for finding in row["findings"] if finding["rule"] == "team-say-car"] == ["cabin"]
    assert "The car shall stop." in reviewer("extract spec.csv --profile team.toml --text-column Old")[1]
    assert reviewer("import spec.csv --project spec.review --profile team.toml")[0] == 0
    assert reviewer("profile spec.review --output copy.toml")[0] == 0
    assert read_profile(tmp_path / "copy.toml") == read_profile(tmp_path / "team.toml")


@pytest.mark.parametrize("name", ["spec.review", "spec.csv", "other.toml"])
def test_a_profile_replaces_no_file_of_another_kind(reviewer, tmp_path, name):
    (tmp_path / "spec.csv").write_text("ID,Text\nL-1,The car shall stop.\n")
    (tmp_path / "other.toml").write_text('[project]\nname = "lift"\n')
    reviewer("import spec.csv --project spec.review")
    before = (tmp_path / name).read_bytes()
    status, _, errors = reviewer(f"profile spec.review --output {name} --force")
    assert (status, "cannot be read as a profile" in errors, (tmp_path / name).read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("held", "named"),
    [
        ('[glossary]\npit = "Below the lowest landing"', "glossary (“pit”)"),
        ('[glossary]\na = ""\nb = ""\nc = ""\nd = ""', "glossary (“a”, “b”, “c” and 1 more)"),
        ('[blacklist]\nall = ["fast lane"]', "blacklist (“fast lane”)"),
        ('[words.units]\nadd = ["landings"]', "words (“units”)"),
        ('[team_rules.say-car]\nphrases = ["cabin"]\nmessage = "Say car."', "team rules (“say-car”)"),
        ("[rules]\npronoun = false", "rules (“pronoun”)"),
        ("[tiers]\nmissing-unit = 2", "tiers (“missing-unit”)"),
        ("[import]\nheader_row = 0", "import (“header_row”)"),
        ('name = "Lifts"\ntemplate = "ears"', "name, template"),
        ('[glosary]\npit = ""', "all its settings"),
    ],
)
def test_a_teams_file_loses_nothing_unless_forced(reviewer, tmp_path, held, named):
    team = tmp_path / "team.toml"
    team.write_text(f"format = 1\n{held}\n")
    before = team.read_bytes()
    status, _, errors = reviewer("profile incose --output team.toml")
    assert (status, f"what it holds: {named}" in errors, team.read_bytes()) == (2, True, before)
    assert reviewer("profile incose --output team.toml --force")[0] == 0
    assert read_profile(team) == shipped_profile("incose")
