"""What the reader wants to know: a topic, a question, or the gist."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from excerpta.document import collapse
from excerpta.errors import UsageError
from excerpta.hints import did_you_mean

GENERAL = "summary"
"""The topic name under which a summary without topics is reported."""
MAX_FOCUS_CHARACTERS = 10_000


@dataclass(frozen=True)
class Topic:
    """A name, and whatever else describes the topic. `ignore` marks a bin for everything else."""

    name: str
    description: str = ""
    _: KW_ONLY
    keywords: Sequence[str] = ()
    examples: Sequence[str] = ()
    ignore: bool = False

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise UsageError('A topic has no name. Write it as "name" or "name: description".')
        if len(self.name) + len(self.description) > MAX_FOCUS_CHARACTERS:
            raise UsageError(
                f"{self.name[:40]!r} is longer than {MAX_FOCUS_CHARACTERS:,} characters. Cut it."
            )
        for name in ("keywords", "examples"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))


def parse_topic(text: str) -> Topic:
    """Read `name` or `name: description`. A colon inside a time or a URL divides nothing."""
    for at, mark in enumerate(text):
        inside_token = text[at - 1 : at].isdigit() and text[at + 1 : at + 2].isdigit()
        if mark in ":\N{FULLWIDTH COLON}" and not inside_token and text[at + 1 : at + 3] != "//":
            return Topic(collapse(text[:at]), collapse(text[at + 1 :]))
    return Topic(collapse(text))


def choose_topics(
    wanted: str | Topic | Iterable[str | Topic] | None,
    known: Sequence[Topic] = (),
    *,
    only_known: bool = False,
) -> list[Topic]:
    """The topics to summarize by: those `wanted`, or else all `known` ones that are not ignored.

    A bare name picks a known topic. A description or a question adds one, unless `only_known`.
    """
    if isinstance(wanted, Mapping):
        wanted = [Topic(name, description) for name, description in wanted.items()]
    entries = [wanted] if isinstance(wanted, str | Topic) else list(wanted or ())
    if not entries:
        return [topic for topic in known if not topic.ignore]
    by_name = {topic.name: topic for topic in known}
    chosen: dict[str, Topic] = {}
    for entry in entries:
        if not isinstance(entry, str | Topic):
            raise UsageError(
                f'A topic is a Topic or a str such as "name: description", not {entry!r}.'
            )
        topic = by_name.get(entry) or parse_topic(entry) if isinstance(entry, str) else entry
        bare = topic == Topic(topic.name) and not topic.name.endswith("?")
        if topic.name in by_name and (bare or only_known):
            topic = by_name[topic.name]
        elif by_name and (bare or only_known):
            hint = did_you_mean(topic.name, by_name)
            raise UsageError(
                f"There is no topic {topic.name!r}.{hint} Known: {', '.join(by_name)}."
            )
        if chosen.setdefault(topic.name, topic) != topic:
            raise UsageError(f"Two different topics are named {topic.name!r}. Rename one.")
    return list(chosen.values())


@dataclass(frozen=True, kw_only=True)
class Focus(Topic):
    """A topic as the pipeline sees it: a question and "no topic at all" are topics too."""

    kind: Literal["topic", "question", "general"] = "topic"
    references: tuple[str, ...] = ()
    """Reference summaries, one sentence a line where that is known, for the upper bounds."""
    depth: int = 2
    """About how many sentences the budget holds, so that a cascade knows how far to look."""

    def __post_init__(self) -> None:
        super().__post_init__()
        said = "".join([self.name, self.description, *self.keywords, *self.examples])
        if not any(map(str.isalnum, said)):
            raise UsageError(
                f"The {self.kind} {self.name!r} has no word in it. Say what to look for."
            )

    @property
    def query(self) -> str:
        """The words to search for: the name and the description."""
        if self.kind == "general":
            return ""
        name = self.name.replace("_", " ") if self.kind == "topic" else self.name
        return f"{name}: {self.description}" if self.description else name

    @classmethod
    def on(cls, topic: Topic, references: Sequence[str] = ()) -> "Focus":
        return cls(
            topic.name,
            topic.description,
            keywords=topic.keywords,
            examples=topic.examples,
            references=tuple(references),
        )

    @classmethod
    def question(cls, text: str, references: Sequence[str] = ()) -> "Focus":
        if not text.strip():
            raise UsageError(
                'The question is empty. Ask something, such as "What triggers asthma?"'
            )
        return cls(text.strip(), kind="question", references=tuple(references))

    @classmethod
    def general(cls, references: Sequence[str] = ()) -> "Focus":
        return cls(GENERAL, kind="general", references=tuple(references))
