"""Every tagset as one letter a token, so that a pattern of tags is a regular expression.

N noun, S plural, P name, Q plural name; A adjective, B one that can be a noun; V verb, E past participle;
R adverb; D determiner; M number; I preposition; C conjunction; "," "(" ")"; "." other punctuation; x the rest.
W is a word whose part of speech is unknown.
"""

import re
from functools import cache

PARTS_OF_SPEECH = {"noun": "NSPQW", "verb": "VE", "adjective": "AB", "adverb": "R"}
SUFFIXES = {"verb": "#VERB", "adjective": "#ADJ", "adverb": "#ADV"}
PUNCTUATION = ".,()"

# Universal Dependencies, Penn (with TreeTagger's changes), CLAWS 5 and 7, SUSANNE, STTS and the BNC's own.
_RULES = {
    "x": r"AUX|PRON|PART|INTJ|SYM|VM.*|VB[BIMR].*|VBD[RZ]|V[DH].*|VA.*|MD|POS|RP|CCB.*|CJ[ST]|CS.*",
    "M": r"NUM|CD|CRD|ORD|MC.*|CARD",
    "Q": r"NNPS|NPS|NP2.*",
    "P": r"PROPN|NNP|NP.*|NE",
    "S": r"NNS|NN\w?2.*",
    "N": r"NOUN|SUBST|N|NN.*",
    "A": r"ADJ.*|A|JJ.*|AJ.*",
    "E": r"VBN|VVN.*",
    "V": r"VERB|V|V[BV].*",
    "R": r"ADV|RB.?|RR.*|AV0",
    "D": r"DET|DT.*|PRP\$|PP\$|AT.*|ART|DPS|APP[GE].*",
    "C": r"CCONJ|CONJ|CC.*|CJC|KON",
    "I": r"ADP|PREP|IN|II.*|PR[PF]0|APPR.*",
}


@cache
def letter_of_tag(tag: str) -> str:
    """A tag with a second guess, like the BNC's NN1-VVB, counts as its first."""
    first = tag.partition("-")[0]
    return next((letter for letter, tags in _RULES.items() if re.fullmatch(tags, first)), "x")


def letter(form: str, tag: str) -> str:
    if not any(map(str.isalnum, form)) and form != "&":
        return {",": ",", "、": ",", "،": ",", "(": "(", "[": "(", ")": ")", "]": ")"}.get(form, ".")
    return letter_of_tag(tag) if tag else "W"
