"""The features that each paper lists, as the names of our signals' columns, in the paper's order.

docs/methods.md says which are stand-ins.
"""

from collections.abc import Iterable

SIGNS = {
    "exclamation": "!", "hash": "#", "quote": '"', "percent": "%", "dollar": "$",
    "apostrophe": "'", "ampersand": "&", "closing": ")", "opening": "(", "plus": "+", "star": "*",
    "hyphen": "-", "comma": ",", "slash": "/", "dot": ".", "semicolon": ";", "colon": ":",
    "equals": "=", "inverted_exclamation": "¡", "question": "?", "inverted_question": "¿",
    "at": "@", "opening_square": "[", "closing_square": "]", "backslash": "\\", "underscore": "_",
    "caret": "^", "backtick": "`", "opening_curly": "{", "closing_curly": "}", "bar": "|",
    "tilde": "~",
}  # fmt: skip
_SIDES, _ORDERS, _QUARTILES = ("source", "draft"), (1, 2, 3), (1, 2, 3, 4)
_SHARES = ("source_share", "draft_share", "ratio")


def _of(signal: str, columns: Iterable[str] | str) -> tuple[str, ...]:
    names = columns.split() if isinstance(columns, str) else columns
    return tuple(f"{signal}.{name}" for name in names)


def _each(firsts: Iterable[object], seconds: Iterable[object]) -> list[str]:
    return [f"{first}_{second}" for first in firsts for second in list(seconds)]


def _models(kinds: Iterable[str], measures: Iterable[str]) -> list[str]:
    return [f"{kind}perplexity.{name}" for kind in kinds for name in _each(measures, _ORDERS)]


# García Martínez 2012, appendix I. Its features 4 and 5 come again as 30 and 33.
GARCIA_MARTINEZ = (
    *_of("counts", "tokens_source tokens_draft token_length_source"),
    *(f"{side}-perplexity.probability_3" for side in _SIDES),
    "counts.occurrences_draft",
    *_of("alignment", "translations weighted_translations"),
    *(f"frequencies.quartile_{n}_share_{order}" for order in _ORDERS for n in (1, 4)),
    "frequencies.seen_1",
    *_of("counts", _each(["punctuation", "characters"], _SIDES)),
    *_of("counts", "tokens_ratio word_length_source"),
    *_models(["source-", "draft-"], ["perplexity", "probability"]),
    "draft-tag-perplexity.probability_3",
    *(f"frequencies.quartile_{n}_frequency_{order}" for order in _ORDERS for n in _QUARTILES),
    *_of("frequencies", _each(["distinct_seen"], _ORDERS)),
    *_of("counts", _each(["punctuation", "numbers"], _SHARES)),
    *_of("stop-words", _each(["stop_words"], _SHARES)),
    *_of("counts", "open_brackets_draft open_quote_draft"),
    *_of("counts", _each(["number", *SIGNS, "all_signs"], ["mismatch", "by_word"])),
    *_of(
        "agreement",
        _each(["aligned", "same_place", "anywhere", "nearby"], ["count", "rank", "probability"]),
    ),
    "alignment.ibm1",
    *_of("tags", _each(["verbs", "nouns", "adjectives"], [*_SIDES, "ratio"])),
    "tags.ter",
    *_of("naive-bayes", _each(["quartile"], _QUARTILES)),
    "round-trip.ter",
)

_NINE_SIGNS = "comma exclamation question dot hyphen underscore slash colon semicolon"
# Orfanoudakis 2020, section 3.4.1.
ORFANOUDAKIS = (
    *_of("counts", _each(_NINE_SIGNS.split(), ["mismatch", "by_character"])),
    *_of("counts", "capitals_gap open_brackets_gap tokens_source tokens_draft tokens_gap"),
    *_of("tags", "verbs_gap nouns_gap"),
    *_models(
        ["source-", "draft-", "source-tag-", "draft-tag-"], ["perplexity", "probability", "unknown"]
    ),
)

# Luong et al. 2013, table 1. These are columns of words.
LUONG = (
    "aligned-tags.tag_id", "alignment.source_word_id", "words.word_id", "fluency.match",
    "agreement.anywhere", "word-syntax.tag_id", "word-syntax.unattached",
    "stop-words.is_stop_word", "agreement.alternatives", "word-syntax.relation_id",
    "words.right_id", "agreement.most", "surface.is_punctuation", "alignment.source_left_id",
    "alignment.senses", "alignment.source_frequency", "surface.occurrences", "surface.has_digit",
    "word-syntax.is_name", "words.left_id", "agreement.least", "fluency.log_probability",
    "alignment.source_right_id", "word-syntax.depth", "agreement.same_place",
)  # fmt: skip

_TOKEN_KINDS = (
    "tokens occurrences numbers opening_parentheses closing_parentheses strong_punctuation "
    "weak_punctuation ellipses hyphens single_quotes double_quotes apostrophe_s short_words "
    "long_words speaker_turns continues continued"
)
# The tree-kernel paper's explicit features, section 4.1, with those for subtitles.
EXPLICIT = (
    *_of("counts", _each(_TOKEN_KINDS.split(), [*_SIDES, "squared_gap"])),
    *_of("counts", "tokens_ratio thrice_as_long"),
    *(f"{side}-perplexity.*_3" for side in _SIDES),
    *_of("frequencies", "seen_* quartile_*_share_*"),
    *_of("alignment", "unaligned one_to_* many_to_*"),
)
