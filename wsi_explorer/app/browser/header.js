function wordBox(app) {
  let completions = [];
  let active = -1;
  const list = h("ul.completions", { role: "listbox", id: "completions" });
  const input = h("input", {
    type: "text", placeholder: "Type a word", autocomplete: "off", spellcheck: false, maxLength: 200,
    role: "combobox", "aria-label": "Word", "aria-controls": "completions", "aria-autocomplete": "list",
    oninput: () => (input.value.trim() ? app.tell("complete", { prefix: input.value }) : offer([])),
    onfocus: () => input.select(),
    onblur: () => offer([]),
    onkeydown: (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step && completions.length) offer(completions, (Math.max(active, step < 0 ? 0 : -1) + step + completions.length) % completions.length);
      else if (event.key === "Enter") choose(completions[active] ?? input.value);
      else if (event.key === "Escape") offer([]);
      else return;
      event.preventDefault();
    },
  });

  function offer(words, place = -1) {
    [completions, active] = [words, place];
    input.ariaExpanded = words.length > 0;
    fill(list, words.map((word, i) => h("li", { role: "option", "aria-selected": i === active, onmousedown: () => choose(word) }, word)));
  }

  function choose(word) {
    if (!word.trim()) return;
    input.value = word;
    input.blur();
    app.ask("word", { word });
  }

  return {
    element: h("div.word-box", {}, input, list),
    show: (word) => hasFocus(input) || (input.value = word),
    complete: ({ prefix, completions }) => hasFocus(input) && prefix === input.value && offer(completions),
  };
}

function header(app, uploads, exports) {
  const word = wordBox(app);
  const [others, graphs, tabs] = [h("span.others"), h("span.graphs"), h("nav.tabs")];
  const tab = ([name, title]) => button(title, () => (app.open(name), app.remember(true)), { "data-tab": name });
  const showTab = (name) => [...tabs.children].forEach((each) => (each.ariaCurrent = each.dataset.tab === name));
  fill(tabs, Object.entries(TABS).map(tab));
  showTab("explore");
  let listed;

  function choose(value) {
    const current = app.graphs.find((each) => each.value === app.screen.graph);
    if (value !== "remove") return app.ask("graph", { fingerprint: value });
    if (confirm(`Remove ${current.text} from the app? Your own file and your entries stay.`)) app.ask("remove", { fingerprint: current.value });
    else graphs.firstChild.value = current.value;
  }

  return {
    element: h("header", {}, h("h1", {}, "WSI Explorer"), word.element, graphs, others, tabs, uploads.buttons, exports),
    complete: word.complete,
    showTab,
    show({ screen, graphs: choices }) {
      word.show(screen.word);
      fill(others, screen.otherSpellings.length > 0 && ["Also: ", joined(screen.otherSpellings.slice(0, 4).map(app.wordLink))]);
      const current = choices.find(({ value }) => value === screen.graph);
      const entries = [...choices.map(({ value, text }) => [value, text]), ...(current?.removable ? [["remove", "Remove this one…"]] : [])];
      if (listed !== (listed = JSON.stringify(entries))) fill(graphs, menu("Graph", entries, choose));
      Object.assign(graphs.firstChild, { value: screen.graph, title: current?.help ?? "" });
    },
  };
}
