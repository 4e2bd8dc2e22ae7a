// The words to work through. Choosing one also looks it up in Explore, if the graph has it.
function wordList(app, call) {
  let words = [];
  let current = {};
  let chosen = null; // a word from the list, for as long as the screen stays on the word that it led to
  let project = remembered("project");
  let sorting = "added";
  const orders = {
    added: ["As added", () => 0],
    spelling: ["A to Z", (a, b) => a.lemma.localeCompare(b.lemma)],
    status: ["By status", (a, b) => SERVER.statuses.indexOf(a.status) - SERVER.statuses.indexOf(b.status)],
    novelty: ["Senses that WordNet lacks", (a, b) => (b.novelty ?? -1) - (a.novelty ?? -1)],
  };
  const isCurrent = ({ lemma, pos }) => lemma === current.lemma && pos === current.pos;
  const rows = virtualRows((word) => h(isCurrent(word) ? "tr.chosen" : "tr", { title: word.candidate, tabIndex: 0, onclick: () => choose(word.lemma, word.pos), onkeydown: ({ key }) => key === "Enter" && choose(word.lemma, word.pos) },
    h("th", { scope: "row" }, word.lemma, word.pos !== "noun" && h("small", {}, word.pos), sorting === "novelty" && h("span.candidate", {}, word.candidate)),
    h("td", {}, h("span.state", { "data-status": word.status }, word.status))));
  const [projects, count] = [h("div.control"), h("p.help")];

  function remembered(name, value) {
    try {
      return value ? localStorage.setItem(`wsi-explorer ${name}`, value) : localStorage.getItem(`wsi-explorer ${name}`);
    } catch {
      return null;
    }
  }

  function choose(lemma, pos) {
    chosen = { lemma, pos };
    const suffix = { verb: "#VERB", adjective: "#ADJ", adverb: "#ADV" }[pos] ?? "";
    if (lemma === current.lemma && !suffix) return call("show", chosen);
    app.ask("word", { word: lemma + suffix });
  }

  function switchTo(name) {
    if (!(project = name || prompt("The new project's name")?.trim() || project)) return;
    remembered("project", project);
    call("show", { project, ...current });
  }

  function sort(order) {
    if ((sorting = order) === "novelty") call("rank");
    draw(true);
  }

  function draw(fromTop) {
    rows.show([...words].sort(orders[sorting][1]), fromTop);
    const done = words.filter(({ status }) => status === "done").length;
    fill(count, words.length ? `${done.toLocaleString()} of ${words.length.toLocaleString()} done` : "Add the words that you mean to work through.");
  }

  const add = (details) => (dialog.close(), call("add_words", details));
  const typedWords = h("textarea", { rows: 9, placeholder: "A word on each line. Write run#VERB for a verb.", "aria-label": "Words" });
  const dialog = modal("Add words to the list", typedWords,
    filePicker("From a file…", (files) => app.upload(files, () => add({ kind: "file" }))),
    button("The graph's commonest", () => add({ kind: "commonest" })),
    button("Add", () => (add({ text: typedWords.value }), (typedWords.value = "")), { className: "primary" }));
  return {
    element: h("section.word-list", { "aria-label": "Word list" },
      projects,
      h("div.row", {}, menu("Sort", Object.entries(orders).map(([key, [text]]) => [key, text]), sort, { value: sorting }), button("Add words…", () => dialog.showModal())),
      count, rows.element, dialog),
    project: () => project,
    wanted() {
      const wanted = chosen ?? (current.word === app.screen.word ? current : {});
      chosen = null;
      return { lemma: wanted.lemma, pos: wanted.pos };
    },
    choose,
    find: (word) => words.find(({ lemma, pos }) => lemma === word.lemma && pos === word.pos),
    show(state) {
      const { lemma, pos } = state;
      current = Object.defineProperty({ lemma, pos }, "word", { value: app.screen.word });
      if (state.list) words = state.list.map(([lemma, pos, status, novelty, candidate]) => ({ lemma, pos, status, novelty, candidate }));
      fill(projects, menu("Project", [...state.projects.map((name) => [name, name]), ["", "New project…"]], switchTo, { value: state.project }));
      draw(false);
    },
  };
}
