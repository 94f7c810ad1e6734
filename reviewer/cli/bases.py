"""`reviewer bases`"""

import argparse
from collections.abc import Callable
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import add_import_options
from reviewer.cli.inputs import open_file
from reviewer.cli.pragmatic import add_consent_option, fetch_models, obtain_consent
from reviewer.cli.profile_option import add_profile_option
from reviewer.detectors.pragmatic import domain
from reviewer.detectors.pragmatic.job import contents_of
from reviewer.detectors.pragmatic.keywords import DEFAULT_KEYWORDS
from reviewer.detectors.pragmatic.knowledge.crawl import DEFAULT_PAGES
from reviewer.detectors.pragmatic.knowledge.library import BasesInfo, Expertise, all_bases, bases_named, remove_bases
from reviewer.detectors.pragmatic.settings import change_pragmatic_settings, load_pragmatic_settings
from reviewer.extraction import load_source
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.source import reading
from reviewer.model.errors import ReviewerError
from reviewer.review.checking import context_of


def configure(parser: argparse.ArgumentParser) -> None:
    output.add_format_option(parser)
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(title="actions (with none, the bases are listed)", metavar="ACTION")

    def action(
        name: str, summary: str, function: Callable[[argparse.Namespace], None], *, named: bool = True
    ) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False)
        added.set_defaults(action=function)
        if named:
            added.add_argument("name", metavar="NAME", help="of the bases")
        return added

    folders = action("folders", "build bases from the team's documents", _from_folders)
    for level in Expertise:
        name = level.name.lower()
        folders.add_argument(f"--{name}", metavar="FOLDER", type=Path, required=True, help=f"the {name} texts")
    add_consent_option(folders)
    keywords = action("keywords", "print a specification's keywords, to edit before a crawl", _keywords, named=False)
    keywords.add_argument("file", metavar="FILE", type=Path, help="a specification or a project")
    keywords.add_argument("--count", type=int, default=DEFAULT_KEYWORDS, help="how many (default: %(default)s)")
    add_profile_option(keywords)
    add_import_options(keywords)
    crawl = action("crawl", "build bases from a wiki", _from_wiki)
    crawl.add_argument("--keywords", metavar="FILE", type=Path, required=True, help="one on each line")
    add_crawl_options(crawl, required=True)
    add_consent_option(crawl)
    action("use", 'use these bases from now on; "" for none', _use)
    action("remove", "delete bases", _remove)


def add_crawl_options(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument("--wiki", metavar="ADDRESS", required=required, help='crawl this api.php, or "wikipedia"')
    parser.add_argument("--contact", default="", help="your e-mail or web address; Wikipedia requires it")
    parser.add_argument("--pages", type=int, default=DEFAULT_PAGES, help="the most to fetch (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    arguments.action(arguments)
    return 0


def _list(arguments: argparse.Namespace) -> None:
    chosen = load_pragmatic_settings().bases
    if arguments.format == "json":
        shown = ("name", "source", "embedder", "texts", "chunks", "keywords", "time")
        listed = [{key: getattr(info, key) for key in shown} | {"in_use": info.name == chosen} for info in all_bases()]
        output.say_json({"bases": listed})
        return
    for info in all_bases():
        output.say(_described(info) + " In use." * (info.name == chosen))
    if not all_bases():
        output.note("There are no bases yet. `reviewer bases --help` says how to build them.")


def _keywords(arguments: argparse.Namespace) -> None:
    if arguments.count < 1:
        raise ReviewerError("--count must be 1 or more.")
    with open_file(arguments.file, arguments) as review, output.progress("Finding keywords") as progress:
        found = domain.suggest_keywords(contents_of(context_of(review)), arguments.count, progress)
    if not found:
        raise ReviewerError(f"No keywords were found in {arguments.file.name}. Write some yourself, one on each line.")
    output.say("\n".join(found))


def _from_folders(arguments: argparse.Namespace) -> None:
    _build(
        domain.plan_folders(arguments.name, {level: getattr(arguments, level.name.lower()) for level in Expertise}),
        arguments,
    )


def _from_wiki(arguments: argparse.Namespace) -> None:
    with reading(arguments.keywords):
        keywords = decode(load_source(arguments.keywords).data)[0].splitlines()
    _build(domain.plan_crawl(arguments.name, arguments.wiki, arguments.contact, keywords, arguments.pages), arguments)


def _build(plan: domain.Plan, arguments: argparse.Namespace) -> None:
    info = build_with_consent(plan, arguments)
    change_pragmatic_settings(bases=info.name)
    output.say(f"{_described(info)} In use.")


def build_with_consent(plan: domain.Plan, arguments: argparse.Namespace) -> BasesInfo:
    settings = load_pragmatic_settings()
    fetch_models(settings)
    if any(info.name.casefold() == plan.name.casefold() for info in all_bases()):
        output.note(f"The bases “{plan.name}” are there already. The new ones will take their place.")
    if isinstance(plan, domain.CrawlPlan):
        output.note(f"Keywords: {', '.join(plan.keywords)}.")
        output.note(domain.estimate_of(plan, settings))
    obtain_consent(domain.disclosures_of(plan, settings), arguments)
    with output.progress("Gathering texts") as gathering, output.progress("Embedding") as embedding:
        info, notes = domain.build(plan, settings, True, gathering, embedding)
    for note in notes:
        output.note(note)
    return info


def _use(arguments: argparse.Namespace) -> None:
    output.say(change_pragmatic_settings(bases=bases_named(arguments.name).name if arguments.name else "").method)


def _remove(arguments: argparse.Namespace) -> None:
    name = bases_named(arguments.name).name
    remove_bases(name)
    if load_pragmatic_settings().bases == name:
        change_pragmatic_settings(bases="")
    output.note(f"Removed the bases “{name}”.")


def _described(info: BasesInfo) -> str:
    return f"{info.name}: {info.summary}"
