"""Which language a text is in: by its script, and then by its commonest words."""

import re
from collections import Counter

_SAMPLE = 1200  # characters, from each of three places
_LEAST_SUPPORT = 5  # "de facto" and "per se" prove nothing
_LEAST_SHARE = 0.06  # of all words, so that a list of names stays English
_LEAD_OVER_ENGLISH = 1.5

_SCRIPTS = {
    "zh": "\u3040-\u30ff\u3400-\u9fff",
    "ko": "\uac00-\ud7af",
    "hi": "\u0900-\u097f",
    "bn": "\u0980-\u09ff",
    "pa": "\u0a00-\u0a7f",
    "gu": "\u0a80-\u0aff",
    "ta": "\u0b80-\u0bff",
    "te": "\u0c00-\u0c7f",
    "kn": "\u0c80-\u0cff",
    "ml": "\u0d00-\u0d7f",
    "th": "\u0e00-\u0e7f",
    "my": "\u1000-\u109f",
    "km": "\u1780-\u17ff",
    "ar": "\u0600-\u06ff\ufb50-\ufdff\ufe70-\ufefc",
    "he": "\u05d0-\u05ea",
    "ru": "\u0400-\u04ff",
    "el": "\u0386-\u03ce",
    "hy": "\u0531-\u0587",
    "ka": "\u10d0-\u10ff",
    "am": "\u1200-\u137f",
}
# Languages that share a script with one above, and the letters that give them away.
_SIBLINGS = {
    "zh": {"ja": "[\u3040-\u30ff]"},
    "ar": {"ur": "[ٹڈڑںے]", "fa": "[پچژگکی]"},
    "ru": {"uk": "[іїєґ]", "sr": "[јљњћђџ]", "bg": "ъ[бвгдзклмнпрстцчш]"},
}
_COMMON_WORDS = {
    "en": """
        the of and to in is that for it with as was on be by at this have from or are not an but
        they which you were his her has had what who how when why does we will would their a i
    """,
    "de": """
        der die das und ist nicht ein eine einen einer einem den dem des mit für auf von zu im sich
        auch wird werden wurde sind hat haben bei nach aus wie wer wann warum welche oder über zum
        zur ich wir sie es dass kann sehr aber war was in an am um viel gibt
    """,
    "fr": """
        le la les des du de un une et est que qui dans pour pas sur au aux avec ce cette il elle
        sont ont été par plus ne se en nous vous je mais ou où quel quelle quels comment combien à a
        très était l d qu
    """,
    "es": """
        el la los las de del un una y es que en por para con no se su sus al lo como más pero fue
        son está este esta muy qué cuál cómo cuánto cuándo dónde hay ha a
    """,
    "it": """
        il lo la gli le di del della dei delle un una e è che in per con non si sono al alla nel
        nella da più ma come anche questo ha quanto quale qual molto a i l
    """,
    "pt": """
        o os as de do da dos das um uma e é que em no na nos para com não se por mais foi são ao seu
        sua como mas muito qual quanto está pelo pela a à
    """,
    "nl": """
        de het een en van is dat die in op te voor met niet zijn er aan ook als bij naar om wordt
        werd heeft maar ik wij ze hoe wat waar uit deze was
    """,
    "sv": """
        och att det som en ett är på för med av till den inte har de om var jag vi från men hur vad
        också kan ska efter i
    """,
    "da": """
        og at det som en et er på for med af til den ikke har de om var jeg vi fra men hvordan hvad
        også kan skal efter blev meget nu i
    """,
    "no": """
        og å at det som en et er på for med av til den ikke har de om var jeg vi fra men hvordan hva
        også kan skal etter ble mye nå i
    """,
    "fi": """
        ja on ei että oli se hän mutta kun myös ovat joka tai kuin sen tämä ole mitä mikä kuinka jo
        vain niin sekä mukaan
    """,
    "pl": """
        w na z się nie do że jest to jak po od za ale czy przez dla są oraz który która był była ile
        co tym i o
    """,
    "cs": """
        se na je že v s z do to pro ale jak jsou byl byla který která nebo také od po při jako kolik
        co ve a o
    """,
    "ro": """
        și şi în de la cu că este pe un o din nu pentru care sunt mai fost să se ce al cât a
    """,
    "hu": """
        az és hogy nem egy is van volt meg de csak már még mint vagy ez azt szerint kell mennyi mi a
    """,
    "tr": """
        ve bir bu için ile da de çok daha olarak olan en gibi ne kadar sonra ama değil var nasıl mi
    """,
    "id": """
        yang dan di ini itu dengan untuk dari tidak akan pada ke adalah dalam juga ada oleh apa
    """,
    "vi": """
        và của là có không được trong cho các những một với này đã người để
    """,
}
# Letters that English does not borrow. They count in words without a capital, which are not names.
_OWN_LETTERS = {
    "de": "ßäöü",
    "fr": "èêçœù",
    "es": "ñáíóú",
    "pt": "ãõçáíóê",
    "sv": "åäö",
    "da": "æøå",
    "no": "æøå",
    "fi": "äö",
    "pl": "ąęłńśźż",
    "cs": "ěřůčšžýáí",
    "ro": "ășțţâî",
    "hu": "őűáöü",
    "tr": "ğışçöü",
}
_WORD = re.compile(r"(?<![\w./@-])[^\W\d_]+(?![\w/@-]|\.\w)")
_FIRST_WORD = re.compile(r"(?:^|[.!?:¿¡\n])\s{0,3}([^\W\d_]+)(?=[ '’])")


