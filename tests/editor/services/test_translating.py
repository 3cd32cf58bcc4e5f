"""From a document without MT to its drafts."""

import pytest

from editor import formats
from editor.errors import RefusedError
from editor.formats import tags
from editor.languages import Pair
from editor.models import Draft, Engine, Label, Status, Translation
from editor.services import engine_setup, exporting, projects, translating, translations
from tests.editor.conftest import column
from tests.editor.engines.stand_ins import KEY, needs_apertium, serve  # noqa: F401

SOURCES = "source\nUnu.\nDoi.\nTrei.\nUnu.\n"
ENGLISH = {"Unu.": "One.", "Doi.": "Two.", "Trei.": "Three."}


def xliff(*sources, pair=("ro", "en")):
    units = "".join(
        f'<trans-unit id="{n}"><source>{text}</source></trans-unit>'
        for n, text in enumerate(sources)
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="a" '
        f'source-language="{pair[0]}" target-language="{pair[1]}" datatype="plaintext">'
        f"<body>{units}</body></file></xliff>"
    )


@pytest.fixture
def use(request, cast, project):
    """Adds an engine to the project, and returns its stand-in."""

    def use(kind="deepl", back_translate=False):
        server, engine = request.getfixturevalue("serve")(kind), Engine(kind=kind)
        server.translate = ENGLISH.get
        engine_setup.save(cast.admin, engine, kind, server.address, "a-model", KEY)
        engine_setup.choose(cast.manager, project, Engine.objects.all(), back_translate)
        return server

    return use


@pytest.fixture
def ask_again(cast, work):
    def ask(document, everything=False):
        translations.request(cast.manager, document, everything)
        work()
        return Translation.objects.get(document=document)

    return ask


@needs_apertium
def test_from_source_to_export_through_apertium(cast, add_document, save):
    project = projects.create(cast.admin, "Manual", "Client B", Pair("en", "es"))
    engine_setup.save(cast.admin, engine := Engine(kind="apertium"), "Apertium", "", "", "")
    engine_setup.choose(cast.admin, project, [engine], back_translate=True)
    text = xliff('The <g id="b">red</g> car is big.', "I have a dog.", pair=("en", "es"))
    document = add_document(text, "manual.xlf", to=project)
    assert document.translation.status == Status.DONE
    assert None not in column(document, "confidence")
    assert "dog" in Draft.objects.get(segment__position=1).back_translation

    save(document, 1, "Yo tengo un perro.", "confirm", by=cast.admin)
    label = Label.objects.get()
    assert (label.engine, label.draft) == ("Apertium", "Tengo un perro.")
    exported = exporting.export(document).data.decode()
    assert 'El coche <g id="b">rojo</g> es grande.</target>' in exported
    assert "Yo tengo un perro.</target>" in exported


def test_no_text_is_sent_until_a_manager_chooses(cast, project, use, add_document, ask_again):
    server = use()
    engine_setup.choose(cast.manager, project, [], False)
    document = add_document(SOURCES)
    with pytest.raises(RefusedError, match="uses no engine"):
        ask_again(document)
    assert server.asked == []


def test_a_failure_leaves_a_reason_and_a_retry_asks_only_for_the_rest(use, add_document, ask_again):
    server = use()
    server.translate = (ENGLISH | {"Doi.": ""}).get
    document = add_document(SOURCES)
    assert server.asked == ["Unu.", "Doi.", "Trei."]
    assert column(document, "target") == ["One.", "", "Three.", "One."]
    assert column(document, "state")[1] == "empty"
    assert "left 1 segment untranslated. Its translation was empty" in document.translation.error

    server.translate = ENGLISH.get
    assert ask_again(document).status == Status.DONE
    assert server.asked[3:] == ["Doi."]
    assert column(document, "target") == ["One.", "Two.", "Three.", "One."]
    assert None not in column(document, "confidence")


def test_one_engines_failure_costs_neither_the_others_drafts_nor_a_persons_work(
    use, add_document, ask_again, save
):
    failing, working = use("chat"), use("libretranslate")
    failing.instead = lambda texts: (503, {})
    document = add_document(SOURCES)
    assert document.translation.error.startswith("chat left 4 segments untranslated.")
    assert column(document, "target") == ["One.", "Two.", "Three.", "One."]

    save(document, 1, "Mine.")
    failing.first()
    assert ask_again(document).error == ""
    assert (failing.batches[-1], len(working.batches)) == (["Unu.", "Trei."], 1)
    assert column(document, "target")[1] == "Mine."
    assert Draft.objects.filter(engine="chat").count() == 3


def test_broken_tags_fail_the_hard_check_and_still_export(use, add_document):
    answers = {
        "Unu": 'One <span id="1">is</span> whole.',
        "Doi": "Two is without.",
        "Trei": 'Three <span id="1">is open.',
        "Patru": 'Four <span id="7">is</span> another.',
        "Cinci": 'Five </span>is<span id="1"> backwards.',
    }
    use().translate = lambda text: answers[text.split()[0]]
    document = add_document(xliff(*(f'{n} <g id="b">este</g> aici.' for n in answers)), "a.xlf")
    assert column(document, "failed_check") == [False, True, True, True, True]
    exported = formats.read("a.xlf", exporting.export(document).data).entries
    assert [tags.plain(entry.target) for entry in exported] == [
        tags.plain(text) for text in column(document, "target")
    ]


def test_a_segment_without_text_is_no_failure(use, add_document):
    server = use()
    document = add_document(xliff('<x id="a"/>', "Unu."), "a.xlf")
    assert (server.asked, document.translation.error) == (["Unu."], "")


def test_a_back_translation_reaches_the_label_and_its_failure_costs_no_draft(
    use, add_document, save
):
    server = use(back_translate=True)
    server.translate = (ENGLISH | {"One.": "Una."}).get
    document = add_document(SOURCES)
    assert document.translation.error == ""
    assert (server.bodies[1]["source_lang"], server.bodies[1]["target_lang"]) == ("EN", "RO")
    assert column(document, "drafts__back_translation") == ["Una.", "", "", "Una."]
    save(document, 0, "A one.", "confirm")
    assert Label.objects.get().back_translation == "Una."


def test_a_files_own_mt_is_sent_only_on_request(use, table, ask_again):
    server = use()
    document = table(("Unu.", "An one."), ("Doi.", ""))
    assert server.asked == ["Doi."]
    ask_again(document, everything=True)
    assert server.asked == ["Doi.", "Unu."]
    assert document.segments.get(position=0).drafts.count() == 2


def test_a_wider_request_is_not_lost_behind_one_that_is_pending(cast, use, table):
    use()
    translations.request(cast.manager, document := table(("Unu.", "An one.")), everything=False)
    with pytest.raises(RefusedError, match="is being translated"):
        translations.request(cast.manager, document, everything=True)


@pytest.mark.parametrize("how", ["engine taken off", "exported"])
def test_sending_stops_midway(how, project, use, add_document, monkeypatch):
    server, store = use(), translating._store

    def store_and_stop(job, answers):
        store(job, answers)
        exporting.export(job.document) if how == "exported" else project.engines.clear()

    monkeypatch.setattr(translating, "_BATCH", 1)
    monkeypatch.setattr(translating, "_store", store_and_stop)
    assert column(add_document(SOURCES), "target") == ["One.", "", "", ""]
    assert server.asked == ["Unu."]
