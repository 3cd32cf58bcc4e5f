"""Languages as people write them in a column's header."""

import re

_NAMES = """
    af:afrikaans am:amharic ar:arabic az:azerbaijani be:belarusian bg:bulgarian bn:bengali
    bs:bosnian ca:catalan cs:czech cy:welsh da:danish de:german de:deutsch el:greek en:english
    es:spanish es:español et:estonian eu:basque fa:persian fi:finnish fr:french fr:français
    ga:irish gl:galician gu:gujarati ha:hausa he:hebrew hi:hindi hr:croatian hu:hungarian
    hy:armenian id:indonesian is:icelandic it:italian it:italiano ja:japanese ka:georgian
    kk:kazakh km:khmer kn:kannada ko:korean lo:lao lt:lithuanian lv:latvian mk:macedonian
    ml:malayalam mn:mongolian mr:marathi ms:malay mt:maltese my:burmese nb:bokmål ne:nepali
    nl:dutch nl:nederlands nn:nynorsk no:norwegian pa:punjabi pl:polish ps:pashto pt:portuguese
    pt:português ro:romanian ru:russian si:sinhala sk:slovak sl:slovenian so:somali sq:albanian
    sr:serbian sv:swedish sw:swahili ta:tamil te:telugu th:thai tl:tagalog tr:turkish
    uk:ukrainian ur:urdu uz:uzbek vi:vietnamese xh:xhosa yo:yoruba zh:chinese zu:zulu
"""
_CODE_BY_NAME = {pair[3:]: pair[:2] for pair in _NAMES.split()}
_CODES = set(_CODE_BY_NAME.values())
_CODE = re.compile(r"([a-z]{2})(?:[-_](?:han[st]|latn|cyrl))?(?:[-_](?:[a-z]{2}|\d{3}))?")
# In a header these are far more often an identifier, a number, machine translation and a time.
_OTHER_MEANINGS = {"id", "no", "mt", "ms"}


def language_code(text: str, *, expected: bool = False) -> str:
    """The code that `text` is or names, or "". `expected` says it stands where a language would."""
    lower = text.lower()
    if lower in _OTHER_MEANINGS and not expected:
        return ""
    code = _CODE.fullmatch(lower)
    return text if code and code[1] in _CODES else _CODE_BY_NAME.get(lower, "")
