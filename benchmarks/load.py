"""Thirty browser sessions on one server, each changing a control every few seconds.

    python benchmarks/load.py [SECONDS]

The browsers share the machine with the server, so they are told not to paint: the time is from a change to its
answer being in the page. One more session keeps a slow job running throughout.
"""

import sys
import time

import numpy as np
from browsing import APP, chromium, serving
from report import table

import wsi_explorer as wsi

SESSIONS = 30

# Each answer must be for this session's own word and its own last value.
CHANGING = """([box, word, seconds]) => void (window.outcome = (async () => {
  const page = box.closest(".explorer"), times = [], end = performance.now() + 1000 * seconds;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let crossed = 0;
  page.style.display = "none";
  while (performance.now() < end) {
    await pause(2000 + 4000 * Math.random());
    const value = 60 + Math.floor(80 * Math.random()), start = performance.now();
    const answered = new Promise((resolve) => new MutationObserver((_, self) =>
      page.dataset.answered && (self.disconnect(), resolve())).observe(page, { attributes: true }));
    box.value = value;
    box.dispatchEvent(new Event("change"));
    await answered;
    times.push(performance.now() - start);
    const status = page.querySelector(".status").textContent;
    crossed += !document.title.startsWith(`${word} `) || !status.includes(` ${value} words`);
  }
  return { times, crossed };
})())"""


def main(seconds: float = 300) -> None:
    graph = wsi.load()
    words = [word for word in graph.words.take(np.flatnonzero(np.diff(graph.indptr) > 400)) if word.isalpha()]
    with chromium() as browser, serving([*APP[:-1], "--shared", "--port"]) as (url, server):
        errors, memory = [], []

        def opened(query: str):
            page = browser.new_context().new_page()
            page.on("pageerror", errors.append)
            page.goto(url + query)
            page.wait_for_selector(".explorer[data-answered]:not([data-answered=''])")
            return page

        def round_of(seconds: float) -> list[dict]:
            pages = {word: opened(f"?word={word}") for word in words[:: len(words) // SESSIONS][:SESSIONS]}
            slow = opened("?word=water&neighbours=400&algorithm=mcl")
            slow.get_by_role("button", name="Check", exact=True).click()
            slow.get_by_label("Resamples").select_option("2000")
            for word, page in pages.items():
                page.evaluate(CHANGING, [page.get_by_label("Neighbours", exact=True).element_handle(), word, seconds])
            outcomes = [page.evaluate("window.outcome") for page in pages.values()]
            memory.append(server.memory_info().rss // 10**6)
            for page in (*pages.values(), slow):
                page.context.close()
            time.sleep(25)
            memory.append(server.memory_info().rss // 10**6)
            return outcomes

        opened("?view=check").wait_for_selector(".charts img")
        memory.append(server.memory_info().rss // 10**6)
        outcomes = round_of(seconds)
    times = [each for outcome in outcomes for each in outcome["times"]]
    row = [len(times), *np.percentile(times, [50, 95]), len(errors), sum(each["crossed"] for each in outcomes)]
    header = ["Changes", "Median, ms", "p95, ms", "Errors", "Crossed", "MB: before, during, after"]
    table(f"{SESSIONS} sessions for {seconds:g} s", header, [[*row, ", ".join(map(str, memory))]])


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
