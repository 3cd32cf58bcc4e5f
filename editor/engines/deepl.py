"""DeepL's text translation, API version 2."""

from collections.abc import Sequence

from editor.engines import web
from editor.engines.protocol import Settings
from editor.languages import Pair, primary

title = "DeepL"
needs: tuple[str, ...] = ("key",)
most_texts, most_characters = 50, 20_000  # a request may be 128 KiB, at up to six bytes a character

# As targets, these must or may name a variant. A source never does.
_VARIANTS = {"en-GB", "en-US", "es-419", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant"}
_USUAL = {"en": "en-US", "pt": "pt-PT", "es-MX": "es-419"}


def destination(settings: Settings) -> str:
    return web.host(_address(settings))


def translate(settings: Settings, texts: Sequence[str], pair: Pair) -> list[str]:
    target = pair.target if pair.target in _VARIANTS else _USUAL.get(pair.target)
    body = {
        "text": list(texts),
        "source_lang": _code(pair.source),
        "target_lang": target.upper() if target else _code(pair.target),
        "tag_handling": "xml",
        "non_splitting_tags": ["span"],
        "preserve_formatting": True,
    }
    headers = {"Authorization": f"DeepL-Auth-Key {settings.key}"}
    reply = web.call(f"{_address(settings)}/v2/translate", body, headers)
    return [each["text"] for each in reply["translations"]]


def _address(settings: Settings) -> str:
    """A free key ends in ":fx", and has a host of its own."""
    own = f"https://api{'-free' * settings.key.endswith(':fx')}.deepl.com"
    return settings.address.removesuffix("/translate").removesuffix("/v2") or own


def _code(language: str) -> str:
    return "NB" if primary(language) == "no" else primary(language).upper()
