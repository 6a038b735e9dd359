"""The marks by which plain text shows a quotation or code."""


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def fenced(code: str) -> str:
    return f"```\n{code}\n```"
