import pytest

from reviewer.detectors.pragmatic.knowledge import wiki as wiki_module
from reviewer.detectors.pragmatic.knowledge.crawl import crawl
from reviewer.detectors.pragmatic.knowledge.web import ServerFault
from reviewer.detectors.pragmatic.knowledge.wiki import Wiki
from reviewer.model.errors import Cancelled

MEMBERS = {
    "Category:Water": ["Pump", "Pond", "Pump seal", *(f"Lake {n}" for n in range(4)), "Category:Marine"],
    "Category:Marine": ["Submarine", "Pump seal", "Category:Water", "Category:Deep"],
    "Category:Deep": ["Trench"],
}


def small_wiki(request):
    """Lists two members a reply, with an empty page in between, as a real one may."""
    query = request.query
    if query.get("list") == "search":
        return {"query": {"search": [{"title": "Valve"}, {"title": "Pump"}]}}
    if query.get("list") == "categorymembers":
        step, members = int(query.get("cmcontinue", 0)), MEMBERS[query["cmtitle"]]
        listed = [] if step % 2 else members[step : step + 2]
        onward = {"continue": {"cmcontinue": step + 1, "continue": "-||"}} if step + 1 < len(members) else {}
        return {"query": {"categorymembers": [{"title": t, "ns": 14 * (":" in t)} for t in listed]}} | onward
    pages = [
        {"title": title, "lastrevid": 7, "extract": f"About {title}.\n== Use ==\nMore.\n== References ==\nBooks."}
        | ({"pageprops": {"disambiguation": ""}} if title == "Valve" else {})
        | ({"categories": [{"title": "Category:Water"}]} if query["prop"] == "categories" else {})
        for title in query["titles"].split("|")
    ]
    return {"query": {"pages": pages}}


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def wiki(server, pauses):
    server.respond = small_wiki
    return Wiki(server.address, "ana@example.invalid", pauses.append)


def levels(texts):
    texts = list(texts)
    return [[text.title for text in texts if text.level == level] for level in range(3)]


def test_each_depth_is_followed_through_paging_and_loops(wiki, server):
    texts = list(crawl(wiki, ["Pump"], 100))
    assert levels(texts) == [["Pump"], MEMBERS["Category:Water"][1:-1], ["Submarine"]]
    assert texts[0].text == "About Pump.\nUse\nMore."
    assert texts[0].address == f"{server.address}/index.php?title=Pump&oldid=7"
    assert all(request.query["maxlag"] == "5" for request in server.requests)
    assert all("(ana@example.invalid)" in request.headers["User-Agent"] for request in server.requests)


def test_a_disambiguation_page_is_no_match(wiki):
    assert wiki.matching("Valve") == "Pump"


def test_a_cap_keeps_the_pages_nearest_to_the_keywords_and_room_for_the_expert(wiki):
    assert levels(crawl(wiki, ["Pump"], 3)) == [["Pump"], ["Pump seal"], ["Submarine"]]


def test_a_cancelled_crawl_resumes_without_repeating_a_request(server, wiki):
    def cancel(done, total):
        if done == 4:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(crawl(wiki, ["Pump"], 100, cancel))
    assert len(list(crawl(Wiki(server.address), ["Pump"], 100))) == 8
    queries = [tuple(request.query.items()) for request in server.requests]
    assert len(queries) == len(set(queries))


def test_lag_and_rate_limits_are_waited_out(server, wiki, pauses):
    lag = {"error": {"code": "maxlag"}}
    server.replies = [(200, lag, {"Retry-After": 1}), (200, lag, {"Retry-After": 9}), (429, "", {"Retry-After": 30})]
    assert wiki.matching("Pump") == "Pump"
    assert [pause for pause in pauses if pause] == [5, 9, 30]


def test_another_computer_gets_a_pause_before_each_request(server, pauses, monkeypatch):
    monkeypatch.setattr(wiki_module, "is_local", lambda address: False)
    server.respond = small_wiki
    list(crawl(Wiki(server.address, "", pauses.append), ["Pump"], 100))
    assert pauses == [wiki_module.SECONDS_A_REQUEST] * len(server.requests)


def test_a_listing_that_never_ends_is_cut(server, wiki):
    server.respond = lambda request: {"continue": {"cmcontinue": len(server.requests)}}
    assert wiki.members("Category:Water", 10) == ([], [])


def test_a_wiki_without_text_extracts_is_read_from_its_pages(server, wiki):
    html = "<div><h2>Use</h2><p>It <b>lifts</b> water.</p><table><tr><td>1</td></tr></table></div>"
    server.replies = [{"query": {"pages": [{"title": "Pump"}]}}, {"parse": {"text": html}}]
    assert wiki.article("Pump").text == "Use\nIt lifts water."


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("<html>", "did not reply as a MediaWiki"),
        ({"query": {"pages": {"1": 2}}}, "did not reply as a MediaWiki"),
        ((404, ""), "Special:Version"),
        ({"error": {"code": "readapidenied"}}, "needs a login"),
        ({"error": {"code": "maxlag"}}, "overloaded"),
    ],
)
def test_a_fault_is_named_and_not_cached(server, wiki, reply, said):
    server.respond = lambda request: reply
    with pytest.raises(ServerFault, match=said):
        wiki.matching("Pump")
    server.respond = small_wiki
    assert wiki.matching("Pump") == "Pump"
