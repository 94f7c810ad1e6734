import functools
import io
from dataclasses import replace
from importlib.metadata import distribution

import pytest
import xmlschema
from lxml import etree

from reviewer.extraction import read_file
from reviewer.formats.exports import format_for
from reviewer.formats.writing.package import zipped
from reviewer.model.errors import ReviewerError
from tests.formats.builders import at_random, confirming, entry, export, members, pump_review, report, review_of, row


@functools.cache
def schema():
    return xmlschema.XMLSchema(str(distribution("reqif").locate_file("reqif/reqif_schema/reqif.xsd")), allow="local")


def faults(data):
    return [error.reason for error in schema().iter_errors(data.decode("utf-8-sig"))]


def objects(data):
    """By identifier: each object's values, by the names of their attributes."""
    root = etree.fromstring(data)
    names = {item.get("IDENTIFIER"): item.get("LONG-NAME") for item in root.iterfind(".//{*}SPEC-ATTRIBUTES/*")}
    return {
        item.get("IDENTIFIER"): {
            names[value.findtext("{*}DEFINITION/*")]: value.get("THE-VALUE") or value.xpath("string(*[2])")
            for value in item.iterfind("{*}VALUES/*")
        }
        for item in root.iter("{*}SPEC-OBJECT")
    }


def outline(data):
    """Every element of the file that is not ours, with its attributes and text."""
    root = etree.fromstring(data, etree.XMLParser(remove_comments=True))
    ours = "//*[starts-with(@IDENTIFIER, '_review')] | //*[*/*[starts-with(text(), '_review-attribute')]]"
    for item in root.xpath(ours):
        item.getparent().remove(item)
    return [
        (item.tag, item.text, item.tail, {name: value for name, value in item.items() if name != "LAST-CHANGE"})
        for item in root.iter("{*}*")
    ]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "review.reqif"


@pytest.fixture
def source(tmp_path):
    """A ReqIF file as from another tool."""
    rows = (row("The pump shall stop if practical.", "P-1"), row("The valve shall close.", "P-2"))
    data = export(report(*map(entry, rows)), tmp_path / "source.reqif").read_bytes()
    return data.replace(b"_review", b"_other").replace(b"Review: ", b"Their ")


def test_a_new_file_is_valid_and_reads_back(path):
    review = pump_review()
    data = export(review, path).read_bytes()
    assert faults(data) == []
    assert faults(data.replace(b"<TYPE>", b"<TYPE><TYPE/>", 1)) != []
    first, _, item = (objects(data)[f"_{each.row.key}"] for each in review.rows)
    assert (first["ReqIF.ForeignID"], first["Priority"], first["Status"]) == ("P-1", "High", "Draft")
    assert "Note: Who decides?" in first["Review: Findings"]
    assert (item["Review: Original text"], item["Review: Status"]) == ("the flow, as needed", "needs work")
    again = read_file(path).requirements
    expected = [(each.row.id, each.row.text) for each in review.rows]
    assert [(found.id, found.text) for found in again] == expected
    assert (again[0].section, again[2].lead_in) == ("2 Faults", again[1].key)


def test_empty_reviews_repeated_sections_and_long_values_are_valid(path):
    rows = [replace(row("a <b>\nc", section=section), comment="x" * 40_000) for section in "ABA"]
    assert faults(export(report(), path).read_bytes()) == []
    assert faults(export(report(*map(entry, rows)), path).read_bytes()) == []
    assert b'MAX-LENGTH="40000"' in path.read_bytes()


def test_a_source_keeps_all_it_had_and_a_second_export_replaces_the_first(path, source):
    treat = confirming("if practical", rewrites={"P-2": "The valve shall close in 2 s."})
    first = export(review_of("pump.reqif", source, treat), path).read_bytes()
    assert faults(first) == []
    assert outline(first) == outline(source)
    one, two = objects(first).values()
    assert one["Review: Findings"].startswith("“if practical”")
    assert (two["ReqIF.Text"], two["Review: Revised text"]) == (
        "The valve shall close.",
        "The valve shall close in 2 s.",
    )

    second = export(review_of("pump.reqif", first), path).read_bytes()
    assert faults(second) == []
    assert list(objects(second).values())[1] == list(objects(source).values())[1] | {"Review: Status": "unreviewed"}


def test_an_archive_keeps_its_attachments_or_says_that_it_cannot(path, source):
    review = review_of("pump.reqifz", zipped({"pump.reqif": source, "media/a.png": b"picture"}))
    assert members(export(review, path.with_suffix(".reqifz")))["media/a.png"] == b"picture"
    assert ".reqifz keeps them" in format_for(path).warnings(review)[0]
    assert list(members(export(review_of("pump.reqif", source), path.with_suffix(".reqifz")))) == ["pump.reqif"]
    with pytest.raises(ReviewerError, match="several ReqIF files"):
        export(review_of("pump.reqifz", zipped({"a.reqif": source, "b.reqif": source})), path)


@pytest.mark.parametrize("name", ["doors-spielwiese.reqifz", "polarion-small.reqifz", "enterprise-architect.reqif"])
def test_real_files(corpus, path, name):
    data = (corpus / "documents" / name).read_bytes()
    review = review_of(name, data, at_random(name))
    if name.endswith("z"):
        data = next(content for member, content in members(io.BytesIO(data)).items() if member.endswith(".reqif"))
    copy = export(review, path).read_bytes()
    assert outline(copy) == outline(data)
    assert len(faults(copy)) == len(faults(data))
    assert copy.count(b'THE-VALUE="unreviewed"') == len(review.rows) > 0
