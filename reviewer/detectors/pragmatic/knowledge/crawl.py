"""Step 2: the articles that match the keywords, those in their categories, and those in the subcategories."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from reviewer.detectors.pragmatic.knowledge.library import Expertise, SourceText
from reviewer.detectors.pragmatic.knowledge.wiki import SECONDS_A_REQUEST, Wiki
from reviewer.model.progress import Progress, silent

DEFAULT_PAGES = 600
MOST_PAGES = 50_000
_MOST_MEMBERS = 1000  # of one category
_CANDIDATES_A_PAGE = 3  # so many intros are read for each article that is kept
_PAGES_A_CATEGORY = 4  # so many pages of the cap pay for listing one category
_REQUESTS_A_PAGE = 1 + _CANDIDATES_A_PAGE / 20 + 1 / _PAGES_A_CATEGORY


def most_requests(keywords: int, most_pages: int) -> int:
    """About how many a crawl makes if it reaches its cap."""
    return round(3 * keywords + most_pages * _REQUESTS_A_PAGE)


def least_seconds(keywords: int, most_pages: int) -> float:
    return most_requests(keywords, most_pages) * SECONDS_A_REQUEST


def crawl(wiki: Wiki, keywords: Sequence[str], most_pages: int, progress: Progress = silent) -> Iterator[SourceText]:
    """Level by level, and each article once. The same crawl again is answered from the cache, which resumes it."""
    seen: set[str] = set()

    def fetched(titles: Iterable[str], level: Expertise) -> Iterator[SourceText]:
        for title in titles:
            progress(len(seen), most_pages)
            if (article := wiki.article(title)) and article.text and article.title not in seen:
                seen.add(article.title)
                yield SourceText(level, article.title, article.text, article.address)

    # Each deeper level must have room, or the three readers would be one.
    named = dict.fromkeys(title for keyword in keywords if (title := wiki.matching(keyword)))
    matched = list(named)[: max(1, most_pages // 3)]
    yield from fetched(matched, Expertise.NOVICE)
    categories, visited = wiki.categories_of(matched), set()
    for level, share in ((Expertise.INTERMEDIATE, 3), (Expertise.EXPERT, 1)):
        room = -(-(most_pages - len(seen)) // share)
        categories = [name for name in categories if name not in visited][: max(10, room // _PAGES_A_CATEGORY)]
        visited.update(categories)
        listed = [wiki.members(name, _MOST_MEMBERS) for name in (categories if room else ())]
        candidates = (title for title in _in_turn(articles for articles, _ in listed) if title not in seen)
        yield from fetched(_best(wiki, list(islice(candidates, room * _CANDIDATES_A_PAGE)), keywords, room), level)
        categories = _in_turn(subcategories for _, subcategories in listed)


def _in_turn(lists: Iterable[list[str]]) -> list[str]:
    """One from each list at a time, so that one large category does not fill the cap."""
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists)))))


def _best(wiki: Wiki, titles: list[str], keywords: Sequence[str], room: int) -> list[str]:
    if len(titles) <= room:
        return titles
    wanted, intros = _words(" ".join(keywords)), wiki.intros(titles)
    return sorted(titles, key=lambda title: -len(wanted & _words(f"{title} {intros.get(title, '')}")))[:room]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w{3,}", text.lower())}
