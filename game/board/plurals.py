"""A number with its noun, for every package that words a count."""


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("sh") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"