def _languages_by_word() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for language, words in _COMMON_WORDS.items():
        for word in words.split():
            table.setdefault(word, []).append(language)
    return table


_LANGUAGES_OF = _languages_by_word()


def detect_language(text: str) -> str:
    """An ISO 639-1 code; English when unsure."""
    if len(text) > 3 * _SAMPLE:
        starts = (0, len(text) // 3, 2 * len(text) // 3)
        text = "\n".join(text[start : start + _SAMPLE] for start in starts)
    return _by_script(text) or _by_words(text)


def _by_script(text: str) -> str | None:
    if text.isascii():
        return None
    others = "".join(
        letter for letter in text if letter > "\u0385" and not "\u1e00" <= letter < "\u3040"
    )
    latin = len(re.findall("[A-Za-z]", text))
    if len(others) < max(2, latin / 8):
        return None
    counts = {
        language: len(re.findall(f"[{letters}]", others)) for language, letters in _SCRIPTS.items()
    }
    language = max(counts, key=counts.__getitem__)
    letters_per_character = 3 if language in ("zh", "ko") else 1
    if counts[language] * letters_per_character < max(2, latin / 2):
        return None
    for sibling, letters in _SIBLINGS.get(language, {}).items():
        if len(re.findall(letters, others)) > counts[language] * (
            0.05 if sibling == "ja" else 0.01
        ):
            return sibling
    return language


def _by_words(text: str) -> str:
    words = _WORD.findall(text)
    # Elsewhere than at a sentence's start, a capital marks a name: "Los Angeles", "De Niro".
    counts = Counter(words + [word.lower() for word in _FIRST_WORD.findall(text) if word.istitle()])
    votes = Counter[str]()
    support = Counter[str]()  # letters of distinct words that English lacks, up to three a word
    for word, count in counts.items():
        languages = _LANGUAGES_OF.get(word, [])
        if not languages and not word.isascii() and word.islower():
            languages = [name for name, own in _OWN_LETTERS.items() if set(own) & set(word)]
        for language in languages:
            votes[language] += count
            if "en" not in languages and len(word) > 1:
                support[language] += min(len(word), 3)
    needed = max(_LEAD_OVER_ENGLISH * votes["en"], _LEAST_SHARE * len(words))
    likely = [name for name in votes if votes[name] > needed and support[name] >= _LEAST_SUPPORT]
    return max(likely, key=lambda name: 3 * votes[name] + support[name], default="en")
