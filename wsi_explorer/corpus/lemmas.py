"""The lemma of an English noun or compound, spelled with the capitals that it had in the text."""

from wsi_explorer.corpus.tagger import tagger
from wsi_explorer.wordnet.taxonomy import taxonomy


def noun_lemma(form: str, plural: bool) -> str:
    """`plural` is the tagger's opinion. Names like "Mars" and words like "shorts" stay as they are."""
    nouns, key = taxonomy(), form.lower()
    if key in nouns and (not plural or key in tagger().plural_only):
        return form
    singulars = nouns.singulars(key)
    if form.rpartition(" ")[2][:1].isupper():
        is_name = key in nouns and all(map(nouns.is_instance, nouns.senses(key)))
        is_people = any(nouns.is_capitalised(singular) for singular in singulars)
        if not plural or (is_name and not is_people):
            return form
    if singulars:
        shared = max(n for n in range(len(key) + 1) if singulars[0].startswith(key[:n]))
        return form[:shared] + singulars[0][shared:]
    if plural and key not in nouns and form.islower() and key.endswith("s") and not key.endswith(("ss", "us", "is")):
        return form[:-3] + "y" if key.endswith("ies") else form[: -2 if key.endswith(("xes", "shes", "sses")) else -1]
    return form
