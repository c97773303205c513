"""Which language a text is in."""

import re

_SCRIPTS = {
    "ja": "[\u3040-\u30ff]",
    "zh": "[\u4e00-\u9fff]",
    "hi": "[\u0900-\u097f]",
    "ar": "[\u0600-\u06ff]",
}


def detect_language(text: str) -> str:
    """An ISO 639-1 code; English when unsure."""
    sample = text[:2000]
    for language, letters in _SCRIPTS.items():
        if len(re.findall(letters, sample)) > len(sample) / 6:
            return language
    german = len(re.findall(r"\b(?:der|das|und|ist|für|eine?|nicht)\b", sample))
    return "de" if german > 1 + sample.count(" the ") else "en"
