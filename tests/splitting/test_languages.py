"""Reports in other languages than English, and exports that mix them. All are model-written."""

import json
import random
from pathlib import Path

import pytest

import textseam
from textseam.splitting import passes
from textseam.text.languages import detect_languages

# Each has two sentences of problem, and then two of solution. None is in the prior's training text.
REPORTS = {
    "ar": "لا تعمل الطابعة منذ صباح أمس.|تظهر رسالة خطأ كلما حاولت الطباعة.|"
    "قم بإعادة تشغيل الخدمة من لوحة التحكم.|ثم تأكد من تحديث برنامج التشغيل.",
    "de": "Seit gestern startet meine Waschmaschine nicht mehr.|Die Anzeige blinkt nur noch.|"
    "Reinigen Sie zuerst das Flusensieb.|Danach sollte das Programm wieder laufen.",
    "es": "Desde ayer mi lavadora no arranca.|Aparece un error cada vez que pulso el botón.|"
    "Prueba a limpiar el filtro de la bomba.|Después vuelve a cerrar bien la puerta.",
    "fr": "Depuis hier mon lave-linge ne démarre plus.|Un message d'erreur s'affiche toujours.|"
    "Nettoyez d'abord le filtre de la pompe.|Relancez ensuite le programme.",
    "ja": "昨日から洗濯機が動かなくなりました。|ボタンを押すとエラーが表示されて困っています。|"
    "まず排水フィルターを掃除してください。|その後で電源を入れ直せば動くと思います。",
    "pt": "Desde ontem a minha máquina de lavar não liga.|Aparece um erro quando aperto o botão.|"
    "Tente limpar o filtro da bomba.|Depois feche bem a porta e ligue de novo.",
    "ru": "Со вчерашнего дня у меня не запускается стиральная машина.|На экране появляется ошибка.|"
    "Попробуйте прочистить фильтр насоса.|Затем снова включите машину.",
    "zh": "我的洗衣机从昨天开始无法启动。|每次按下按钮都提示错误。|"
    "建议先清理排水泵的过滤网。|然后重新接通电源即可。",
}


@pytest.mark.parametrize("language", REPORTS)
def test_the_prior_alone_splits_a_report(language):
    splitter = textseam.Splitter()
    (split,) = splitter.fit_predict([REPORTS[language].split("|")])
    assert (splitter.language_, split.boundaries) == (language, (2,))


@pytest.fixture(scope="module")
def mixed(tickets):
    """By language, and all of them shuffled."""
    by_language = {"en": [{"id": row["id"], "text": row["text"]} for row in tickets]}
    for code in "de", "ja":
        path = Path(__file__).parents[2] / "training/languages" / code / "helpdesk-tickets.txt"
        texts = path.read_text(encoding="utf-8").replace(">> ", "").strip().split("\n\n")
        by_language[code] = [{"id": f"{code}{i}", "text": text} for i, text in enumerate(texts)]
    rows = [row for own in by_language.values() for row in own]
    return by_language, random.Random(0).sample(rows, len(rows))


def test_a_mixed_export_is_split_as_if_it_were_divided_by_hand(mixed):
    by_language, rows = mixed
    apart = {split.id: split for own in by_language.values() for split in textseam.split(own)}
    assert textseam.split(rows) == [apart[row["id"]] for row in rows]


def test_batches_and_saving_keep_the_languages_apart(mixed, monkeypatch, tmp_path):
    whole = textseam.split(rows := mixed[1])
    monkeypatch.setattr(passes, "BATCH_CHARACTERS", 2000)
    textseam.Splitter().fit(rows).save(tmp_path / "model")
    assert textseam.Splitter.load(tmp_path / "model").predict(rows) == whole


def test_a_stray_report_or_a_named_language_makes_no_mixture(mixed):
    by_language, rows = mixed
    assert detect_languages([row["text"] for row in by_language["en"] + by_language["de"][:1]]) == [
        "en"
    ]
    assert textseam.Splitter(language="de").fit(rows).model_.preparations.languages == ("de",)


def test_a_stored_model_of_two_languages_opens(fixtures):
    expected = json.loads((fixtures / "models-3" / "mixed.json").read_bytes())
    splitter = textseam.Splitter.load(fixtures / "models-3" / "mixed.model")
    splits = splitter.predict(expected["reports"])
    found = [split.confidence for split in splits]
    assert found == pytest.approx(expected["confidences"], abs=1e-3)
