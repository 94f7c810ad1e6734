"""`reviewer engine`"""

import argparse
import getpass
import sys
from dataclasses import asdict, replace

from reviewer.cli import output
from reviewer.detectors.pragmatic.assembly import try_server
from reviewer.detectors.pragmatic.knowledge.keys import KEY_VARIABLE, keep_key
from reviewer.detectors.pragmatic.knowledge.store import clear_caches
from reviewer.detectors.pragmatic.settings import (
    CONTEXT_TOKENS,
    EMBEDDING_TOKENS,
    TIMEOUT_SECONDS,
    EngineKind,
    change_pragmatic_settings,
    load_pragmatic_settings,
)
from reviewer.model.errors import ReviewerError

_RANGES = {"context_tokens": CONTEXT_TOKENS, "embedding_tokens": EMBEDDING_TOKENS, "timeout": TIMEOUT_SECONDS}
_SERVER_OPTIONS = ("address", "model", "embedding_model", *_RANGES)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("engine", nargs="?", choices=[kind.value for kind in EngineKind], help="use this from now on")
    parser.add_argument("--address", help="of an OpenAI-compatible server")
    parser.add_argument("--model", help="for questions, verification and rewrites")
    parser.add_argument("--embedding-model", metavar="MODEL", help='the server\'s; "" for MiniLM on this computer')
    parser.add_argument("--context-tokens", metavar="N", type=int, help="the model's context window")
    parser.add_argument("--embedding-tokens", metavar="N", type=int, help="the most that the embedding model reads")
    parser.add_argument("--timeout", metavar="SECONDS", type=int, help="for one request")
    parser.add_argument(
        "--store-key", action="store_true", help=f"ask for a key for the keyring; or set {KEY_VARIABLE}"
    )
    parser.add_argument("--test", action="store_true", help="send the server a fixed sentence")
    parser.add_argument("--forget", action="store_true", help="delete the caches, and ask again before sending text")
    output.add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    changes = {name: value for name in _SERVER_OPTIONS if (value := getattr(arguments, name)) is not None}
    for name, (low, high) in _RANGES.items():
        if not low <= changes.get(name, low) <= high:
            raise ReviewerError(f"--{name.replace('_', '-')} is out of range. It must be from {low:,} to {high:,}.")
    if (arguments.store_key or arguments.test) and not replace(load_pragmatic_settings(), **changes).has_server:
        raise ReviewerError("No server is set up. Give --address and --model.")
    changes |= {"engine": EngineKind(arguments.engine)} if arguments.engine else {}
    changes |= {"trusted": ()} if arguments.forget else {}
    settings = change_pragmatic_settings(**changes) if changes else load_pragmatic_settings()
    if arguments.forget:
        clear_caches()
        output.note("Deleted the caches, and your consent to send text.")
    if arguments.store_key:
        typed = getpass.getpass("Key (empty to delete it): ") if sys.stdin.isatty() else sys.stdin.readline()
        keep_key(settings.address, typed.strip())
        output.note("The key is in the keyring." if typed.strip() else "The keyring now has no key for this server.")
    if arguments.test:
        output.note(try_server(settings.for_rewrites))
    if arguments.format == "json":
        output.say_json(asdict(settings))
    else:
        idle = " It only suggests rewrites, until you run `reviewer engine server`." * (not settings.uses_server)
        output.say(settings.method + f" The server is {settings.address}.{idle}" * settings.has_server)
    return 0
