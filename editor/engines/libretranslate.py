"""LibreTranslate. Each server sets its own limits, so a refused batch is tried in halves."""

from collections.abc import Sequence

from editor.engines import web
from editor.engines.protocol import EngineError, Settings
from editor.languages import Pair, name, primary

title = "LibreTranslate"
needs: tuple[str, ...] = ("address",)
most_texts, most_characters = 20, 2000

_OTHER_CODES = {"zh-Hant": "zt", "pt-BR": "pb", "zh": "zh-Hans", "no": "nb", "fil": "tl"}


def destination(settings: Settings) -> str:
    return web.host(settings.address)


def translate(settings: Settings, texts: Sequence[str], pair: Pair) -> list[str]:
    address = settings.address.removesuffix("/translate")
    offered = {language["code"] for language in web.call(f"{address}/languages")}
    source, target = (_code(language, offered) for language in pair)
    body = {"q": list(texts), "source": source, "target": target, "format": "html"}
    reply = web.call(
        f"{address}/translate", body | ({"api_key": settings.key} if settings.key else {})
    )
    return list(reply["translatedText"])


def _code(language: str, offered: set[str]) -> str:
    """Its codes for a few languages have changed between its versions."""
    broader = None if language == "zh-Hant" else primary(language)  # its "zh" is simplified
    for code in (language, _OTHER_CODES.get(language), broader):
        if code in offered:
            return code
    raise EngineError(f"It has no model for {name(language)}.")
