"""Builds domain bases from the team's folders or from a wiki, and says beforehand what that will cost."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from reviewer.detectors.pragmatic.assembly import embedder_of
from reviewer.detectors.pragmatic.consent import Disclosure, recipient_of, require_consent
from reviewer.detectors.pragmatic.job import Contents
from reviewer.detectors.pragmatic.keywords import keywords_of
from reviewer.detectors.pragmatic.knowledge import crawl
from reviewer.detectors.pragmatic.knowledge.addresses import is_local, origin_of
from reviewer.detectors.pragmatic.knowledge.bases import build_bases
from reviewer.detectors.pragmatic.knowledge.embedders import VectorSource
from reviewer.detectors.pragmatic.knowledge.library import BasesInfo, Expertise, SourceText
from reviewer.detectors.pragmatic.knowledge.wiki import Wiki, api_address
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.extraction import SUFFIXES, read_file
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent
from reviewer.model.wording import counted, quoted

CHUNKS_A_PAGE = 10  # an article of about 1,700 words
MOST_KEYWORDS = 500
_LONGEST_KEYWORD = 6  # words; more is a sentence, and may be a confidential one
_SAMPLE = "The pump moves water from the tank to the boiler, and a valve limits the pressure in the pipe. "
_SAMPLE_CHUNKS = 4


@dataclass(frozen=True, slots=True)
class FolderPlan:
    name: str
    files: Mapping[Expertise, tuple[Path, ...]]


@dataclass(frozen=True, slots=True)
class CrawlPlan:
    name: str
    wiki: str  # the API's address
    contact: str
    keywords: tuple[str, ...]
    most_pages: int


Plan = FolderPlan | CrawlPlan


def suggest_keywords(contents: Contents, count: int, progress: Progress = silent) -> list[str]:
    return keywords_of(contents, load_parser(ensure_model(ENGLISH)), count, progress)


def plan_folders(name: str, folders: Mapping[Expertise, Path]) -> FolderPlan:
    files: dict[Expertise, tuple[Path, ...]] = {}
    # One level's folder may lie inside another's. A file belongs to the innermost.
    taken: set[Path] = set()
    for level in sorted(Expertise, key=lambda level: -len(folders[level].resolve().parts)):
        folder = folders[level].resolve()
        if not folder.is_dir():
            raise ReviewerError(f"There is no folder {folders[level]} for the {level.name.lower()} level.")
        found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES and path not in taken)
        files[level] = tuple(sorted(path for path in found if _is_document(path, folder)))
        taken.update(files[level])
        if not files[level]:
            raise ReviewerError(f"The {level.name.lower()} folder, {folders[level]}, holds no documents of its own.")
    return FolderPlan(_checked_name(name), files)


def plan_crawl(name: str, wiki: str, contact: str, keywords: Sequence[str], most_pages: int) -> CrawlPlan:
    kept = tuple(dict.fromkeys(" ".join(keyword.split()) for keyword in keywords if keyword.strip()))
    if not 0 < len(kept) <= MOST_KEYWORDS:
        raise ReviewerError(f"A crawl needs between 1 and {MOST_KEYWORDS} keywords.")
    if sentence := next((keyword for keyword in kept if len(keyword.split()) > _LONGEST_KEYWORD), None):
        raise ReviewerError(
            f"{quoted(sentence)} is too long for a keyword. Give one on each line, of at most {_LONGEST_KEYWORD} words."
        )
    if not len(Expertise) <= most_pages <= crawl.MOST_PAGES:
        raise ReviewerError(f"A crawl fetches between {len(Expertise)} and {crawl.MOST_PAGES:,} pages.")
    return CrawlPlan(_checked_name(name), api_address(wiki, contact), contact.strip(), kept, most_pages)


def disclosures_of(plan: Plan, settings: PragmaticSettings) -> list[Disclosure]:
    """A crawl is always asked about, even on this computer: that is where the user sees its cost."""
    found = []
    if isinstance(plan, CrawlPlan):
        requests = crawl.most_requests(len(plan.keywords), plan.most_pages)
        what = f"{counted(len(plan.keywords), 'keyword')}{' and your contact' * bool(plan.contact)}"
        found.append(Disclosure(origin_of(plan.wiki), f"{what}, in up to about {requests:,} requests,"))
        texts = f"the text of up to {counted(plan.most_pages, 'wiki page')}"
    else:
        paths = [path for paths in plan.files.values() for path in paths]
        megabytes = sum(path.stat().st_size for path in paths if path.exists()) / 1e6
        texts = f"the text of {counted(len(paths), 'document')} ({max(megabytes, 0.1):,.1f} MB on disk)"
    if settings.embeds_on_server and (recipient := recipient_of(settings)):
        found.append(Disclosure(recipient, texts))
    return found


def estimate_of(plan: CrawlPlan, settings: PragmaticSettings) -> str:
    """It times this computer on a few chunks. A server is not timed, because nothing may be sent yet."""
    chunks = plan.most_pages * CHUNKS_A_PAGE
    said = f"At most {counted(plan.most_pages, 'page')}, or about {chunks:,} chunks."
    if not is_local(plan.wiki):
        said += f" Fetching them takes at least {_duration(crawl.least_seconds(len(plan.keywords), plan.most_pages))}."
    if settings.embeds_on_server:
        return f"{said} The time to embed them depends on the server."
    return f"{said} Embedding them takes about {_duration(chunks * seconds_a_chunk(embedder_of(settings)))} here."


def seconds_a_chunk(embedder: VectorSource) -> float:
    texts = [_SAMPLE * (embedder.chunk_tokens // embedder.count_tokens(_SAMPLE))] * _SAMPLE_CHUNKS
    started = time.perf_counter()
    embedder.embed(texts)
    return (time.perf_counter() - started) / len(texts)


def build(
    plan: Plan, settings: PragmaticSettings, may_send: bool, gathering: Progress = silent, embedding: Progress = silent
) -> tuple[BasesInfo, list[str]]:
    """The bases, and a note on each file that was left out."""
    for disclosure in disclosures_of(plan, settings):
        require_consent(disclosure, may_send)
    embedder, notes = embedder_of(settings), list[str]()
    if isinstance(plan, FolderPlan):
        texts = _read(plan, notes.append, gathering)
        return build_bases(plan.name, texts, embedder, "the team's folders", (), embedding), notes
    far = (0, plan.most_pages)

    def report(done: int, total: int) -> None:
        nonlocal far
        gathering(*(far := (done, total)))

    def pause(seconds: float) -> None:
        """In short naps, so that Cancel works while the wiki makes us wait."""
        end = time.monotonic() + seconds
        gathering(*far)
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
            gathering(*far)

    texts = crawl.crawl(Wiki(plan.wiki, plan.contact, pause), plan.keywords, plan.most_pages, report)
    return build_bases(plan.name, texts, embedder, plan.wiki, plan.keywords, embedding), notes


def _read(plan: FolderPlan, note: Callable[[str], None], progress: Progress) -> Iterator[SourceText]:
    files = [(level, path) for level in Expertise for path in plan.files[level]]
    faults: Counter[Expertise] = Counter()
    for done, (level, path) in enumerate(files):
        progress(done, len(files))
        try:
            passages = read_file(path, progress=lambda *_, done=done: progress(done, len(files))).passages
        except ReviewerError as error:
            note(str(error))
            faults[level] += 1
            if faults[level] == len(plan.files[level]):  # two readers would then be one, and always agree
                raise ReviewerError(f"No document of the {level.name.lower()} level can be read. {error}") from error
            continue
        yield SourceText(level, path.name, "\n".join(passage.text for passage in passages), str(path))


def _is_document(path: Path, folder: Path) -> bool:
    """Not a hidden file, nor the lock file that Word keeps beside an open one."""
    return path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)


def _checked_name(name: str) -> str:
    if not name.strip():
        raise ReviewerError("The bases need a name.")
    return " ".join(name.split())


def _duration(seconds: float) -> str:
    return f"{seconds / 3600:.1f} hours" if seconds > 5400 else counted(max(1, round(seconds / 60)), "minute")
