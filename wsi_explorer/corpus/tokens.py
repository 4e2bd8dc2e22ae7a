"""Splitting English text into sentences and tokens."""

import re

_ABBREVIATIONS = "Mr Mrs Ms Dr St Mt Prof Rev Gen Col Capt Lt Jr Sr Messrs vs cf e.g i.e"
_NOT_AFTER = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS.split())
_SENTENCE_END = re.compile(rf"""([.!?](?<!\b[A-Z]\.){_NOT_AFTER}["'”’)\]]*) (?=["'“‘(\[]*[^\Wa-z])""")
# Double quotation marks are not tokens: lists of titles and cited words are full of them.
_TOKEN = re.compile(r"""n't|\w+(?:(?:[-.]|'(?=[A-Z]))\w+)*[+#]*|'(?:s|ll|re|ve|d|m)\b|--+|[^\s"“”]""")


def sentences(paragraph: str) -> list[str]:
    return _SENTENCE_END.sub("\\1\n", " ".join(paragraph.split())).splitlines()


def tokens(sentence: str) -> list[str]:
    """Words and punctuation, with clitics split off as in the Penn Treebank."""
    return _TOKEN.findall(sentence.replace("’", "'").replace("n't", " n't"))
