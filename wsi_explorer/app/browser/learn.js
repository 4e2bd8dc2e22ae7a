function learnView(app) {
  let state = { lesson: SERVER.lessons[0].name };
  let shown = {};
  const picture = sketch((...vertices) => change({ pick: vertices.map((vertex) => shown.words[vertex]) }), { large: true });
  const controls = controlPanel(set, () => change({ values: {}, edits: [], attempt: undefined, text: undefined, step: 0, pick: [] }), "lesson");
  const [lessons, heading, caption, counter] = [h("nav.lessons"), h("div.lesson"), h("p.step", { role: "status" }), h("span.counter")];
  const [working, scored] = [h("div.working"), h("div.scored")];
  const [back, forward] = [-1, 1].map((by) => button(by < 0 ? "← Back" : "Next →", () => go(state.step + by), { className: by < 0 ? "" : "primary" }));
  const slider = h("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => go(+slider.value) });
  const stepper = h("div.stepper", {}, back, slider, counter, forward);
  const sentences = h("textarea", { rows: 7, "aria-label": "Sentences", onchange: () => change({ text: sentences.value, edits: [], step: 0, pick: [] }) });
  const typing = h("div.typing", {}, h("h2", {}, "Your sentences"), sentences, button("Make the graph", () => change({ text: sentences.value, edits: [], step: 0, pick: [] })));
  const ends = ["One word", "Another word", "Weight"].map((label) => h("input", { type: "text", placeholder: label, "aria-label": label }));
  const adding = h("form.adding", { onsubmit: (event) => (event.preventDefault(), reweigh(ends.slice(0, 2).map(({ value }) => value.trim()), ends[2].value || 1)) },
    h("h2", {}, "Add an edge"), ends, h("button", {}, "Add"));
  const board = h("section.board", { "aria-label": "Lesson" }, heading, picture.element, scored, caption, stepper);
  const desk = h("section.desk", { "aria-label": "Worked out" }, controls.element, typing, working, adding);
  let agreed = state; // the last state that the server could show

  document.addEventListener("keydown", (event) => {
    const [target] = event.composedPath();
    const isHere = target === document.body || board.getRootNode().contains(target);
    if (app.tab !== "learn" || !isHere || !shown.steps || target.matches("input[type=text], input[type=range], textarea, select") || event.altKey || event.metaKey) return;
    const to = { ArrowRight: state.step + 1, PageDown: state.step + 1, ArrowLeft: state.step - 1, PageUp: state.step - 1, Home: 0, End: Infinity }[event.key];
    if (to !== undefined) event.preventDefault(), go(to);
  });

  function change(changes, isNewPlace = false) {
    state = { ...state, ...changes };
    app.call("learn", "show", { state });
    if (isNewPlace) app.remember(true);
  }

  const go = (step) => change({ step: Math.max(0, Math.min(step, shown.steps.length - 1)) });
  // Whoever is at the last step wants to see the new result, however many steps it now takes.
  const sameStage = () => (state.step === shown.steps.length - 1 ? 9999 : state.step);

  function set(name, value) {
    const { measure, neighbours, keep_target } = state.values ?? {};
    const kept = name === "algorithm" ? { measure, neighbours, keep_target } : state.values;
    change({ values: { ...kept, [name]: value }, step: name === "algorithm" ? 0 : sameStage(), edits: name === "neighbours" ? [] : state.edits });
  }

  function reweigh(pair, weight) {
    const others = (state.edits ?? []).filter(([a, b]) => !(pair.includes(a) && pair.includes(b)));
    change({ edits: [...others, [...pair, String(weight).replace(",", ".")]], step: sameStage(), pick: +weight === 0 ? [] : pair });
  }

  // The server wrote this MathML from formulas and numbers alone.
  const mathematics = (markup) => new DOMParser().parseFromString(markup, "application/xml").documentElement;
  const formula = ({ title, summary, math, value }) =>
    h("div.formula", {}, h("h3", {}, title, h("b", {}, value)), h("div.math", {}, math.map(mathematics)), h("p.help", {}, summary));

  function edgeWorking({ words, weight, unit, cells, rows }) {
    const box = h("input", { type: "text", value: weight, inputMode: "decimal", "aria-label": unit, onchange: () => reweigh(words, box.value) });
    const cell = (i) => h("td", {}, h("b", {}, cells[0][i]), ` (${cells[1][i]})`);
    const row = (name, i) => h("tr", {}, h("th", {}, name), cell(i), cell(i + 1));
    return [
      h("h2", {}, words.join(" – ")),
      h("div.row", {}, h("label", {}, unit), box, button("Remove the edge", () => reweigh(words, 0))),
      cells && [
        h("table.plain", {}, h("tr", {}, h("th"), h("th", {}, words[1]), h("th", {}, "other")), row(words[0], 0), row("other", 2)),
        h("p.help", {}, "Observed counts O, with those expected by chance, E = row × column ÷ total, in brackets. R₁ and C₁ are the first row's and column's totals."),
      ],
      rows.map(formula),
    ];
  }

  function wordWorking({ words, summary, triangles, rows, directed }) {
    return [
      h("h2", {}, words[0]),
      h("p", {}, summary, triangles.length > 0 && `: with ${triangles.slice(0, 8).map((pair) => pair.join(" and ")).join("; ")}${triangles.length > 8 ? "; …" : ""}`, "."),
      h("p.help", {}, "Sums run over ordered pairs of neighbours i and j, so each triangle counts twice. a is 1 where they are joined, s is the sum of the word's weights, ŵ is a weight over the graph's largest, p is a weight over its word's sum, and m is a word's largest weight to somewhere new.", directed && " Here each pair has the larger of its two directions."),
      rows.map(formula),
    ];
  }

  function showScores({ gold, scored: answers }) {
    const senses = [...new Set(gold)];
    const best = (score) => Math.max(...answers.map((answer) => answer[score]));
    const move = (usage) => change({ attempt: answers[0].clusters.map((cluster, i) => (i === usage ? (cluster % SERVER.attemptClusters) + 1 : cluster)) });
    const chip = (usage, own) => h("button.usage", { "data-sense": senses.indexOf(gold[usage]), disabled: !own, onclick: () => move(usage) }, gold[usage]);
    const score = (answer, name) => h(answer[name] === best(name) ? "td.best" : "td", {}, (100 * answer[name]).toFixed(0));
    const row = (answer, place) => h("tr", {}, h("th", {}, answer.title),
      h("td", {}, [...new Set(answer.clusters)].sort((a, b) => a - b).map((cluster) =>
        h("span.cluster", {}, [...gold.keys()].filter((usage) => answer.clusters[usage] === cluster).map((usage) => chip(usage, !place))))),
      score(answer, "v_measure"), score(answer, "paired_f"));
    fill(scored, h("table", {}, h("tr", {}, ["", "Twenty usages of “bank”, each marked with its true sense", "V-measure", "Paired F"].map((title) => h("th", {}, title))), answers.map(row)));
  }

  function showStep({ step, steps, words, faded, working: worked, text }) {
    const picked = (worked?.words ?? []).map((word) => words.indexOf(word));
    const around = new Set([...picked, ...(worked?.triangles ?? []).flat().map((word) => words.indexOf(word))]);
    const isChosen = (vertices) => (picked.length === 1 && vertices.length === 2 ? vertices.every((vertex) => around.has(vertex)) : vertices.every((vertex) => picked.includes(vertex)));
    picture.show(shown.picture, { words, isChosen, isPale: (vertices) => vertices.some((vertex) => words[vertex] === faded) });
    fill(caption, steps[step]);
    fill(counter, `Step ${step + 1} of ${steps.length}`);
    Object.assign(slider, { max: steps.length - 1, value: step });
    [back.disabled, forward.disabled] = [step === 0, step === steps.length - 1];
    controls.show(shown.controls);
    if (!hasFocus(sentences)) sentences.value = text;
    for (const box of working.querySelectorAll("input")) box.addEventListener("change", (event) => event.stopImmediatePropagation(), true);
    fill(working, !worked ? h("p.hint", {}, "Click a word or an edge to see it worked out, or to change its weight. The arrow keys step.") : worked.triangles ? wordWorking(worked) : edgeWorking(worked));
  }

  return {
    elements: [lessons, board, desk],
    open(linked) {
      try {
        if (linked?.has("lesson")) state = { ...JSON.parse(linked.get("state") ?? "{}"), lesson: linked.get("lesson"), step: linked.get("step") - 1 };
      } catch {
        state = { lesson: linked.get("lesson") };
      }
      fill(lessons, SERVER.lessons.map(({ name, title }) => button(title, () => ((state = { lesson: name, step: 0 }), change({}, true)), { "data-lesson": name })));
      change({});
    },
    query() {
      const { lesson, step = 0, ...rest } = state;
      const set = Object.fromEntries(Object.entries(rest).filter(([, value]) => value && Object.keys(value).length));
      return { lesson, step: step + 1, ...(Object.keys(set).length && { state: JSON.stringify(set) }) };
    },
    receive(message) {
      if (app.isWaiting("learn")) return;
      if (!message.lesson) return (state = agreed), shown.lesson || state.lesson !== SERVER.lessons[0].name || change({});
      shown = message;
      agreed = state = { ...state, step: message.step ?? 0 };
      const { title, point, exercise } = SERVER.lessons.find(({ name }) => name === message.lesson);
      fill(heading, h("h2", {}, message.lesson === "word" ? `${title}: ${app.screen.word}` : title), h("p", {}, point, " ", h("span.exercise", {}, `Try it: ${exercise}`)));
      for (const each of lessons.children) each.ariaCurrent = each.dataset.lesson === message.lesson;
      for (const part of [picture.element, caption, stepper, desk]) part.hidden = !message.steps;
      [scored.hidden, typing.hidden] = [!message.scored, message.lesson !== "sentences"];
      message.scored ? showScores(message) : showStep(message);
      if (app.tab === "learn") app.remember(false);
    },
  };
}
