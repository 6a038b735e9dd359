"""All secrets are made up, and those with a known shape are put together as the tests run."""

import random

import pytest

from textseam.text.document import Message
from textseam.text.redaction.redactor import Redactor

RANDOM = "aB3dE5gH7j" * 4
PEM = "\n".join(
    [
        "-----BEGIN RSA PRIVATE " + "KEY-----",
        RANDOM,
        RANDOM,
        "xy==",
        "-----END RSA PRIVATE KEY-----",
    ]
)
TOKENS = [
    "gh" + "p_" + RANDOM[:36],
    "AK" + "IA" + "A1B2" * 4,
    "xo" + "xb-12-" + RANDOM,
    "s" + "k-" + RANDOM,
]
JWT = ".".join(["ey" + "J" + RANDOM, "ey" + "J" + RANDOM, RANDOM])

# What stands between « and » is masked, and nothing else.
MASKED = {
    "[email]": [
        "Write to «ann@example.com».",
        "<«ann.o'lee+x@mail.example.org»>, or '«bo@example.org»'",
        "From: «ann at example.org» (a list)",
        "try «ann.lee at example.org» or «bo [at] example [dot] org»",
        "Write «a at example.org» or «bob at example.org» today",
        "«ann dot lee at example dot org»",
        "https://example.org/?to=«ann%40example.org»&x=1",
        "请联系«ann@example.com»谢谢",
    ],
    "[phone]": [
        "call me on «555-0100» or so",
        "«+44 20 7946 0958», «+1 (202) 555-0143» and «+12025550143».",
        "«(202) 555-0143» or «202-555-0143 x12» or «202.555.0143»",
        "It is «020 7946 0958», or «07700 900123», or «01 99 00 12 34».",
        'Tel.: «5550100», "phone": "«2025550143»"',
    ],
    "[user]": ["/home/«alee»/x, /home/user/x and C:\\Users\\«a.lee»\\x"],
    "[card]": ["«4111 1111 1111 1111» 12/29", "«5555-5555-5555-4444», «378282246310005»."],
    "[secret]": [
        "password: «swordfish»",
        "Password:\n«Tulip-4821»\nUser: x",
        "Server=db;Uid=sa;Pwd=«tu!ip»;Port=1433",
        "My password is «swordfish», and it fails.",
        "The password for the VPN is «Tulip4821» now",
        "Reset the password to «Tulip-4821» and it works. Type «Tulip-4821».",
        'Changed the password to "«two words»".',
        "log in with password «hunter22» there",
        "run --password «swordfish» --verbose --api-key=«abc»",
        "mysql -u root -p«tulip» db; curl -u «bo:tulip» x",
        "postgres://«bo:tu@lip»@db.example.org:5432/x",
        "Authorization: Basic «Ym86dHVsaXA=»",
        '{"user": "x", "password": "«a b»", "client_secret":"«c»"}',
        "DB_PASS=«tulip»\nGITHUB_TOKEN=«abc»\n<password>«x»</password>",
        "SECRET_KEY = '«abc»', password=«a», pass: «hunter2», --token «abcd1234»",
        "Password for bo: «Tulip1», Password - «Tulip2», or use «Tulip3» as the password",
        "My PIN is «4821».",
        f"token={'«' + RANDOM * 9}»",
        f"Key:\n«{PEM}»\nIt fails.",
        *(f"It prints «{token}»." for token in [*TOKENS, JWT]),
    ],
}
KEPT = [
    "Error 0x80070005, ORA-01017, HTTP 503, KB5034441 and exit code -1073741819.",
    "Versions 10.0.19045.3803, 120.0.6099.109, 1.2.3+20240101 and lodash@4.17.21.",
    "At 2024-01-15 10:30:45 +0100, 01.02.2024 10:30, 1705314645123 or 01 02 2024.",
    "Ticket INC0012345, #1234567, 4111111111111112 and CVE-2021-44228.",
    "Commit 3f2a9c1d4e5b6a7980f1e2d3c4b5a69788796a5b, 41111111-1111-1111-8111-111111111111.",
    "192.168.100.200:8080, ports 1024-65535, 1 073 741 824 bytes, at +51.5073509.",
    "The password expired. Reset the password, then the password is accepted.",
    "The password is wrong. Invalid password: please try again. The password was reset.",
    "Use the password to log in. Password error 0x80070056. The password is 12 characters.",
    "password=$PASSWORD, password: ********, PWD=/home/x, password = getpass()",
    "Unexpected token: identifier. The primary key: id. Tests pass: 120.",
    "Look at example.org, icon@2x.png, git@example.org:a/b.git, at java.io.File.",
    "Password reset: INC0012345. Forgot password: user cannot log in. Bad password: 0x8007052e.",
    "An endless loop at example.org. <key>NSLocationWhenInUseUsageDescription</key>",
    "The call on 2024-01-15 failed. @Override it.",
]


