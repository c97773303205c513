"""Methods, models and other systems, compared on one data set."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from os import PathLike, fspath
from typing import Any, Unpack

from excerpta.errors import InputError, UsageError
from excerpta.evaluation.datasets import load_items
from excerpta.evaluation.items import Item
from excerpta.evaluation.measures import Marked, Measure, Rouge, lengths
from excerpta.evaluation.outputs import read_outputs
from excerpta.evaluation.result import Evaluation, System
from excerpta.evaluation.signature import signature
from excerpta.evaluation.starred import plan_items, run_starred
from excerpta.evaluation.systems import Output, run_system
from excerpta.hints import some_of
from excerpta.methods import DEFAULT_METHOD, find_preset
from excerpta.metrics.bootstrap import estimate, paired_bootstrap
from excerpta.options import OptionArguments, Options
from excerpta.summarizer import Place, Summarizer, Topics
from excerpta.topic import Topic, choose_topics

logger = logging.getLogger(__name__)


def evaluate(
    data: Place,
    methods: str | Iterable[str] | Mapping[str, Summarizer] = (),
    *,
    outputs: Place | Iterable[Place] = (),
    topics: Topics = None,
    documents: Place | None = None,
    rouge: str | None = None,
    truncate: int | None = None,
    starred: bool = False,
    by: str | None = None,
    **options: Unpack[OptionArguments],
) -> Evaluation:
    """Score methods on `data`, a JSON Lines file or a DUC folder, and test their differences.

    `methods` are presets' names, or summarizers by the names to report them under. `outputs` are
    files of other systems' summaries. `by` names the measure to rank by, such as "rouge2-recall".
    """
    files = [fspath(p) for p in ([outputs] if isinstance(outputs, str | PathLike) else outputs)]
    if Options(**options).has_budget and starred:
        raise UsageError(
            "The starred evaluation takes its lengths from the references, not a budget."
        )
    summarizers = _summarizers(methods, files)
    bounds = [name for name, summarizer in summarizers.items() if _is_upper_bound(name)]
    known = _known_topics(topics, summarizers)
    wanted = [topic for topic in known if not topic.ignore]
    items = everything = load_items(data, documents)
    _check_fit(items, wanted, summarizers, bounds)
    given = {
        file: dict(zip(_ids(items), read_outputs(file, items, wanted), strict=True))
        for file in files
    }
    plans = plan_items(items, known, wanted) if starred else {}
    left_out = [item.id for item in items if starred and item.id not in plans]
    if left_out:
        logger.warning("warning: left out, with no reference on the topics: %s.", some_of(left_out))
        items = [item for item in items if item.id in plans]

    overlap = Rouge(items, rouge, truncate) if items[0].references else None
    marked = Marked(items, [t.name for t in wanted]) if items[0].marks and not starred else None

    def measure(results: Sequence[Output]) -> dict[str, Measure]:
        found = [judge.measure(results) for judge in (overlap, marked) if judge]
        return {name: value for part in found for name, value in part.items()}

    results = {file: [given[file][item.id] for item in items] for file in files}
    if by:  # a wrong name is refused before the methods run
        _ranking_measure(by, items, wanted, {"": measure([Output([], {})] * len(items))})
    for name, summarizer in summarizers.items():
        if starred:
            results[name] = run_starred(name, summarizer, items, plans)
        else:
            results[name] = run_system(name, summarizer, items, wanted, options)
    measures = {name: measure(results[name]) for name in (*summarizers, *files)}
    by = _ranking_measure(by, items, wanted, measures)
    systems = [
        _system(name, found, results[name], items, upper_bound=name in bounds)
        for name, found in measures.items()
    ]
    systems.sort(key=lambda system: -system.scores[by].value)
    settings = {
        "systems": ",".join(measures),
        "rouge": overlap and overlap.kind,
        "truncate": truncate,
        "topics": ",".join(topic.name for topic in wanted),
        "starred": starred and "yes",
    }
    used: OptionArguments = {"context": False, "always_answer": True} if starred else options
    return Evaluation(
        signature=signature(everything, used, settings),
        items=_ids(items),
        left_out=tuple(left_out),
        by=by,
        systems=tuple(systems),
        comparisons={
            (a, b): paired_bootstrap(
                measures[a][by].rows, measures[b][by].rows, measures[a][by].statistic
            )
            for a, b in combinations([system.name for system in systems], 2)
        },
    )


def _ids(items: Sequence[Item]) -> tuple[str, ...]:
    return tuple(item.id for item in items)


def _summarizers(
    methods: str | Iterable[str] | Mapping[str, Summarizer], files: Sequence[str]
) -> Mapping[str, Summarizer]:
    if not isinstance(methods, Mapping):
        is_single = isinstance(methods, str) or not isinstance(methods, Iterable)
        names: list[Any] = [methods] if is_single else list(methods)
        if not all(isinstance(name, str) for name in names):
            raise UsageError('A summarizer needs a name in the report. Give {"name": summarizer}.')
        methods = {name: Summarizer(name) for name in names}
    if twice := [file for file in files if file in methods]:
        raise UsageError(
            f"{twice[0]} names both a method and a file. Write the file as ./{twice[0]}."
        )
    return methods if methods or files else {DEFAULT_METHOD: Summarizer()}


def _is_upper_bound(name: str) -> bool:
    try:
        return find_preset(name).upper_bound
    except UsageError:  # a model's name
        return False


def _known_topics(topics: Topics, summarizers: Mapping[str, Summarizer]) -> list[Topic]:
    """The topics given, or else the first model's, so that all systems do the same task."""
    learned = next((s.topics for s in summarizers.values() if s.topics), ())
    if isinstance(topics, Mapping):
        topics = choose_topics(topics)
    entries = [topics] if isinstance(topics, str | Topic) else list(topics or ())
    if not entries:
        return list(learned)
    return choose_topics(entries, () if all(isinstance(e, Topic) for e in entries) else learned)


