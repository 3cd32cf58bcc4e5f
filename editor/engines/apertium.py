"""Apertium, as a program on the worker's own machine."""

import os
import re
import subprocess
from collections.abc import Sequence

from babel.core import get_global

from editor.engines.protocol import EngineError, Settings, UnansweredError
from editor.languages import Pair, primary

title = "Apertium"
needs: tuple[str, ...] = ()
most_texts, most_characters = 200, 50_000

_TIMEOUT = 120
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)


def destination(settings: Settings) -> str:
    return "this server"


def translate(settings: Settings, texts: Sequence[str], pair: Pair) -> list[str]:
    page = "".join(f"<p>{text}</p>\n" for text in texts)
    found = _PARAGRAPH.findall(_run("-u", "-f", "html-noent", _mode(pair), given=page))
    return [re.sub("  +", " ", text) for text in found]  # it leaves a space for each word dropped


def _mode(pair: Pair) -> str:
    """Its directions are named in codes of two letters or of three, maybe with a variant."""
    wanted = list(map(_language, pair))
    modes = sorted(_run("-l").split(), key=len)
    fitting = [m for m in modes if [_language(side) for side in m.split("-")] == wanted]
    if not fitting:
        raise EngineError(f"No Apertium package for {pair} is installed.")
    region = pair.target.partition("-")[2]
    return next((mode for mode in fitting if region and mode.endswith(f"_{region}")), fitting[0])


def _language(code: str) -> str:
    aliases = get_global("language_aliases")
    return primary(aliases.get(primary(code), code))


def _run(*arguments: str, given: str = "") -> str:
    try:
        done = subprocess.run(
            ["apertium", *arguments],
            input=given.encode(),
            capture_output=True,
            timeout=_TIMEOUT,
            check=True,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
    except FileNotFoundError:
        raise EngineError(
            "The apertium program is not installed on the worker's machine."
        ) from None
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise UnansweredError("The apertium program failed.") from None
    return done.stdout.decode(errors="replace")
