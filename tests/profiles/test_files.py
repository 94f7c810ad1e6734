import re
from dataclasses import fields, replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.registry import rules_for
from reviewer.host.folders import resource
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import normal_phrase
from reviewer.model.profile import BlacklistEntry, Profile, TeamRule, Template
from reviewer.model.specification import ImportChoices, Mark, Role
from reviewer.profiles.reading import MAX_BYTES, parse_profile, read_profile
from reviewer.profiles.shipped import DEFAULT, NAMES, find_profile, shipped_profile, with_loaded, with_shipped
from reviewer.profiles.writing import profile_as_text, save_profile

EXAMPLE = resource("profiles", "example.toml").read_text("utf-8")


def test_the_example_shows_every_field():
    example = parse_profile(EXAMPLE, "example.toml")
    unshown = [
        field.name for field in fields(Profile) if getattr(example, field.name) == getattr(Profile(), field.name)
    ]
    assert unshown == ["obligation_words", "flag_every_row"]  # which it states at their defaults


def test_the_first_format_reads_as_it_did():
    text = """format = 1
    template = "rupp"
    obligation_words = ["shall"]
    flag_every_row = true
    rules.loophole = false
    tiers.team-x = 1
    words.units = { add = ["rods"], remove = ["bar"] }
    blacklist = { all = ["Fast  Lane"], loophole = ["if due"] }
    glossary.rod = "5 m"
    team_rules.x = { phrases = ["a"], message = "m", tier = 3, unless = ["a b"], replacement = "c" }
    import = { sheet = "S", header_row = 0, styles = ["Req"], marks = [{ role = "note", look = "k" }] }"""
    assert parse_profile(text, "ours.toml") == Profile(
        "ours",
        {"loophole": False},
        {"team-x": 1},
        (BlacklistEntry("fast lane"), BlacklistEntry("if due", "wording")),
        ("shall",),
        {"units": ("rods",)},
        {"units": ("bar",)},
        {"rod": "5 m"},
        Template.RUPP,
        (TeamRule("x", ("a",), "m", 3, ("a b",), "c"),),
        True,
        ImportChoices(sheet="S", header_row=0, styles=("Req",), marks=(Mark(Role.NOTE, look="k"),)),
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("[rules]\nloophole = true\npasive-voice = false #!", "Did you mean “passive-voice”?"),
        ('[rules]\nloophole = "no" #!', "true or false"),
        ("[rules]\nloophole = False #!", "small letters"),
        ("[rules]\nloophole = true\nloophole = false #!\n", "set twice"),
        ('[rules]\nname = "x" #!', "top of the file"),
        ("[tiers]\nloophole = 4 #!", "a tier must be"),
        ("[tiers]\nloophole = true #!", "a tier must be"),
        ('template = "gherkin" #!', "one of free, ears"),
        ("name = “Ours” #!", "curly quotes"),
        ('name =\xa0"Ours" #!', "no-break space"),
        ('name = "Our\xa0own #!\n', "closing quote"),
        ('name = "Ours #!\n', "closing quote"),
        ('obligation_words = "shall" #!', "must be a list"),
        ('obligation_words = [\n"shall",\n7, #!\n"must",\n]\n[rules]', "each entry"),
        ('[words.units]\nadd = [\n"a",\n"b",\n]\n[words.unit] #!\nadd = []', "Did you mean “units”?"),
        ('[words."../../secret"] #!', "no word list"),
        ('[glossary]\nlight load = "x" #!', "has spaces"),
        ('[glossary]\na = """\nb = 1\n"""\nb = 1 #!', "text in double quotes"),
        ('[blacklist]\nevery = ["x"] #!', "no rule “every”"),
        ('[team_rules.x] #!\nphrases = ["a"]', "phrases and a message"),
        ('[team_rules.x]\nmessage = "m"\nphrases = [\n"a",\n"* *", #!\n]', "not all of them *"),
        ('[team_rules.x]\nmessage = "m"\nregex = "a+" #!', "no setting “regex”"),
        ('[[import.marks]]\nrole = "note"\n[[import.marks]]\nrole = "memo" #!', "one of requirement"),
        ("[import]\nheader_row = -1 #!", "negative"),
        ('[pragmatic] #!\nserver = "somewhere"', "no setting “pragmatic”"),
    ],
)
def test_a_fault_names_its_line(body, said):
    text = f"# Ours\nformat = 1\n{body}"
    line = text[: text.index("#!")].count("\n") + 1
    with pytest.raises(ReviewerError, match=rf"ours.toml has a fault in line {line}: .*{re.escape(said)}"):
        parse_profile(text, "ours.toml")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b'name = "x"', "format = 1"),
        (b"format = 2\nnew = 1", "later release"),
        (b"PK\3\4" + bytes(range(32)) * 9, "not a profile"),
        (b"format = 1\na = " + b"[" * 100_000, "not a profile"),
        (b"format = " + b"9" * 5000, "not a profile"),
        (b"#" * (MAX_BYTES + 1), "2 MB"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_profile_is_refused(tmp_path, data, said):
    (tmp_path / "ours.toml").write_bytes(data)
    with pytest.raises(ReviewerError, match=said):
        read_profile(tmp_path / "ours.toml")


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("utf-16", "\r"), ("cp1252", "\r\n")],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "ours.toml").write_bytes(EXAMPLE.replace("\n", line_end).encode(encoding))
    assert read_profile(tmp_path / "ours.toml") == parse_profile(EXAMPLE, "ours.toml")


