"""What every kind of engine must do, and how each web service is spoken to."""

import logging
from dataclasses import replace

import pytest

from editor import engines
from editor.engines import KINDS, EngineError, Settings, markup, web
from editor.formats import tags
from editor.languages import Pair
from tests.editor.engines.stand_ins import HANG, KEY, WEB_KINDS, completion, needs_apertium, shout

PAIR = Pair("en", "es")
TAGGED = (
    f" Press {tags.opening(1)}the red button{tags.closing(1)} {tags.standalone(2)} & go\nif a < b. "
)
TEXTS = ["one", "two", "three"]
DONE = {text: text.upper() for text in TEXTS}


@pytest.fixture(params=WEB_KINDS)
def server(request, serve):
    return serve(request.param)


def ask(server, sources=TEXTS, pair=PAIR, **settings):
    found = engines.translate(server.kind, replace(server.settings, **settings), sources, pair)
    return {source: str(outcome) for source, outcome in found}


def test_tags_line_breaks_and_outer_spaces_come_back(server):
    assert ask(server, [TAGGED]) == {TAGGED: TAGGED.upper()}
    assert server.asked == [
        'Press <span id="1">the red button</span> <img id="2"/> &amp; go<br/>if a &lt; b.'
    ]


def test_requests_keep_within_the_limits(server):
    kind = KINDS[server.kind]
    sources = [f"text {n}" for n in range(51)] + [f"{n} {'long ' * 380}." for n in range(12)]
    assert ask(server, sources) == {source: source.upper() for source in sources}
    assert server.asked == sources
    assert max(map(len, server.batches)) == kind.most_texts
    assert max(len("".join(batch)) for batch in server.batches) <= kind.most_characters


def test_a_429_is_tried_again_when_the_service_says(server, serve):
    server.first((429, {}, {"Retry-After": "7"}))
    assert ask(server) == DONE
    assert serve.waits == [7]


def test_the_waits_outlast_a_limit_for_each_minute(server, serve):
    server.instead = lambda texts: (429, {"error": "Slowdown: 20 per 1 minute"})
    with pytest.raises(EngineError, match="fewer requests"):
        ask(server)
    assert sum(serve.waits) > 60
    assert len(server.batches) == web.ATTEMPTS


def test_a_passing_fault_is_tried_again(server):
    server.first((503, b""), (500, b""))
    assert ask(server) == DONE


def test_a_silent_service_is_given_up(server, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.3)
    server.instead = lambda texts: HANG
    with pytest.raises(EngineError, match="did not answer in time"):
        ask(server)


def test_a_slow_model_is_given_fewer_texts(serve, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 1.5)
    server = serve("chat")
    server.instead = lambda texts: HANG if len(texts) > 2 else None
    assert ask(server) == DONE


def test_a_text_that_crashes_the_service_spoils_no_other(server):
    server.instead = lambda texts: (500, {}) if "one" in texts else None
    assert ask(server) == DONE | {"one": "It had an error of its own (500). It was tried 5 times."}


@pytest.mark.parametrize(("answer", "reason"), [(None, "one translation for each"), (" ", "empty")])
def test_a_short_or_empty_answer_shifts_nothing(server, answer, reason):
    server.translate = lambda text: answer if text == "two" else shout(text)
    found = ask(server)
    assert reason in found.pop("two")
    assert found == {"one": "ONE", "three": "THREE"}


def test_a_run_of_bad_texts_does_not_stop_the_rest(server):
    server.translate = lambda text: "" if "bad" in text else shout(text)
    assert ask(server, [*(f"bad {n}" for n in range(9)), *TEXTS]).items() >= DONE.items()


def test_a_service_that_refuses_everything_is_not_sent_everything(serve):
    server = serve("libretranslate")
    server.instead = lambda texts: (400, {"error": "es is not supported"})
    with pytest.raises(EngineError, match="may lack these languages"):
        ask(server, [f"text {n}" for n in range(100)])
    assert "text 99" not in server.asked


def test_a_server_with_a_lower_limit_gets_smaller_batches(server):
    server.instead = lambda texts: (413, {}) if len(texts) > 1 else None
    assert ask(server) == DONE


