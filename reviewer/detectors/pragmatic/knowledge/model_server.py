"""A client for any OpenAI-compatible server. It uses only what Ollama, llama.cpp, vLLM and OpenAI have in common."""

import time
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from reviewer.detectors.pragmatic.knowledge.addresses import checked_address
from reviewer.detectors.pragmatic.knowledge.store import Store, key_of
from reviewer.detectors.pragmatic.knowledge.web import Connection, Pause, Reply, ServerFault, ServerUnusable
from reviewer.model.errors import ReviewerError

T = TypeVar("T")

ANSWER_TOKENS = 600
CHARACTERS_A_TOKEN = 3  # errs towards too many tokens, so that a prompt which seems to fit does


@dataclass(frozen=True, slots=True)
class _Message:
    content: str | None = None
    refusal: str | None = None


@dataclass(frozen=True, slots=True)
class _Choice:
    message: _Message
    finish_reason: str | None = None


@dataclass(frozen=True, slots=True)
class _Usage:
    prompt_tokens: int = 0


@dataclass(frozen=True, slots=True)
class _Completion:
    choices: list[_Choice]
    usage: _Usage | None = None


@dataclass(frozen=True, slots=True)
class _Embedding:
    index: int
    embedding: list[float]


@dataclass(frozen=True, slots=True)
class _Embeddings:
    data: list[_Embedding]


class _Malformed(ServerFault):
    pass


class ModelServer:
    def __init__(
        self, address: str, key: str = "", timeout: float = 120, context_tokens: int = 4096, pause: Pause = time.sleep
    ) -> None:
        address, key = checked_address(address).removesuffix("/chat/completions"), key.strip()
        if not (key.isascii() and key.isprintable()):
            raise ReviewerError("The key holds a character that no key has. Enter it again.")
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self._connection = Connection(address if urlsplit(address).path else f"{address}/v1", headers, timeout, pause)
        self._key = key
        self._options: dict[str, object] = {"temperature": 0, "max_tokens": ANSWER_TOKENS}
        self._replies = Store("replies")
        self.prompt_characters = (context_tokens - ANSWER_TOKENS) * CHARACTERS_A_TOKEN

    def ask(self, model: str, instructions: str, data: object, kind: type[T], *, cached: bool = True) -> T:
        """`data` travels as JSON in a message of its own, so no text in it can pose as the instructions."""
        schema = _strict_schema(kind)
        system = f"{instructions}\nReply with one JSON object of this schema: {msgspec.json.encode(schema).decode()}"
        user = msgspec.json.encode(data).decode()
        if len(system) + len(user) > self.prompt_characters:
            raise ServerFault("The text is too long for the model's context window, as the settings give it.")
        key = key_of(self._connection.address, model, system, user)
        if cached and (known := self._replies.get(key)):
            return msgspec.json.decode(known, type=kind)
        request = {
            "model": model,
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
            "response_format": {"type": "json_schema", "json_schema": {"name": "a", "strict": True, "schema": schema}},
        }
        try:
            answer = self._complete(request, kind, f"{system} {user}")
        except _Malformed:
            answer = self._complete(request, kind, f"{system} {user}")
        self._replies.put({key: msgspec.json.encode(answer)})
        return answer

    def embed(self, model: str, texts: list[str]) -> list[list[float]]:
        request = {"model": model, "input": [text.strip() or "-" for text in texts]}
        found = self._decoded(self._post("/embeddings", request), _Embeddings).data
        found.sort(key=lambda entry: entry.index)
        sizes = {len(entry.embedding) for entry in found}
        if [entry.index for entry in found] != list(range(len(texts))) or len(sizes) != 1 or 0 in sizes:
            raise ServerFault("The server did not return one embedding for each text.")
        return [entry.embedding for entry in found]

    def _complete(self, request: dict[str, Any], kind: type[T], prompt: str) -> T:
        reply = self._post("/chat/completions", request | self._options)
        while reply.status == 400 and self._drop_refused_option(reply):
            reply = self._post("/chat/completions", request | self._options)
        completion = self._decoded(reply, _Completion)
        if not completion.choices:
            raise _Malformed("The server's reply held no answer.")
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise ServerFault("The model refused to answer.")
        if choice.finish_reason == "length":
            raise ServerFault("The model's answer was cut off.")
        # Ollama drops the start of a long prompt without a word. No tokenizer makes fewer tokens than words.
        if completion.usage and 0 < completion.usage.prompt_tokens < len(prompt.split()):
            raise ServerFault("The server cut the prompt short. Lower the context window in the settings.")
        content = (choice.message.content or "").rpartition("</think>")[2].strip()
        try:
            return msgspec.json.decode(content.removeprefix("```json").strip("`"), type=kind)
        except (msgspec.DecodeError, RecursionError) as error:
            raise _Malformed("The model's answer was not in the form that was asked for.") from error

    def _drop_refused_option(self, reply: Reply) -> bool:
        """Reasoning models refuse both options. They also spend tokens on thought, so their cap is higher."""
        if b"max_tokens" in reply.body and b"max_completion_tokens" in reply.body and "max_tokens" in self._options:
            del self._options["max_tokens"]
            self._options["max_completion_tokens"] = 10 * ANSWER_TOKENS
            return True
        return b"temperature" in reply.body and self._options.pop("temperature", None) is not None

    def _post(self, path: str, request: dict[str, Any]) -> Reply:
        return self._connection.send(path, msgspec.json.encode(request))

    def _decoded(self, reply: Reply, kind: type[T]) -> T:
        origin = self._connection.origin
        if reply.status in (401, 403):  # the server's own words may quote a part of the key
            raise ServerUnusable(f"{origin} did not accept the key (HTTP {reply.status}).")
        if reply.status in (404, 405, 501):
            raise ServerUnusable(f"{origin} does not offer that model at that address: {self._complaint(reply)}")
        if reply.status != 200:
            raise ServerFault(f"{origin} rejected the request: {self._complaint(reply)}")
        try:
            return msgspec.json.decode(reply.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise _Malformed(f"{origin} did not reply as an OpenAI-compatible server does.") from error

    def _complaint(self, reply: Reply) -> str:
        try:
            error = msgspec.json.decode(reply.body)["error"]
            said = str(error["message"] if isinstance(error, dict) else error)
        except (msgspec.DecodeError, UnicodeError, RecursionError, LookupError, TypeError):
            return f"HTTP {reply.status}."
        said = said.replace(self._key, "…") if self._key else said
        return f"{' '.join(said.split())[:200]} (HTTP {reply.status})."


def _strict_schema(kind: type) -> dict[str, Any]:
    """With no references, and every property required: the subset that all servers honour."""
    schema = msgspec.json.schema(kind)
    definitions = schema.pop("$defs", {})

    def inlined(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            properties = definitions[node["$ref"].rpartition("/")[2]]["properties"]
            return {
                "type": "object",
                "properties": {name: inlined(value) for name, value in properties.items()},
                "required": list(properties),
                "additionalProperties": False,
            }
        return node | {"items": inlined(node["items"])} if "items" in node else node

    return inlined(schema)
