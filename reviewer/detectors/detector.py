"""The interface between a detector and `analysis`, which schedules it, caches its results and passes them on."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Protocol

from reviewer.language.models import AnyModel
from reviewer.model.checks import Detections, RowInput
from reviewer.model.decision import Decision
from reviewer.model.finding import Origin
from reviewer.model.profile import Profile
from reviewer.model.progress import Progress
from reviewer.model.row import Document, Row
from reviewer.model.rule_info import RuleInfo
from reviewer.model.specification import Passage


class Requirements(Protocol):
    """What is under review, as it stands now. A detector only reads it."""

    profile: Profile
    rows: dict[str, Row]  # by key; removed ones too
    order: list[str]  # the keys of the rows that are not removed
    index: dict[str, int]  # into `order`
    decisions: dict[str, dict[str, Decision]]  # by row, then by their own key

    def live_rows(self) -> list[Row]: ...
    def documents_in_order(self) -> list[Document]: ...
    def lead_in_of(self, row: Row) -> Row | None: ...
    def items_of(self, key: str) -> list[str]: ...
    def input_of(self, row: Row) -> RowInput: ...


@dataclass(frozen=True, slots=True)
class Context:
    """All that a detector may read."""

    state: Requirements
    passages: Callable[[Document], Sequence[Passage]]
    is_flagged: Callable[[str], bool]  # whether an enabled rule has a finding in that row's text
    recall: Callable[[str, Any], Any]  # a value that the project keeps, by its name and type; None if there is none
    is_interactive: bool = False  # someone is watching, so early results matter more than the last one
    rule_results: dict[str, bytes] = field(default_factory=dict)  # as JSON, for each row whose check is current


@dataclass(frozen=True, slots=True)
class Changes:
    rows: Set[str] = frozenset()  # whose values, decisions or findings from an earlier detector changed
    reworded: Set[str] = frozenset()  # whose words or place changed, or that came or went
    profile: bool = False
    documents: bool = False


@dataclass(frozen=True, slots=True)
class Task:
    input: Any  # plain data, which goes to a worker process
    digest: str  # of all that the result depends on; the cache keeps the result under it
    may_reuse: bool = True  # whether a cached result will do


class Trigger(Enum):
    ALWAYS = auto()
    OPTIONAL = auto()  # runs by itself in the window, and on the command line when it is named
    ON_REQUEST = auto()  # runs only on the rows that the analyst asks for; its earlier results are always shown


# Called in a worker with a batch of inputs and the unpacked `Detector.shared`. It gives a result for each input.
Runner = Callable[[Sequence[Any], Mapping[str, Any], Progress], list[bytes]]


class Detector(ABC):
    """`follow` names the rows to check, `task` says what each needs, and `runner` does the work in another process.

    Results come back to `take`, from a worker or from the cache, and `report` turns them into findings.
    """

    origin: ClassVar[Origin]
    title: ClassVar[str]
    rules: ClassVar[tuple[RuleInfo, ...]] = ()  # what it reports under, besides the rule catalogue
    trigger: ClassVar[Trigger] = Trigger.ALWAYS
    waits: ClassVar[bool] = False  # until the detectors before it in the list are done
    is_slow: ClassVar[bool] = False  # a batch may take so long that cancelling must end its process
    is_parallel: ClassVar[bool] = False  # it gains more from further processes than from threads
    keeps_old_results: ClassVar[bool] = True  # while the project is open, so that Undo finds them
    batch_size = 1
    problem = ""  # something that the analyst should hear of, though the detector runs

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        self.context = context
        self.state = context.state
        self.cached = cached  # its results so far, by digest

    @abstractmethod
    def follow(self, changes: Changes) -> Iterable[str]:
        """The keys to check, or to check again. At the start, everything has changed."""

    @abstractmethod
    def task(self, key: str) -> Task | None:
        """None if there is nothing to compute."""

    @abstractmethod
    def runner(self) -> Runner:
        """It is pickled for each batch, so anything large belongs in `shared`."""

    @abstractmethod
    def take(self, key: str, result: bytes) -> bytes | None:
        """Return what the cache should keep: None to have it computed again next time."""

    @abstractmethod
    def failure(self, reason: str) -> bytes:
        """The result for a row that could not be checked."""

    @abstractmethod
    def report(self) -> Detections | None:
        """What is new, or a part of it if there is much. None once all has been reported."""

    def models(self) -> Sequence[AnyModel]:
        """Nothing runs until these are on the computer."""
        return ()

    def shared(self) -> Mapping[str, Any]:
        """What a worker keeps between batches. A value is sent again only once another object takes its place."""
        return {}

    @staticmethod
    def unpack(value: Any) -> Any:
        """Called in the worker, once for each shared value."""
        return value

    def worth_keeping(self) -> Collection[str]:
        """The digests that stay in the project, besides those of the current tasks."""
        return ()

    def details(self) -> Mapping[str, object]:
        """By row, what `reviewer check --with` adds to the JSON."""
        return {}


def digest_of(fingerprint: str, *parts: bytes) -> str:
    digest = hashlib.blake2b(fingerprint.encode() + b"\0", digest_size=16)
    for part in parts:  # each is whole JSON or has a fixed length, so they cannot run into each other
        digest.update(part)
    return digest.hexdigest()