@given(st.integers(0, len(EXAMPLE)), st.integers(0, 30), st.text("[]{}=\"'#.,\n\\ a1", max_size=4))
def test_a_damaged_file_gives_a_profile_or_a_line(place, length, junk):
    try:
        profile = parse_profile(EXAMPLE[:place] + junk + EXAMPLE[place + length :], "ours.toml")
    except ReviewerError as error:
        profile = re.search(r"line \d+", str(error))
    assert profile


words = st.text(min_size=1, max_size=12).filter(lambda text: normal_phrase(text) and text == text.strip())
lists = st.lists(words, min_size=1, max_size=12).map(tuple)
rule_ids = st.sampled_from(["loophole", "passive-voice", "pronoun"])
profiles = st.builds(
    Profile,
    name=words,
    switches=st.dictionaries(rule_ids, st.booleans()),
    tiers=st.dictionaries(rule_ids, st.integers(1, 3)),
    blacklist=st.sampled_from([(), (BlacklistEntry("a b"), BlacklistEntry("c", "team-gone"))]),
    obligation_words=lists,
    added_words=st.dictionaries(st.sampled_from(["units", "loophole"]), lists),
    removed_words=st.dictionaries(st.just("units"), lists),
    glossary=st.dictionaries(words, st.text(max_size=12)),
    template=st.sampled_from(Template),
    team_rules=st.lists(st.builds(TeamRule, st.just("say-car"), st.just(("a",)), words), max_size=1).map(tuple),
    flag_every_row=st.booleans(),
    import_choices=st.builds(
        ImportChoices,
        id_column=st.none() | st.text(max_size=5),
        header_row=st.none() | st.integers(0, 9),
        marks=st.lists(st.builds(Mark, st.sampled_from(Role), st.text(max_size=9)), max_size=2).map(tuple),
    ),
)


@given(profiles, profiles)
def test_any_profile_comes_back_from_a_new_file_and_a_revised_one(first, second):
    text = profile_as_text(first)
    assert parse_profile(text, "x") == first
    assert parse_profile(profile_as_text(second, text), "x") == second
    assert parse_profile(profile_as_text(second, EXAMPLE), "x") == second


TEAM_FILE = """# Agreed in March.
format = 1
name = "Ours"  # not the customer's

[rules]
# Too noisy for us.
passive-voice = false
loophole = false

# Ask before adding to these.
[blacklist]
all = [
    "fast lane",  # a product name
    "smart meter",
]
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_changes_only_the_lines_that_changed(tmp_path, line_end):
    path = tmp_path / "ours.toml"
    path.write_bytes(TEAM_FILE.replace("\n", line_end).encode())
    blacklist = (BlacklistEntry("fast lane"), BlacklistEntry("easy start"))
    save_profile(
        replace(read_profile(path), switches={"passive-voice": False, "pronoun": True}, blacklist=blacklist), path
    )
    expected = TEAM_FILE.replace("loophole = false", "pronoun = true").replace("smart meter", "easy start")
    assert path.read_bytes().decode() == expected.replace("\n", line_end)


def test_comments_outlive_their_section_and_a_new_name(tmp_path):
    profile = replace(parse_profile(EXAMPLE, "x"), added_words={}, removed_words={}, team_rules=())
    save_profile(profile, tmp_path / "copy.toml", EXAMPLE)
    saved = (tmp_path / "copy.toml").read_text("utf-8")
    assert [line for line in EXAMPLE.splitlines() if line.startswith("#") and line not in saved] == []
    assert read_profile(tmp_path / "copy.toml") == profile


def test_a_long_glossary_goes_into_its_section():
    example, terms = parse_profile(EXAMPLE, "x"), {f"term {number}": 'A "thing".' for number in range(3000)}
    text = profile_as_text(replace(example, glossary={**example.glossary, **terms}), EXAMPLE)
    assert re.sub(r'"term \d+" = "A \\"thing\\"."\n', "", text) == EXAMPLE
    assert len(parse_profile(text, "x").glossary) == 3002


def test_the_shipped_profiles_are_listed_and_the_default_is_the_default():
    assert {path.stem for path in resource("profiles").iterdir()} == {*NAMES, "example"}
    assert shipped_profile(DEFAULT) == Profile()
    assert find_profile("RFC 2119") == find_profile("rfc2119") == shipped_profile("rfc-2119")
    with pytest.raises(ReviewerError, match="one of iso-29148, incose"):
        find_profile("volere")


def test_the_incose_list_names_28_rules_that_its_profile_runs():
    page = (Path(__file__).parents[2] / "docs" / "profiles.md").read_text("utf-8")
    table = dict(re.findall(r"^- R(\d+) (.*)$", page, re.M))
    numbers = "1 2 4 5 6 7 8 9 10 15 16 17 18 19 20 21 24 26 28 30 32 33 34 35 36 37 38 40"
    assert list(table) == numbers.split()
    incose = shipped_profile("incose")
    running = {rule.id for rule in rules_for(incose).values() if incose.switches.get(rule.id, rule.on_by_default)}
    assert all(set() < set(re.findall(r"`([a-z-]+)`", line)) <= running for line in table.values())


def test_another_profile_keeps_the_analysts_work():
    ours = replace(parse_profile(EXAMPLE, "x"), switches={"team-say-car": False, "loophole": False})
    chosen = with_shipped(ours, "checklist")
    assert (chosen.blacklist, chosen.glossary, chosen.team_rules) == (ours.blacklist, ours.glossary, ours.team_rules)
    assert chosen.switches == {**shipped_profile("checklist").switches, "team-say-car": False}
    loaded = with_loaded(ours, parse_profile(TEAM_FILE, "x"))
    assert (len(loaded.blacklist), loaded.glossary, loaded.team_rules) == (4, ours.glossary, ())
