"""The description of a build."""

from dataclasses import dataclass

from wsi_explorer.corpus.tagsets import PARTS_OF_SPEECH
from wsi_explorer.errors import SettingsError
from wsi_explorer.graph.formats import CORPORA, GRAPHS
from wsi_explorer.options import advice, option


@dataclass(frozen=True)
class BuildSettings:
    relation: str | None = option(
        None,
        "Relation",
        "What joins two words. Auto is lists (coordination) for English, sentence for one target word, or else window.",
        choices=("coordination", "window", "sentence", "dependency"),
    )
    window: int = option(5, "Window", "How many words apart two words may be, in the window relation.", 1, 50)
    language: str | None = option(
        None, "Language", "The language's code, such as en or de. Auto takes text to be English."
    )
    target: str | None = option(
        None, "Target word", "Use only this word's contexts. Auto does so for one word's concordance."
    )
    pos: str | None = option(
        None,
        "Parts of speech",
        "Which of noun, verb, adjective and adverb to keep. Auto is nouns in lists, or else all but adverbs.",
    )
    stop_words: str | None = option(
        None, "Stop words", "Words to leave out, with commas between, or none. Auto is the language's list."
    )
    min_count: int = option(1, "Minimum count", "Leave out words that occur fewer times than this.", 1)
    min_unlisted: int = option(
        1, "Minimum outside WordNet", "Leave out words that WordNet lacks and that are in fewer documents than this.", 1
    )
    contexts: str = option(
        "sentences",
        "Contexts",
        "Keep each context's sentence, only an index of its words, or neither.",
        choices=("sentences", "index", "none"),
    )
    format: str | None = option(
        None, "Format", "The input's format. Auto tells it from the content.", choices=(*CORPORA, *GRAPHS)
    )
    encoding: str = option("utf-8", "Encoding", "The encoding of files with no byte-order mark, such as windows-1252.")
    skip_unreadable: bool = option(False, "Skip unreadable files", "Name each file that cannot be read, and carry on.")
    parser: str = option("en_core_web_sm", "Parser", "The spaCy model for the dependency relation on untagged text.")
    max_words: int = option(50_000, "Most vectors", "How many word vectors to read, from the top of the file.", 2)

    @property
    def english(self) -> bool:
        return self.language in (None, "en")

    @property
    def parts_of_speech(self) -> list[str]:
        if self.pos is None:
            return ["noun"] if self.relation == "coordination" else ["noun", "verb", "adjective"]
        names = [name.lower().removesuffix("s") for name in self.pos.replace(",", " ").split()] or [""]
        full = [next((each for each in PARTS_OF_SPEECH if name and each.startswith(name)), name) for name in names]
        for name in full:
            if name not in PARTS_OF_SPEECH:
                raise SettingsError(f"“{name}” is not a part of speech. {advice(name, PARTS_OF_SPEECH)}")
        return full
