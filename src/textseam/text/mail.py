"""How mail programs mark an earlier mail in the text of a later one."""

import re

_LABELS = {
    "from": "From|Von|De|Van|Da",
    "date": "Date|Sent|Datum|Gesendet|Envoyé|Enviad[oa](?: e[lm])?|Fecha|Verzonden|Inviato|Data",
    "subject": "Subject|Betreff|Objet|Asunto|Assunto|Onderwerp|Oggetto",
    "to": "To|Cc|Bcc|Reply-To|An|À|Para|Aan|A|Importance|Attachments",
}
_LABEL = {name: rf"\*{{0,2}}(?:{words})\*{{0,2}} ?:\*{{0,2}}" for name, words in _LABELS.items()}
_FIELD = re.compile(
    r"^[ \t]*(?:{})[ \t]*(?P<value>.*)".format(
        "|".join(f"(?P<{name}>{label})" for name, label in _LABEL.items())
    ),
    re.MULTILINE,
)
_RULE = r"(?:-{2,} ?[^\W\d][\w ']{5,40}-{2,}|_{10,})[ \t\r]*\n\s{0,20}"
_ORIGINAL = r"-{2,} ?(?i:original message|ursprüngliche nachricht) ?-{2,}"
_FIELD_LINE = rf"[ \t]*(?:{'|'.join(_LABEL.values())}).*(?:\n|\Z)"
_FROM_LINE = rf"[ \t]*{_LABEL['from']}.+\n"
_TELLING_LINE = rf"[ \t]*(?:{_LABEL['date']}|{_LABEL['subject']})"

# "From:" and "To:" alone may be a journey or a period, so a date or a subject must be there too.
HEADER_BLOCK = re.compile(
    rf"^[ \t]*(?:{_RULE})?(?=(?:{_FIELD_LINE}){{0,3}}{_FROM_LINE})"
    rf"(?=(?:{_FIELD_LINE}){{0,4}}{_TELLING_LINE})(?:{_FIELD_LINE}){{2,9}}"
    rf"|^[ \t]*{_ORIGINAL}\s{{0,20}}(?:{_FROM_LINE})?",
    re.MULTILINE,
)
# Mail programs wrap this line once.
ATTRIBUTION = re.compile(
    r"^[ \t]*(?:On|Am|Le|El|Op|Il|Em) (?=.{0,60}\d).{0,200}?(?:\r?\n.{0,120}?)??"
    r"(?:(?:wrote|écrit|escribió|scritto|escreveu) ?|(?:schrieb|schreef).{0,120}):[ \t\r]*$",
    re.MULTILINE,
)
REPLY_SUBJECT = re.compile(
    r"(?:\[[^][]*\]\s*)*(?:re|aw|sv|antw|fwd?|wg)(?:\[\d+\])? ?:", re.IGNORECASE
)

_QUOTE_MARKS = re.compile(r"^[ \t]*>[> \t]*", re.MULTILINE)
_ADDRESS = re.compile(r"[\w.+'-]{1,64}(?:@| at )[\w-]+(?:\.[\w-]+)+")


def unquoted(text: str) -> str:
    """With spaces in place of the marks of quotation, so that offsets hold."""
    return _QUOTE_MARKS.sub(lambda marks: " " * len(marks[0]), text)


def header_fields(block: str) -> dict[str, str]:
    """A header block's `from`, `date`, `subject` and `to`, where it has them."""
    return {
        name: line["value"].strip()
        for line in _FIELD.finditer(block)
        for name in _LABELS
        if line[name]
    }


def address_in(sender: str) -> str:
    """One person's mails agree in the address, if not in the name."""
    address = _ADDRESS.search(sender)
    return address[0].replace(" at ", "@").lower() if address else sender.strip()