def _check_fit(
    items: Sequence[Item],
    topics: Sequence[Topic],
    summarizers: Mapping[str, Summarizer],
    bounds: Sequence[str],
) -> None:
    if items[0].question and topics:
        raise UsageError("This data set has its own questions. Give it no topics and no model.")
    if bounds and not items[0].references:
        raise InputError(
            f"{bounds[0]} reads reference summaries, and there is none in {some_of(_ids(items))}. "
            'Give each record a "summary", or leave the method out.'
        )
    for summarizer in summarizers.values():
        choose_topics(topics, summarizer.topics, only_known=bool(summarizer.topics))


def _ranking_measure(
    by: str | None,
    items: Sequence[Item],
    topics: Sequence[Topic],
    measures: Mapping[str, Mapping[str, Measure]],
) -> str:
    if unscored := [name for name, found in measures.items() if not found]:
        raise InputError(
            f'{unscored[0]}: the data set has only labels, so each output needs "labels" too.'
        )
    first = next(iter(measures.values()))
    shared = [name for name in first if all(name in found for found in measures.values())]
    usual = ["marked-f1"] * bool(topics) + ["rouge2-recall"] * bool(items[0].question)
    for choice in [by] if by else [*usual, "rouge2-f1", "marked-f1"]:
        if found := [name for name in shared if name.lower() == choice.lower()]:
            return found[0]
    raise UsageError(f"There is no measure {by!r} here. Rank by one of: {', '.join(shared)}.")


def _system(
    name: str,
    measures: Mapping[str, Measure],
    outputs: Sequence[Output],
    items: Sequence[Item],
    *,
    upper_bound: bool,
) -> System:
    empty = [item.id for item, output in zip(items, outputs, strict=True) if not output.sentences]
    if empty and items[0].references:
        logger.warning("warning: %s gave nothing for %s: ROUGE 0 there.", name, some_of(empty))
    measures = {**measures, **lengths(outputs)}
    return System(
        name=name,
        upper_bound=upper_bound,
        scores={key: estimate(found.rows, found.statistic) for key, found in measures.items()},
        per_item={key: m.rows.tolist() for key, m in measures.items() if m.statistic is None},
        empty=tuple(empty),
    )
