"""A client for any OpenAI-compatible server. It uses only what Ollama, llama.cpp, vLLM and OpenAI have in common."""

import os
import re
import time
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from reviewer.detectors.pragmatic.knowledge.addresses import checked_address
from reviewer.detectors.pragmatic.knowledge.store import Store, key_of
from reviewer.detectors.pragmatic.knowledge.web import Connection, Pause, Reply, ServerFault, ServerUnusable
from reviewer.model.errors import ReviewerError

T = TypeVar("T")

ANSWER_TOKENS = 600
THINKING_TOKENS = 6000  # a model's thoughts count against the cap
CHARACTERS_A_TOKEN = 3  # errs towards too many tokens, so that a prompt which seems to fit does
_OLLAMA_PORT = 11434


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: dict[str, Any] | None = None


class _Listed(msgspec.Struct):
    """A model or an embedding."""

    id: str = ""
    index: int = -1
    embedding: list[float] = []


class _List(msgspec.Struct):
    data: list[_Listed] | None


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
        # What a server refuses is given up for the rest of the run.
        self._options: dict[str, object] = {"temperature": 0, "reasoning_effort": "none"}
        self._cap_name, self._cap = "max_tokens", ANSWER_TOKENS
        self._formats = ["json_schema", "json_object"]
        self._replies = Store("replies")
        self.prompt_characters = (context_tokens - ANSWER_TOKENS) * CHARACTERS_A_TOKEN

    def ask(self, model: str, instructions: str, data: object, kind: type[T], *, cached: bool = True) -> T:
        """`data` travels as JSON in a message of its own, so no text in it can pose as the instructions."""
        schema = msgspec.json.encode(_strict_schema(kind)).decode()
        system = f"{instructions}\nReply with one JSON object of this schema: {schema}"
        user = msgspec.json.encode(data).decode()
        if len(system) + len(user) > self.prompt_characters:
            raise ServerFault("The text is too long for the model's context window, as the settings give it.")
        key = key_of(self._connection.address, model, system, user)
        if cached and (known := self._replies.get(key)):
            return msgspec.json.decode(known, type=kind)
        try:
            answer = self._complete(model, system, user, kind)
        except _Malformed:
            answer = self._complete(model, system, user, kind)
        self._replies.put({key: msgspec.json.encode(answer)})
        return answer

    def embed(self, model: str, texts: list[str]) -> list[list[float]]:
        request = msgspec.json.encode({"model": model, "input": [text.strip() or "-" for text in texts]})
        found = self._decoded(self._connection.send("/embeddings", request), _List).data or []
        found.sort(key=lambda entry: entry.index)
        sizes = {len(entry.embedding) for entry in found}
        if [entry.index for entry in found] != list(range(len(texts))) or len(sizes) != 1 or 0 in sizes:
            raise ServerFault("The server did not return one embedding for each text.")
        return [entry.embedding for entry in found]

    def models(self) -> list[str]:
        return [entry.id for entry in self._decoded(self._connection.send("/models"), _List).data or ()]

    def _complete(self, model: str, system: str, user: str, kind: type[T]) -> T:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        while True:
            request = {"model": model, "messages": messages, self._cap_name: self._cap, **self._form(kind)}
            reply = self._connection.send("/chat/completions", msgspec.json.encode(request | self._options))
            if reply.status not in (400, 422) or not self._give_up_option(reply.body):
                break
        completion = self._decoded(reply, _Completion)
        if not completion.choices:
            raise _Malformed("The server's reply held no answer.")
        choice = completion.choices[0]
        content = (choice.message.content or "").rpartition("</think>")[2].strip()
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise ServerFault("The model refused to answer.")
        if choice.finish_reason == "length":
            # An answer that had begun is more likely running in circles, and would only do so for longer.
            if content.startswith(("{", "`")) or self._cap == THINKING_TOKENS:
                raise ServerFault("The model's answer was cut off.")
            self._cap = THINKING_TOKENS
            return self._complete(model, system, user, kind)
        # Ollama drops the start of a long prompt without a word. No tokenizer makes fewer tokens than words.
        if (completion.usage or {}).get("prompt_tokens") in range(1, len(f"{system} {user}".split())):
            raise ServerFault("The server cut the prompt short. Lower the context window in the settings.")
        try:
            return msgspec.json.decode(content[content.find("{") : content.rfind("}") + 1], type=kind)
        except (msgspec.DecodeError, RecursionError) as error:
            raise _Malformed("The model's answer was not in the form that was asked for.") from error

    def _form(self, kind: type) -> dict[str, object]:
        """The strictest that the server takes. The instructions give the schema as well."""
        if not self._formats:
            return {}
        strict = {"json_schema": {"name": "a", "strict": True, "schema": _strict_schema(kind)}}
        return {"response_format": {"type": self._formats[0], **(strict if self._formats[0] in strict else {})}}

    def _give_up_option(self, complaint: bytes) -> bool:
        if b"max_completion_tokens" in complaint and self._cap_name == "max_tokens":  # a reasoning model's
            self._cap_name, self._cap = "max_completion_tokens", THINKING_TOKENS
        elif refused := [name for name in self._options if name.partition("_")[0].encode() in complaint.lower()]:
            del self._options[refused[0]]
        elif self._formats and re.search(rb"(?i)response.format|json.(?:schema|object|mode)|structured", complaint):
            del self._formats[0]
        else:
            return False
        return True

    def _decoded(self, reply: Reply, kind: type[T]) -> T:
        origin = self._connection.origin
        # In these two the server's own words may quote a part of the key.
        if reply.status == 401:
            raise ServerUnusable(f"{origin} did not accept the key (HTTP 401).")
        if reply.status == 403:
            raise ServerUnusable(f"{origin} refuses access (HTTP 403). A firewall or the account's rights may bar it.")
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


def find_ollama() -> tuple[str, list[str]]:
    """The address and the chat models of the Ollama on this computer. Of its own setting, only the port counts."""
    port = re.search(r":(\d{1,5})/?$", os.environ.get("OLLAMA_HOST", "").strip())
    address = f"http://127.0.0.1:{port[1] if port else _OLLAMA_PORT}/v1"
    try:
        models = [name for name in ModelServer(address, timeout=5).models() if not re.search("embed|minilm|bge", name)]
    except ServerFault as error:
        raise ReviewerError(f"No Ollama answers at {address}. Start it, or enter its address.") from error
    if not models:
        raise ReviewerError("Ollama is running, but has no chat model. Fetch one with “ollama pull”.")
    return address, sorted(models, key=lambda name: name.endswith("cloud"))


def _strict_schema(kind: type) -> dict[str, Any]:
    """With no references, and every property required: the subset that all servers honour."""
    schema = msgspec.json.schema(kind)
    definitions = schema.pop("$defs", {})

    def inlined(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            properties = definitions[node["$ref"].rpartition("/")[2]]["properties"]
            fields = {name: inlined(value) for name, value in properties.items()}
            return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        return node | {"items": inlined(node["items"])} if "items" in node else node

    return inlined(schema)
