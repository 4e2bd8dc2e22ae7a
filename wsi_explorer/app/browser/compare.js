function compareView(app) {
  let shown = null;
  let chosen = null; // the words that are selected on both sides
  let mode = "sides";
  const call = (action, details) => app.call("compare", action, details);
  const settings = settingQueue(app, "compare", (values) => call("set", { values }));
  const controls = controlPanel(settings.set, () => call("reset"), "second");
  const source = h("div.control.source");
  const importer = filePicker("Import clusters…", (files) => app.upload(files, () => call("import")));
  controls.element.prepend(h("h2", {}, "Second"), source);
  controls.element.classList.add("second");
  controls.element.ariaLabel = "Second side";

  const sides = [0, 1].map((side) => ({ picture: sketch((vertex) => choose(vertex === undefined ? null : [shown.sides[side].words[vertex]])), title: h("h3"), legend: h("div.legend") }));
  const flow = chartView("What moved", (spot) => choose(spot.items), (form) => call("report", { form, flow: true }));
  const [scores, notes, grid, modes] = [h("div.scores"), h("div.differences"), h("div.grid"), h("div.modes", { role: "tablist" })];
  const pair = h("div.pair", {}, sides.map(({ picture, title, legend }) => h("div.side", {}, title, picture.element, legend)), flow.element, notes);
  const report = menu("Save the comparison", [["html", "Web page"], ["pdf", "PDF"], ["svg", "SVG"], ["png", "PNG"], ["json", "JSON"]], (form) => call("report", { form }), { prompt: "Save report" });
  const cells = new Map();

  function choose(items) {
    chosen = items && new Set(items);
    drawSides();
  }

  function drawSides() {
    shown.sides.forEach(({ name, picture, words, senses }, side) => {
      const isIn = (vertices) => vertices.every((vertex) => chosen.has(words[vertex]));
      const look = chosen ? { isPale: (vertices) => !isIn(vertices), isChosen: (vertices) => chosen.size < 8 && vertices.length === 1 && isIn(vertices) } : {};
      sides[side].picture.show(picture, { ...look, words });
      fill(sides[side].title, ["First", "Second"][side], h("span", { title: name }, name));
      fill(sides[side].legend, senses.slice(0, 40).map((sense, number) =>
        h(chosen && sense.items.some((item) => chosen.has(item)) ? "button.chosen" : "button", { style: { "--colour": sense.colour }, onclick: () => choose(sense.items) }, badge(sense, number), sense.label)));
    });
    flow.mark((spot) => !!chosen && spot.items.some((item) => chosen.has(item)));
  }

  function switchTo(next) {
    mode = next;
    const titles = { sides: "Side by side", grid: app.screen.kind === "words" ? "All algorithms" : "All methods" };
    fill(modes, Object.entries(titles).map(([key, text]) => button(text, () => (switchTo(key), refresh()), { role: "tab", "aria-selected": key === mode })));
    [pair.hidden, scores.hidden, report.hidden, grid.hidden] = [mode === "grid", mode === "grid", mode === "grid", mode !== "grid"];
  }

  const refresh = () => call(mode === "grid" ? "grid" : "show");

  function showGrid(entries) {
    cells.clear();
    const setting = app.screen.kind === "words" ? "algorithm" : "method";
    const open = (name) => (switchTo("sides"), call("reset", { values: { [setting]: name } }));
    fill(grid, h("p.help", {}, "Each runs on the first side's network. Agreement is B-cubed F with the first side. Click one to see it beside that."),
      entries.map(({ name, title }) => {
        cells.set(name, { picture: sketch(), caption: h("span.caption", {}, "…"), score: h("b") });
        const { picture, caption, score } = cells.get(name);
        return h("button.cell", { title, onclick: () => open(name) }, h("span.title", {}, h("span", {}, title), score), picture.element, caption);
      }));
  }

  function showCell({ name, picture, summary, agreement, problem, notices }) {
    const cell = cells.get(name);
    if (!cell) return;
    cell.picture.show(picture);
    fill(cell.caption, problem ?? summary, notices?.length > 0 && " · bounded").title = problem ?? notices.join(" ");
    fill(cell.score, agreement?.toFixed(2));
  }

  function showPair(message) {
    const isNew = shown?.word !== app.screen.word;
    shown = { ...message, word: app.screen.word };
    pair.classList.remove("stale");
    if (isNew) chosen = null;
    drawSides();
    fill(scores, shown.figures.map(({ title, help, value }) => h("span", { title: help }, title, " ", h("b", {}, value === null ? "–" : value.toFixed(2)))));
    const moves = app.screen.kind === "words" ? ({ items }) => items.slice(0, 12).join(", ") + (items.length > 12 ? ", …" : "") : ({ items }) => `${items.length} usage${items.length === 1 ? "" : "s"}`;
    fill(notes, shown.differences.map((text) => h("p", {}, h("b", {}, text))), shown.moved.map((moved) =>
      h("p", {}, button(moved.names.join(" → "), () => choose(moved.items), { className: "link" }), " ", moves(moved))));
    if (!settings.isQueued()) controls.show(shown.controls ?? { main: [], more: [] });
  }

  function showSource() {
    const graphs = app.graphs.map(({ value, text }) => [value, text]);
    const gold = app.screen.gold ? [["gold", "Gold senses"]] : [];
    const imported = shown && !shown.graph ? [["", shown.sides[1].name]] : [];
    const change = (value) => value && (value === "gold" ? call("gold") : call("graph", { fingerprint: value }));
    fill(source, menu("Second graph", [...imported, ...graphs, ...gold], change, { value: shown?.graph ?? "" }), importer);
  }

  return {
    elements: [h("section.compare", { "aria-label": "Comparison" }, h("div.compare-bar", {}, modes, scores, report), pair, grid), controls.element],
    open: () => (switchTo(mode), showSource(), refresh()),
    receive(message) {
      if (message.grid) showGrid(message.grid);
      if (message.cell) showCell(message.cell);
      if (message.sides) showPair(message), showSource();
      if (message.flow) flow.show(message.flow);
      if (message.stale) pair.classList.add("stale");
      if (message.answers) settings.resume();
    },
  };
}
