function checkView(app) {
  const axes = { across: "unweighted", up: "onnela" };
  let selection = null;
  let senses = [];
  const call = (action, details) => app.call("check", action, details);
  const save = (kind) => (form) => app.call("charts", "file", { kind, form, ...axes });
  const sweep = chartView("Threshold sweep: click to set it", (spot) => app.set("threshold", spot.set.threshold), save("sweep"));
  const scatter = chartView("Coefficients", (spot) => app.tell("select", { word: spot.word }), save("coefficients"));
  const axis = (key, label) => menu(label, Object.entries(SERVER.coefficients), (name) => ((axes[key] = name), drawCharts()), { value: axes[key] });
  fill(scatter.heading, axis("up", "Coefficient upward"), " against ", axis("across", "Coefficient across"));

  const [verdicts, whose] = [h("div.cards"), h("div.row")];
  const resamples = menu("Resamples", ["100", "500", "2000"].map((count) => [count, `${count} resamples`]), (count) => call("show", { resamples: count }));
  const report = menu("Save the check", [["html", "Web page"], ["txt", "Text"], ["pdf", "PDF"], ["json", "JSON"]], (form) => call("report", { form }), { prompt: "Report" });
  const importer = filePicker("Import clusters…", (files) => app.upload(files, () => call("import")));

  function drawCharts() {
    if (app.screen.kind === "words") return app.call("charts", "show", axes);
    for (const chart of [sweep, scatter]) chart.show(null);
  }

  function meter(title, help, value) {
    return value !== null && h("span.share", { title: help, style: { "--share": `${100 * value}%` } }, `${title} ${value.toFixed(2)}`);
  }

  function card(sense, number, imported) {
    const paint = imported ? { colour: "#6B7280", ink: "#4B5563" } : app.screen.senses[number];
    const wavering = Object.entries(sense.wavering).map(([word, stay]) =>
      h("button.word", { title: `It stays in ${percent(stay)} of the resamples`, onclick: (event) => (event.stopPropagation(), app.select({ word }, event)) }, spelled(word)));
    const grade = { good: "✓ sound", fair: "~ with care", poor: "✗ doubtful" }[sense.grade];
    return h("article", { style: { "--colour": paint.colour, "--ink": paint.ink }, onclick: () => imported || app.tell("select", { sense: number }) },
      h("h3", {}, badge(paint, number), h("span.name", {}, sense.label), h("span.size", {}, `${sense.words.length} words`), h(`span.grade.${sense.grade}`, {}, grade)),
      h("p.verdict", {}, sense.verdict),
      h("div.meters", {},
        meter("Resampling", "Its mean Jaccard similarity to the nearest cluster when the evidence is resampled", sense.resampling),
        meter("Threshold", "The same when the threshold moves", sense.threshold),
        meter("Seed", "The same when the seed changes", sense.seeds)),
      wavering.length > 0 && h("p.evidence", {}, "Wavering: ", joined(wavering)));
  }

  function select(selected) {
    selection = selected;
    const inSense = new Set(app.screen.senses[selection?.sense]?.words);
    scatter.mark(({ word }) => word === selection?.word || word === selection?.other || inSense.has(word));
    verdicts.querySelectorAll("article").forEach((each, i) => each.classList.toggle("chosen", i === selection?.sense || senses[i].words.includes(selection?.word)));
  }

  return {
    elements: [
      h("section.verdicts", { "aria-label": "Check" }, h("div.row", {}, resamples, importer, report), whose, verdicts),
      h("section.charts", { "aria-label": "Charts" }, sweep.element, scatter.element),
    ],
    open() {
      verdicts.classList.add("stale");
      call("show");
      drawCharts();
    },
    select,
    receive(message) {
      if (!message.senses && !message.problem) return;
      if (app.isWaiting("check") || app.isWaiting("explore")) return;
      senses = message.senses ?? [];
      verdicts.classList.remove("stale");
      fill(whose, message.imported && [h("span", {}, `Checking ${message.imported}`), button("Check ours", () => call("ours"))]).hidden = !message.imported;
      fill(verdicts, h("p.overall", {}, message.overall ?? message.problem), senses.map((sense, i) => card(sense, i, message.imported)), message.caveats?.map((text) => h("p.help", {}, text)));
      select(selection);
    },
    charts: {
      receive(message) {
        if (!message.sweep) return;
        sweep.show(message.sweep);
        scatter.show(message.coefficients);
        select(selection);
      },
    },
  };
}