def redacted(text, *authors, **metadata):
    messages = [Message(text="", author=author) for author in authors]
    return Redactor([text], messages, metadata).text(text)


def unmarked(text):
    return text.replace("«", "").replace("»", "")


def with_placeholders(text, placeholder):
    pieces = text.replace("»", "«").split("«")
    return placeholder.join(pieces[::2])


@pytest.mark.parametrize(
    ("placeholder", "text"), [(kind, text) for kind, texts in MASKED.items() for text in texts]
)
def test_what_is_private_is_masked(placeholder, text):
    assert redacted(unmarked(text)) == with_placeholders(text, placeholder)


@pytest.mark.parametrize("text", KEPT)
def test_what_is_technical_stays(text):
    assert redacted(text) == text


@pytest.mark.parametrize(
    ("author", "text"),
    [
        (
            "Ann Lee",
            "«Ann Lee», «LEE, Ann», «ann», Ms «Lee», @«annlee» and C:\\Users\\«ann.lee»\\x",
        ),
        ("Ann Lee", "Planning the annual lee shore."),
        ("Will", "It will work. Will it? Thanks, will do. Hi «Will», ask «Will». «Will» said so."),
        ("Mark Page", "Mark the page as read. «Mark Page» and @«mark» know.\n-- «Mark»"),
        ("May", "Since May 5 it may fail."),
        ("admin", "Ask the admin. Admin rights are needed."),
        ("IT Support", "Support for it ended."),
        ("jsmith42", "[~«jsmith42»] see https://example.org/«JSmith42»/x"),
        ("ann.lee@example.org", "Ask «Ann»."),
        ("bo@example.org", "For Example, the Org."),
        ("José Núñez", "«Jose» and «NÚÑEZ»"),
        ("山田太郎", "これは«山田太郎»さんです"),
        ("8080", "Port 8080"),
    ],
)
def test_an_author_is_masked_where_named(author, text):
    assert redacted(unmarked(text), author) == with_placeholders(text, "[person 1]")


def test_one_can_follow_who_speaks():
    said = [
        ("x7@example.org", "It fails.\n\nThanks,\nAnn Lee"),
        ("Bo Chen", "Hi Ann, restart it."),
        ("x7@example.org", "Chen was right."),
        ("support", "Hello Carla,\nclosed."),
    ]
    messages = [Message(author=author, text=text) for author, text in said]
    redactor = Redactor([text for _, text in said], messages, {})
    assert [(one.author, one.text) for one in map(redactor.message, messages)] == [
        ("[person 1]", "It fails.\n\nThanks,\n[person 1]"),
        ("[person 2]", "Hi [person 1], restart it."),
        ("[person 1]", "[person 2] was right."),
        ("support", "Hello [person 3],\nclosed."),
    ]


def test_metadata_is_masked_by_its_values_and_by_its_names():
    account = {"name": "bchen", "displayName": "Bo Chen", "avatarUrls": {"48": "u/9"}, "on": True}
    metadata = {
        "Reporter": "Ann Lee",
        "fields": {"assignee": account, "notes": ["Chen has ann@example.org", 4111111111111111]},
        "Phone": 5550100,
        "db_password": "tulip",
        "user_agent": "Firefox",
        "version": 1.5,
        "has_password": False,
    }
    one, two = "[person 1]", "[person 2]"
    account = {"name": two, "displayName": two, "avatarUrls": {"48": two}, "on": True}
    assert Redactor([], [], metadata).metadata(metadata) == metadata | {
        "Reporter": one,
        "fields": {"assignee": account, "notes": [f"{two} has [email]", "[card]"]},
        "Phone": "[phone]",
        "db_password": "[secret]",
    }
    assert redacted("Ann told bchen.", **metadata) == f"{one} told {two}."


def test_redacting_twice_changes_nothing_more(awkward_strings):
    rng = random.Random(0)
    words = " ".join([*KEPT, *(text for texts in MASKED.values() for text in texts)])
    words = [
        *unmarked(words).split(" "),
        "Ann",
        "Will",
        "person",
        "[person 7]",
        *awkward_strings[:20],
    ]
    for _ in range(1500):
        start = rng.randrange(len(words))
        picked = [*words[start : start + 6], *rng.choices(words, k=4)]
        once = redacted(rng.choice([" ", " ", "\n", ""]).join(picked), "Ann Person", "Will")
        assert redacted(once, "[person 1]", "[person 2]") == once


def test_offsets_move_with_the_text_and_leave_no_piece_empty():
    text = f"Mail ann@example.org now.\n{PEM}\nDone."
    inside, done = text.index(RANDOM), text.index("Done")
    new = Redactor([text], [], {}).aligned(text, [0, inside, done, len(text)])
    a, b, c, d = new.offsets.values()
    pieces = [new.text[a:b], new.text[b:c], new.text[c:d]]
    assert pieces == ["Mail [email] now.\n[secret]\n", "[secret]\n", "Done."]
