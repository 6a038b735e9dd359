import io
import random
import zipfile

import pytest

from textseam._core.errors import InputError
from textseam.io import limits
from textseam.io.archives import check_archive
from textseam.io.decoding import decode, decode_blocks
from textseam.io.json_values import load_json
from textseam.io.sources import read_bytes


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_usual_encodings_keep_line_ends(encoding):
    text = "Le café “crème” est à 5 € – très cher.\r\nnext\rlast\n"
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Reçu à Genève, très tôt", "cp1252"),
        ("Größe geändert", "cp1252"),
        ("id,text\n1,Müller", "cp1252"),
        ("The till charges twice. We refunded £5", "cp1252"),
        ('<meta charset="iso-8859-1">It’s', "cp1252"),
        ("Die Größe ließ sich nicht ändern.", "cp850"),
        ("Reçu à Genève, très tôt", "mac_roman"),
        ("The printer jams.", "utf-16-le"),
        ("¿Dónde está el niño?", "cp1252"),
        ("Принтер не печатает. Заменили кабель, и теперь всё работает хорошо.", "cp1251"),
        ("プリンターが印刷できません。ケーブルを交換したら直りました。", "cp932"),
        ("Drukarka nie działa, więc wymieniłem kabel. Już można drukować. " * 3, "cp1250"),
    ],
)
def test_guesses_are_right_and_announced(text, encoding, notices):
    assert decode(text.encode(encoding), "a.txt") == text
    assert "--encoding" in notices[0]


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "│ ├── ✓ {[<#>]} 🔥🔥\n" * 50,
        "{}[]<>|#$%^&*~" * 200,
        "cafÃ© itâ€™s",
        '<meta charset="windows-1252"><p>' + "It is so. " * 3000 + "Café" + " It is so." * 900,
        "It is so.\n" * 1_100_000 + "Café",
    ],
    ids=len,
)
def test_valid_utf8_is_never_guessed_at(text, notices):
    assert decode(text.encode(), "a.txt") == text
    assert not notices


def test_blocks_are_read_in_one_encoding():
    blocks = [
        b"id,text\n",
        "1,Принтер не печатает, заменили кабель\n".encode("cp1251"),
        b"2,\xe9\n",
    ]
    assert list(decode_blocks(blocks, "a.csv", None))[2] == "2,й\n"
    with pytest.raises(InputError, match="line 3: not valid utf"):
        list(decode_blocks(["café\n".encode(), b"ok\ncaf\xe9\n"], "a.csv", None))


@pytest.mark.parametrize(
    "text",
    ["\x1b[31mfailed\x1b[0m\n" * 3 + "\x00", "a\x1fb\x1e" * 30, "a,b\r\n\x1a", "GIF89a is refused"],
)
def test_control_characters_and_signatures_may_be_text(text):
    assert decode(text.encode(), "a.txt") == text


@pytest.mark.parametrize("data", [random.Random(0).randbytes(2000), b"%PDF-1.7", bytes(100)])
def test_binary_is_refused(data):
    with pytest.raises(InputError, match=r"a\.txt: binary"):
        decode(data, "a.txt")


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "line 2: not valid utf-8"), ("nope", "unknown encoding")]
)
def test_a_wrong_named_encoding(encoding, message):
    with pytest.raises(InputError, match=message):
        decode(b"one\ncaf\xe9", "a.txt", encoding)


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 3)
    (tmp_path / "big").write_text("four")
    for name, message in [("absent", "no such file"), ("", "folder"), ("big", "limit")]:
        with pytest.raises(InputError, match=message):
            read_bytes(tmp_path / name)


def test_archives_are_limited_by_unpacked_size(monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", bytes(10_000))
    check_archive(packed.getvalue(), "a.xlsx")
    with pytest.raises(InputError, match="damaged"):
        check_archive(packed.getvalue()[:-30], "a.xlsx")
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 9_999)
    with pytest.raises(InputError, match="unpacks to more"):
        check_archive(packed.getvalue(), "a.xlsx")


def test_json_values_can_be_written_strictly():
    source = r'[NaN, 1e999, "\ud83d", "\ud83d\ude00"]'
    assert load_json(source, "a.json") == [None, "1e999", "\ufffd", "😀"]


@pytest.mark.parametrize("depth", [101, 100_000])
def test_json_nesting_is_limited(depth):
    assert load_json("[" * 100 + "]" * 100, "a.json")
    with pytest.raises(InputError, match="nested more than 100"):
        load_json("[" * depth + "]" * depth, "a.json")
