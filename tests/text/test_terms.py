import pytest

from textseam._core.errors import InputError
from textseam.text.languages import detect_language, language_code
from textseam.text.terms import Analyzer


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "Printers FAILED", ["printer", "fail"]),
        ("en", "can’t ﬁnd", ["can't", "find"]),
        ("none", "बीमारी", ["बीमारी"]),
        ("none", "cafe\u0301", ["café"]),
        ("zh", "磁盘已满vpn", ["磁盘", "盘已", "已满", "vpn"]),
        ("de", "Druckern", ["druck"]),
    ],
)
def test_terms(language, text, terms):
    assert Analyzer(language).terms(text) == terms


def test_stop_words_spare_what_matters_in_a_fault_report():
    terms = Analyzer("en", drop_stop_words=True).terms("The disk is not full, it is down")
    assert terms == ["disk", "not", "full", "down"]


def test_the_ascii_shortcut_agrees_with_the_general_rule():
    analyzer = Analyzer("en", keep_punctuation=True)
    text = "".join(f"a{chr(code)}b " for code in range(128))
    assert analyzer.terms(text + "é") == [*analyzer.terms(text), "é"]


def test_many_texts_at_once_equal_one_at_a_time(awkward_strings):
    analyzer = Analyzer("en", keep_punctuation=True)
    sequences = analyzer.sequences(awkward_strings)
    for index, text in enumerate(awkward_strings):
        ids = sequences.ids[sequences.offsets[index] : sequences.offsets[index + 1]]
        assert [sequences.vocabulary[term] for term in ids] == analyzer.terms(text)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The printer is offline and we can't reach it.", "en"),
        ("printer offline\nreplaced cable", "en"),
        ("", "en"),
        ("Der Drucker ist offline und wir haben das Kabel getauscht.", "de"),
        ("L'imprimante est en panne et nous avons changé le câble.", "fr"),
        ("La impresora no funciona y se cambió el cable por otro.", "es"),
        ("Принтер не работает, и мы заменили кабель на новый.", "ru"),
        ("यह प्रिंटर बंद है और केबल को बदला गया।", "hi"),
        ("プリンターが動きません。", "ja"),
        ("打印机无法工作。", "zh"),
        ("Máy in không hoạt động được nữa.", "vi"),
        ("Printa haifanyi kazi na tumebadilisha kebo.", "none"),
        ("Skriveren virker ikke, så vi byttet kabelen.", "no"),
        ("#2 INTAKE GASKET LEAKING. R&R GASKET", "en"),
        ("12:00:00 [main] o.a.k.c.NetworkClient - Conn refused", "en"),
        ("https://example.com/a?b=c", "en"),
        ("0x80070005 😀", "en"),
    ],
)
def test_detection(text, language):
    assert detect_language([text]) == language


def test_the_language_of_most_texts_wins(tickets):
    english = [ticket["text"] for ticket in tickets]
    german = [f"Der Drucker {n} ist offline und wir haben das Kabel getauscht." for n in range(100)]
    assert detect_language(english + german[:10]) == "en"
    assert detect_language(english[:3] + german) == "de"


def test_languages_go_by_code_or_name():
    assert {language_code(name) for name in ("de", "de_AT", "German")} == {"de"}
    with pytest.raises(InputError, match="unknown language 'xx'"):
        language_code("xx")
