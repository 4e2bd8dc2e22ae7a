"""Asking a masked language model what could stand in for a keyword. Its answers are kept on disk."""

import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import platformdirs

from wsi_explorer.errors import SettingsError, require
from wsi_explorer.parallel import Progress

DEFAULT_MODEL = "google-bert/bert-base-uncased"
KEPT = 60
_BATCH = 16
_ONE_AT_A_TIME = threading.Lock()
_PATTERNS = {"en": "(or even {})"}
"""After Amrami and Goldberg (2019). It draws words of like meaning, and not merely words that fit."""

Sides = tuple[str, str, str]


def stand_ins(usages: Sequence[Sides], model: str | None, language: str, progress: Progress) -> list[list[str]]:
    """For each usage (left, keyword, right), the likeliest whole words, best first."""
    model = model or os.environ.get("WSI_EXPLORER_MODEL", DEFAULT_MODEL)
    pattern = _PATTERNS.get(language, "({})")
    # A folder's model can be trained further under the same name.
    stamp = sorted((path.name, path.stat().st_mtime_ns) for path in Path(model).glob("*") if path.is_file())
    keys = [hashlib.sha256(json.dumps([model, stamp, pattern, KEPT, usage]).encode()).digest() for usage in usages]
    with closing(_cache()) as cache:
        rows = (cache.execute("SELECT words FROM stand_ins WHERE key = ?", [key]).fetchone() for key in keys)
        found: list[list[str]] = [row and row[0].split() for row in rows]
        wanted = sorted((i for i, words in enumerate(found) if words is None), key=lambda i: len("".join(usages[i])))
        for start in range(0, len(wanted), _BATCH):
            progress(start, len(wanted))
            batch = wanted[start : start + _BATCH]
            for i, words in zip(batch, _predict([usages[i] for i in batch], model, pattern), strict=True):
                found[i] = words
            with suppress(sqlite3.Error), cache:
                cache.executemany(
                    "REPLACE INTO stand_ins VALUES (?, ?)", [(keys[i], " ".join(found[i])) for i in batch]
                )
    return found


def _cache() -> sqlite3.Connection:
    """It holds each usage's digest, never its text. Where it cannot be written, it lasts for one call."""
    schema = "CREATE TABLE IF NOT EXISTS stand_ins (key BLOB PRIMARY KEY, words TEXT)"
    try:
        folder = platformdirs.user_cache_path("wsi-explorer", ensure_exists=True)
        (cache := sqlite3.connect(folder / "stand-ins.sqlite", timeout=30)).execute(schema)
    except (OSError, sqlite3.Error):
        (cache := sqlite3.connect(":memory:")).execute(schema)
    return cache


@lru_cache(maxsize=1)
def _loaded(name: str) -> tuple[Any, Any, list[str]]:
    """The tokenizer, the model, and each token as a whole word, or "" if it is not one."""
    torch, transformers = (require(module, "substitutes", "A language model") for module in ("torch", "transformers"))
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = transformers.AutoModelForMaskedLM.from_pretrained(name)
    except (OSError, ValueError):
        raise SettingsError(
            f"No masked language model could be loaded from “{name}”. Check the name or folder, and the network."
        ) from None
    tokens = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    start = next((mark for mark in "Ġ▁" if sum(token[:1] == mark for token in tokens) > len(tokens) / 10), "")
    words = [tokenizer.convert_tokens_to_string([token]).strip() if token.startswith(start) else "" for token in tokens]
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    return tokenizer, model.to(device).eval(), [word if word.isalpha() and len(word) > 1 else "" for word in words]


def _predict(usages: Sequence[Sides], name: str, pattern: str) -> list[list[str]]:
    """One pass gives both opinions: at the keyword itself, and at a mask just after it."""
    tokenizer, model, words = _loaded(name)
    import torch

    clean = [[side.replace(tokenizer.mask_token, "") for side in usage] for usage in usages]
    lefts = [f"{left[-200:]} " for left, _, _ in clean]
    mask = pattern.format(tokenizer.mask_token)
    texts = [
        f"{left}{keyword[:50]} {mask} {right[:200]}" for left, (_, keyword, right) in zip(lefts, clean, strict=True)
    ]
    inputs = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
    masks = (inputs["input_ids"] == tokenizer.mask_token_id).int().argmax(dim=1).tolist()
    places = [[inputs.char_to_token(i, len(left)) or masks[i], masks[i]] for i, left in enumerate(lefts)]
    rows, columns = torch.arange(len(texts), device=model.device)[:, None], torch.tensor(places, device=model.device)

    def only_two_places(module: Any, arguments: Any, output: Any) -> Any:  # spares the head every other token
        output.last_hidden_state = output.last_hidden_state[rows, columns]
        return output

    with _ONE_AT_A_TIME, torch.inference_mode(), model.base_model.register_forward_hook(only_two_places):
        logits = model(**inputs.to(model.device)).logits[..., : len(words)].cpu()
    scores = logits.mean(dim=1)
    scores[:, torch.tensor([not word for word in words])] = -torch.inf
    return [[words[i] for i in best if words[i]] for best in scores.topk(min(KEPT, len(words))).indices.tolist()]
