const WORDS_ON_A_CARD = 12;
const CARDS_AT_FIRST = 40;

function senseCards(app) {
  const list = h("div.cards");
  const footer = h("p.not-found");
  const verdict = h("div.assignment", { role: "status", hidden: true });
  const tryIt = () => (sentence.value.trim() ? app.tell("assign", { sentence: sentence.value }) : (verdict.hidden = true));
  const sentence = h("input.sentence", { type: "text", placeholder: "Paste a sentence to see which sense it gets", "aria-label": "A new sentence", oninput: tryIt });
  let screen;
  let selection = null;
  let cardLimit = CARDS_AT_FIRST;

  function wordList(words, open) {
    const shown = open || words.length <= WORDS_ON_A_CARD + 2 ? words : words.slice(0, WORDS_ON_A_CARD);
    const links = shown.map((word) => screen.kind === "usages" ? spelled(word) :
      h(word === selection?.word ? "button.word.chosen" : "button.word", {
        onclick: (event) => (event.stopPropagation(), app.select({ word }, event)),
      }, spelled(word)));
    return h("p.words", {}, joined(links), shown.length < words.length && h("span.rest", {}, ` +${words.length - shown.length} more`));
  }

  function card(sense, number) {
    const chosen = selection?.sense === number || screen.memberships[selection?.vertex]?.includes(number);
    const open = selection?.sense === number || sense.words.indexOf(selection?.word) >= WORDS_ON_A_CARD;
    return h(chosen ? "article.chosen" : "article", {
      style: { "--colour": sense.colour, "--ink": sense.ink },
      onclick: () => app.tell("select", selection?.sense === number ? {} : { sense: number }),
    },
      h("h3", {},
        h("span.badge", {}, number + 1),
        h("button.name", { title: sense.origin, "aria-pressed": selection?.sense === number }, sense.label),
        h("span.size", {}, sense.size),
        h("span.share", { style: { "--share": `${100 * sense.share}%` } }, percent(sense.share), h("span", {}, ` of ${sense.kind}`))),
      wordList(sense.words, open),
      sense.examples.map(keywordInContext),
      h("p.evidence", {}, sense.evidence, sense.match && [sense.evidence && " · ", h(sense.meaning ? "span" : "span.unmatched", {}, sense.match)]),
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
    element: h("section.senses", { "aria-label": "Senses" }, list, verdict, sentence, footer),
    show(next, selected) {
      if (screen?.word !== next.word) [list.scrollTop, sentence.value] = [0, ""];
      [screen, selection, cardLimit] = [next, selected, CARDS_AT_FIRST];
      draw();
      tryIt();
      if ((footer.hidden = screen.kind === "usages")) return;
      const missing = screen.notFound.map(({ text, help }) => h("span", { title: help }, text));
      const none = screen.inWordNet ? "Every WordNet sense was found." : "There are no WordNet senses to compare with.";
      fill(footer, missing.length ? [h("b", {}, "WordNet senses not found: "), joined(missing, "; ")] : none);
    },
    assigned(assignment) {
      const sense = screen.senses[assignment.sense];
      fill(verdict, h("p", {}, citation(assignment)), h("p", {}, sense && [badge(sense, assignment.sense), " "], assignment.reason));
      verdict.hidden = !sentence.value.trim();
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