@pytest.mark.parametrize(
    ("kind", "reply", "reason"),
    [
        ("deepl", (456, {"message": "Quota exceeded"}), "quota"),
        ("chat", (429, {"error": {"code": "insufficient_quota"}}), "quota"),
        (
            "libretranslate",
            (400, {"error": "Visit the portal to get an API key"}),
            "needs a valid key",
        ),
        ("chat", (200, b"<html>"), "not JSON"),
        ("deepl", (307, b"", {"Location": "/v2/translate"}), "answered 307"),
    ],
)
def test_what_cannot_succeed_is_asked_once(serve, kind, reply, reason):
    server = serve(kind)
    server.first(reply)
    with pytest.raises(EngineError, match=reason):
        ask(server)
    assert len(server.batches) == 1


def test_a_key_is_in_no_message_and_no_log(server, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(EngineError, match="refused the key") as refusal:
        ask(server, key=f"{KEY}-old")
    assert server.address in caplog.text
    assert KEY not in f"{refusal.value} {caplog.text} {server.settings}"


def test_the_whole_address_of_the_call_may_be_given(server):
    path = {"chat": "/chat/completions", "deepl": "/v2/translate", "libretranslate": "/translate"}
    assert ask(server, address=server.address + path[server.kind]) == DONE


def test_a_chat_models_thoughts_and_fences_are_dropped(serve):
    server = serve("chat")
    server.first((200, completion('<think>{so}</think>```json\n{"1": "uno"}\n```')))
    assert ask(server, ["one"]) == {"one": "uno"}
    assert server.bodies[0]["model"] == "a-model"
    assert "English to Spanish" in server.bodies[0]["messages"][0]["content"]
    server.first((200, completion('{"1": "un', "length")))
    assert ask(server, ["one"]) == {"one": "Its answer was cut short (length)."}


@pytest.mark.parametrize(
    ("kind", "pair", "codes"),
    [
        ("deepl", Pair("pt-BR", "en"), {"source_lang": "PT", "target_lang": "EN-US"}),
        ("deepl", Pair("no", "zh-Hant"), {"source_lang": "NB", "target_lang": "ZH-HANT"}),
        ("libretranslate", Pair("en-GB", "no"), {"source": "en", "target": "nb"}),
        ("libretranslate", Pair("es", "zh-Hans"), {"source": "es", "target": "zh"}),
    ],
)
def test_languages_have_the_services_own_codes(serve, kind, pair, codes):
    ask(server := serve(kind), pair=pair)
    assert server.bodies[0].items() >= codes.items()


@pytest.mark.parametrize("target", ["el", "zh-Hant"])
def test_libretranslate_is_sent_nothing_for_a_language_that_it_lacks(serve, target):
    with pytest.raises(EngineError, match="no model for"):
        ask(server := serve("libretranslate"), pair=Pair("en", target))
    assert server.asked == []


def test_a_free_deepl_key_has_its_own_host():
    hosts = [KINDS["deepl"].destination(Settings(key=key)) for key in ("a", "a:fx")]
    assert hosts == ["api.deepl.com", "api-free.deepl.com"]


@pytest.mark.parametrize("text", ["See /?a=1&copy=2", '<span class="a">One</span><br>two'])
def test_text_that_looks_like_markup_survives_an_engine_that_unescapes_it(text):
    assert markup.from_html(text, text) == markup.from_html(markup.as_html(text), text) == text


@needs_apertium
def test_apertium_keeps_tags_and_keeps_texts_apart():
    found = dict(engines.translate("apertium", Settings(), [TAGGED, "The big", "house"], PAIR))
    assert f"{tags.opening(1)}el botón rojo{tags.closing(1)}" in found[TAGGED]
    assert tags.labels(found[TAGGED]) == tags.labels(TAGGED)
    assert "grande" in found["The big"]
    assert found["house"].lower() == "casa"


@needs_apertium
def test_apertium_names_the_package_that_it_lacks():
    with pytest.raises(EngineError, match="No Apertium package for English to Zulu"):
        list(engines.translate("apertium", Settings(), TEXTS, Pair("en", "zu")))


def test_apertium_says_when_it_is_not_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EngineError, match="not installed"):
        list(engines.translate("apertium", Settings(), TEXTS, PAIR))
