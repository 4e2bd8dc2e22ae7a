"""What the views of one open page share: who is there, what they have open, and what is on screen."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from wsi_explorer.app.state import Screen
from wsi_explorer.app.uploads import Upload
from wsi_explorer.entries.project import Project
from wsi_explorer.entries.shelf import Shelf, Shelved, Source
from wsi_explorer.errors import FileError, WsiError
from wsi_explorer.graph.loading import built_in
from wsi_explorer.memory import Memory

_SHORTEST_COOKIE = 32


class Visit:
    def __init__(self, given: Source, local: bool, send: Callable[[dict[str, Any]], None]) -> None:
        self.local, self.send = local, send
        self.screen: Screen | None = None
        self.upload = Upload()
        self.project = Project(owner="" if local else secrets.token_hex())
        self._always: dict[str, Source] = {each.fingerprint: each for each in (built_in(), given)}
        self._shelved: dict[str, Shelved] = {}
        self._opened = Memory(4)

    def identify(self, cookie: str) -> None:
        """Where the app is served to others, a visitor's things belong to their cookie."""
        if not self.local and len(cookie) >= _SHORTEST_COOKIE:
            self.project = replace(self.project, owner=hashlib.sha256(cookie.encode(errors="replace")).hexdigest())

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.project.folder, self.project.owner)

    @property
    def shown(self) -> Screen:
        if self.screen is None:
            raise WsiError("Nothing is on screen yet. Try again in a moment.")
        return self.screen

    def look_at_shelf(self) -> str:
        """Gives a complaint if it cannot be read."""
        try:
            self._shelved = self.shelf.listed()
        except FileError as error:
            return str(error)
        return ""

    def menu(self) -> list[dict[str, Any]]:
        listed: dict[str, Source | Shelved] = {**self._always, **self._shelved}
        return [
            {"value": key, "text": each.name, "help": each.summary, "removable": key not in self._always}
            for key, each in listed.items()
        ]

    def find(self, fingerprint: str) -> Source | None:
        if fingerprint in self._always or (shelved := self._shelved.get(fingerprint)) is None:
            return self._always.get(fingerprint)
        return self._opened.recall(shelved, lambda: self.shelf.open(shelved))

    def source(self, fingerprint: str) -> Source:
        if (found := self.find(fingerprint)) is None:
            raise FileError("That graph is no longer here. Open its file again.")
        return found

    def keep(self, source: Source) -> tuple[Source, str]:
        """Shelve a source. If that fails it lasts as long as the page, and a complaint says so."""
        try:
            kept = self.shelf.put(source)
        except FileError as error:
            self._always[source.fingerprint] = source
            return (
                source,
                f"It will be gone when this page closes: {error if self.local else 'it could not be stored.'}",
            )
        return kept, self.look_at_shelf()

    def remove(self, fingerprint: str) -> None:
        if shelved := self._shelved.pop(fingerprint, None):
            self.shelf.remove(shelved)
