const WORDS_ON_A_CARD = 12;
const CARDS_AT_FIRST = 40;

function senseCards(app) {
  const list = h("div.cards");
  const footer = h("p.not-found");
  let screen;
  let selection = null;
  let cardLimit = CARDS_AT_FIRST;

  function wordList(words, open) {
    const shown = open || words.length <= WORDS_ON_A_CARD + 2 ? words : words.slice(0, WORDS_ON_A_CARD);
    const links = shown.map((word) =>
      h(word === selection?.word ? "button.word.chosen" : "button.word", {
        onclick: (event) => (event.stopPropagation(), app.select({ word }, event)),
      }, spelled(word)));
    return h("p.words", {}, joined(links), shown.length < words.length && h("span.rest", {}, ` +${words.length - shown.length} more`));
  }

  function card(sense, number) {
    const chosen = selection?.sense === number || sense.words.includes(selection?.word);
    const open = selection?.sense === number || sense.words.indexOf(selection?.word) >= WORDS_ON_A_CARD;
    const percent = sense.share > 0 && sense.share < 0.005 ? "<1%" : `${Math.round(100 * sense.share)}%`;
    return h(chosen ? "article.chosen" : "article", {
      style: { "--colour": sense.colour, "--ink": sense.ink },
      onclick: () => app.tell("select", selection?.sense === number ? {} : { sense: number }),
    },
      h("h3", {},
        h("span.badge", {}, number + 1),
        h("button.name", { title: sense.origin, "aria-pressed": selection?.sense === number }, sense.label),
        h("span.size", {}, sense.size),
        h("span.share", { title: "Its share of the evidence", style: { "--share": `${100 * sense.share}%` } }, percent)),
      wordList(sense.words, open),
      h("p.evidence", {}, sense.evidence, sense.match && [" · ", h(sense.meaning ? "span" : "span.unmatched", {}, sense.match)]),
      sense.meaning && h(open ? "p.meaning.open" : "p.meaning", { title: sense.meaning }, sense.meaning));
  }

  function draw() {
    const { senses, unassigned } = screen;
    const limit = Math.max(cardLimit, (selection?.sense ?? 0) + 1);
    const rest = h("button.all", { onclick: () => ((cardLimit = Infinity), draw()) }, `Show all ${senses.length} senses`);
    const loose = unassigned.length > 0 && h("article.loose", { onclick: () => loose.lastChild.replaceWith(wordList(unassigned, true)) },
      h("h3", {}, h("span.name", {}, "Unassigned"), h("span.size", {}, unassigned.length)),
      wordList(unassigned, unassigned.includes(selection?.word)));
    fill(list, senses.slice(0, limit).map(card), senses.length > limit && rest, loose);
  }

  return {
    element: h("section.senses", { "aria-label": "Senses" }, list, footer),
    show(next, selected) {
      if (screen?.word !== next.word) list.scrollTop = 0;
      [screen, selection, cardLimit] = [next, selected, CARDS_AT_FIRST];
      draw();
      const missing = screen.notFound.map(({ text, help }) => h("span", { title: help }, text));
      const none = screen.inWordNet ? "Every WordNet sense was found." : "There are no WordNet senses to compare with.";
      fill(footer, missing.length ? [h("b", {}, "WordNet senses not found: "), joined(missing, "; ")] : none);
    },
    select(selected) {
      const hadFocus = list.contains(list.getRootNode().activeElement);
      selection = selected;
      draw();
      const chosen = list.querySelector("button.chosen") ?? list.querySelector("article.chosen .name");
      chosen?.closest("article").scrollIntoView({ block: "nearest" });
      if (hadFocus) chosen?.focus({ preventScroll: true });
    },
  };
}
