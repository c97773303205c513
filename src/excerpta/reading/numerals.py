"""The numbers of automatic lists, which Word and HTML leave for the reader to count."""

_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "m cm d cd c xc l xl x ix v iv i".split(),
        strict=True,
    )
)


def numeral(number: int, form: str) -> str:
    """`number` in a form that has Word's name: "decimal", "lowerLetter", "upperRoman"."""
    text = "" if form == "none" else f"{number:02}" if form == "decimalZero" else str(number)
    if form.endswith("Letter") and 0 < number < 800:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif form.endswith("Roman") and 0 < number < 4000:
        text = ""
        for size, letters in _ROMAN:
            times, number = divmod(number, size)
            text += letters * times
    return text.upper() if form.startswith("upper") else text
