"""The engine, its server and the user's consent. They are this user's own: no project or profile holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec

from reviewer.detectors.pragmatic.knowledge.addresses import checked_address
from reviewer.host.folders import data_folder
from reviewer.host.settings import read_settings, write_settings
from reviewer.language.models import ENGLISH, MINILM, AnyModel
from reviewer.model.errors import ReviewerError

WHAT_IT_DOES = "The pragmatic check looks for things that a requirement names and the document never specifies."
WHAT_BASES_ADD = "A knowledge base of your field would add how a novice and an expert understand each term."
LOCAL_THRESHOLD = 0.60  # a guess for MiniLM, whose cosines run lower than the paper's
SERVED_THRESHOLD = 0.85  # the mean of the paper's four, which are for text-embedding-3-small
CONTEXT_TOKENS = (2048, 1_000_000)
EMBEDDING_TOKENS = (64, 1_000_000)
TIMEOUT_SECONDS = (1, 3600)


class EngineKind(StrEnum):
    BUILT_IN = "built-in"
    SERVER = "server"


@dataclass(frozen=True, slots=True)
class PragmaticSettings:
    engine: EngineKind = EngineKind.BUILT_IN
    address: str = ""
    model: str = ""
    embedding_model: str = ""  # the server's; MiniLM on this computer when empty
    context_tokens: Annotated[int, msgspec.Meta(ge=CONTEXT_TOKENS[0], le=CONTEXT_TOKENS[1])] = 4096
    embedding_tokens: Annotated[int, msgspec.Meta(ge=EMBEDDING_TOKENS[0], le=EMBEDDING_TOKENS[1])] = 512
    timeout: Annotated[int, msgspec.Meta(ge=TIMEOUT_SECONDS[0], le=TIMEOUT_SECONDS[1])] = 120
    bases: str = ""  # the name of the domain bases; none when empty
    wiki: str = ""
    contact: str = ""  # a wiki's operators write to it if a crawl troubles them
    thresholds: Mapping[str, float] = field(default_factory=dict)  # calibrated ones, by `pairing`
    trusted: tuple[str, ...] = ()  # the recipients that the user wants no more questions about

    @property
    def uses_server(self) -> bool:
        return self.engine is EngineKind.SERVER

    @property
    def has_server(self) -> bool:
        """It then suggests rewrites, whichever engine asks the questions."""
        return bool(self.address and self.model)

    @property
    def for_rewrites(self) -> "PragmaticSettings":
        return self if self.uses_server else replace(self, engine=EngineKind.SERVER, embedding_model="")

    @property
    def embeds_on_server(self) -> bool:
        return self.uses_server and bool(self.embedding_model)

    @property
    def models(self) -> list[AnyModel]:
        """Those that must be on this computer."""
        return [ENGLISH] if self.embeds_on_server else [ENGLISH, MINILM]

    @property
    def embedder_name(self) -> str:
        return f"served {self.embedding_model}" if self.embeds_on_server else MINILM.folder_name

    @property
    def engine_name(self) -> str:
        return f"the model {self.model}" if self.uses_server else "the built-in engine"

    @property
    def pairing(self) -> str:
        """What a threshold belongs to."""
        return f"{self.embedder_name} with {self.engine_name}"

    @property
    def threshold(self) -> float:
        return self.thresholds.get(self.pairing, SERVED_THRESHOLD if self.embeds_on_server else LOCAL_THRESHOLD)

    @property
    def method(self) -> str:
        """Says how a result comes about."""
        if not self.bases:
            return f"Uses {self.engine_name}. There are no domain bases, so the specification alone decides."
        state = "calibrated" if self.pairing in self.thresholds else "not calibrated"
        return f"Uses {self.engine_name} and the bases “{self.bases}”. The threshold, {self.threshold:.2f}, is {state}."


def settings_file() -> Path:
    return data_folder() / "pragmatic.json"


def load_pragmatic_settings() -> PragmaticSettings:
    return read_settings(settings_file(), PragmaticSettings)


def checked_settings(settings: PragmaticSettings) -> PragmaticSettings:
    if settings.uses_server and not settings.has_server:
        raise ReviewerError("A server needs an address and the name of a model.")
    if settings.address:
        settings = replace(settings, address=checked_address(settings.address))
    try:
        return msgspec.json.decode(msgspec.json.encode(settings), type=PragmaticSettings)
    except msgspec.ValidationError as error:
        raise ReviewerError(f"That setting is out of range: {error}.") from error


def change_pragmatic_settings(**changes: Any) -> PragmaticSettings:
    settings = checked_settings(replace(load_pragmatic_settings(), **changes))
    write_settings(settings_file(), settings)
    return settings
