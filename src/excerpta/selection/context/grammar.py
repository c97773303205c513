"""What grammar alone tells of a pronoun: whether it is empty, and what it can stand for."""

import re

from excerpta.selection.context import lexicon as lex
from excerpta.selection.context.mentions import Mention, Parse

_FITS = ("none", "other", "subject", "bound")
_NEVER = {"he": ("she", "group", "time"), "she": ("he", "group", "time")}
# These match the lower-case tokens from the pronoun on, joined by spaces.
_EMPTY = re.compile(
    r"""they\ (?:call|say\ that)\b | it\ (?:
      (?:(?:'s|is|was|be|been|becomes?|became|seems?|remains?|would|will|may|might|could|can|should
          |must|shall|has|had|'d|'ll|not|n't|also|now|still|thus|therefore|further|often|later
          |then|\w+ly)\ )+
      (?:(?:very|more|most|so|too|quite|less|well|a|an|no|of|\w+ly)\ )*
      (?:(?!the\ )\w+(?:-\w+)?\ (?:and\ \w+\ |,\ (?:\w+\ ){1,4},\ |(?:by|to|from)\ (?:\w+\ ){1,7})?
          (?:that|whether|how|why|if|as\ to|as\ follows)\b
        | (?:\w+(?:ible|able|ant|ent|ful|ial|ary|ive|al|ous|ing)|hard|easy|easier|best|better|time
            |difficult|safe|fair|good|nice|common|wise|rare|idea|appropriate|right|wrong|myth|open
            |mistake|error|forbidden|prohibited|enough|usual|vital|hard|early|late)
          \ (?:for\ (?:\w+\ ){1,5})?(?:not\ )?to\b
        | worth\b | the\ (?:first\ time|case\ that) | common\ ground | (?:up\ to|for)\ (?:you|the) )
      | (?:\w+ly\ )?(?:seems?|seemed|appears?|appeared|follows|turns\ out|turned\ out|looks\ like)
        \ (?:that|as|like|to\ me|from)\b
      | (?:\w+\ )?(?:takes?|took)\ (?:\w+\ ){1,5}to\b
      | (?:\w+er|more\ \w+|hard|easy|difficult|\w*possible|clear|necessary)\ (?:to|for|that)\b
      | (?:does|did)\ (?:not|n't)\ (?:matter\ (?:if|wh\w+|how|that)|(?:follow|appear|seem)\ that)\b
      | otherwise | comes\ to\b | (?:is|was|'s)\ (?:raining|snowing) | rained | snowed )""",
    re.VERBOSE,
)


def worth_resolving(own: Parse) -> list[int]:
    """The first pronoun of each group, since later ones mostly follow it; never an empty "it"."""
    firsts: dict[str, int] = {}
    for at in own.pronouns:
        empty = _EMPTY.match(
            " ".join(word for word in own.lower[at : at + 14] if word not in '“”"')
        )
        either = {own.word(at + 1), own.word(at - 1)} & {"or", "/"} and {"he", "she"} <= own.groups
        # "He or she" is nobody in particular, once the sentence has named anyone.
        if not (empty or (either and _follows_a_mention(own, at))):
            firsts.setdefault(lex.PRONOUNS[own.lower[at]], at)
    return list(firsts.values())


def _follows_a_mention(own: Parse, at: int) -> bool:
    return any(mention.last < at for mention in own.mentions)


def fit(own: Parse, at: int) -> str:
    """The best referent that a reader has met in the pronoun's own sentence: one of `_FITS`."""
    group = lex.PRONOUNS[own.lower[at]]
    fits = [
        _fit_of(own, at, mention)
        for mention in own.mentions
        if mention.last < at and (agrees(mention, group) or _is_party(mention, group))
    ]
    return max(fits, key=_FITS.index, default="none")


def _is_party(mention: Mention, group: str) -> bool:
    """Whether it is a role such as "the Tenant", which a contract calls "it"."""
    return group == "it" and mention.nature == "person" and mention.kind != "noun"


def _fit_of(own: Parse, at: int, mention: Mention) -> str:
    form, before = own.lower[at], own.word(at - 1)
    personal = lex.PRONOUNS[form] in ("he", "she")
    possessive = form in lex.POSSESSIVES and (form != "her" or own.category(at + 1) == "WORD")
    between = own.lower[mention.last + 1 : at]
    new_clause = any(word in lex.SUBORDINATORS or word in ("and", "or", ";") for word in between)
    if mention.role not in ("subject", "clause"):
        if possessive and not personal and len(between) < 6:
            return "subject"  # "the right of people to be safe in their homes"
        return "other" if before != "," or new_clause else "none"
    if before == "," and own.word(mention.lead) in lex.SUBORDINATORS:
        return "subject"  # "When the pump failed, it ..."
    if before == "," and own.category(0) in {"VERB", "ING", *lex.PREPOSITIONS}:
        return "none"  # "At the pumping station, it ..."
    reported = before == "that" or own.category(at - 1) == "SAID"
    if (possessive or reported) and form not in ("him", "them"):
        return "subject" if personal else "bound"  # "The firm says that it ..."
    # Within one clause they differ: in "Varga met him", he is never Varga.
    later_clause = new_clause and any(map(own.is_finite, range(mention.last + 1, at)))
    return "subject" if later_clause else "none"


def agrees(mention: Mention, group: str) -> bool:
    """Whether a mention has the pronoun's gender and number, as far as its words show."""
    if group in ("he", "she"):
        # Without an article, "Jones" is a name and no plural.
        unknown = not mention.nature or (mention.nature == "plural" and not mention.determiner)
        return mention.nature in (group, "person") or (mention.kind != "noun" and unknown)
    plural = mention.nature == "plural" or (mention.nature == "place" and mention.head[-1] == "s")
    if group == "they":
        return plural or mention.joined
    return mention.nature not in ("he", "she", "person", "plural")


def may_be(mention: Mention, group: str) -> bool:
    if group in ("he", "she"):
        human = mention.nature in (group, "person", "agent")
        return human or (mention.kind != "noun" and mention.nature not in _NEVER[group])
    return mention.nature not in ("he", "she") or group == "they"


def may_follow(own: Parse, at: int, mention: Mention) -> bool:
    """Whether the pronoun may point ahead, as in "Despite his origins, Varga left"."""
    fronted = own.lower[0] not in ("he", "she", "it", "they") and own.word(at - 1) != ","
    after_comma = "," in own.lower[max(mention.first - 2, at) : mention.first]
    return fronted and after_comma and mention.role in ("subject", "clause")
