const TYPING_PAUSE = 200;

function entryView(app) {
  let state = null;
  let picked = { sense: null, words: new Set(), examples: new Set() };
  let typed = null; // the last text that has not been sent yet
  let typingTimer = 0;
  const newer = new Map(); // by box: what was typed since the server last sent the whole entry
  const list = wordList(app, (action, details) => call(action, details));
  const [bar, body] = [h("div.entry-bar"), h("div.entry-body")];
  const saved = h("span.saved", { role: "status" });
  const [undo, redo] = [true, false].map((back) => button(back ? "Undo" : "Redo", () => call("step", { back })));
  const editor = h("section.editor", { "aria-label": "Entry", tabIndex: -1 }, bar, body);
  editor.onkeydown = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  };
  window.addEventListener("pagehide", sendTyped);

  function call(action, details) {
    sendTyped();
    app.call("entry", action, details);
  }

  function edit(name, details = {}) {
    fill(saved, "Saving…");
    call("edit", { edit: name, arguments: details });
  }

  function sendTyped() {
    const waiting = typed;
    clearTimeout(typingTimer);
    [typed, typingTimer] = [null, 0];
    if (waiting) edit(...waiting);
  }

  function textBox(label, value, name, sense, field) {
    const key = `${name} ${sense}`;
    const oninput = ({ target }) => {
      typed = [name, { sense, [field]: target.value }];
      newer.set(key, target.value);
      fill(saved, "Saving…");
      typingTimer ||= setTimeout(sendTyped, TYPING_PAUSE);
    };
    return h(`textarea.${field}`, { value: newer.get(key) ?? value, rows: 1, placeholder: label, "aria-label": label, "data-key": key, oninput, onblur: sendTyped });
  }

  function adder(label, key, add) {
    const onkeydown = ({ key: pressed, target }) => {
      if (pressed !== "Enter" || !target.value.trim()) return;
      add(target.value);
      target.value = "";
    };
    return h("input.adder", { type: "text", placeholder: `+ ${label}`, "aria-label": label, "data-key": key, onkeydown });
  }

  function toggle(sense, kind, item) {
    if (picked.sense !== sense) picked = { sense, words: new Set(), examples: new Set() };
    picked[kind].delete(item) || picked[kind].add(item);
    draw();
  }

  function pickedBar(sense, others) {
    const items = { sense: sense.id, words: [...picked.words], examples: [...picked.examples] };
    const count = items.words.length + items.examples.length;
    const act = (name, more) => ((picked.sense = null), edit(name, { ...items, ...more }));
    return picked.sense === sense.id && count > 0 && h("div.picked", {}, `${count} chosen:`,
      button("Split off", () => act("split")),
      others.length > 0 && menu("Move to", others, (to) => act("move", { to: +to }), { prompt: "Move to…" }),
      button("Remove", () => act("remove")));
  }

  function senseBox(sense, place) {
    const { id } = sense;
    const others = state.entry.senses.filter((each) => each !== sense).map((each) => [each.id, each.label]);
    const item = (tag, kind, key, ...content) => h(`button.${tag}${sense.placed.includes(key) ? ".own" : ""}`, {
      "aria-pressed": picked.sense === id && picked[kind].has(key), "data-key": `${id} ${key}`,
      title: sense.placed.includes(key) ? "You put this here" : "", onclick: () => toggle(id, kind, key),
    }, content);
    return h("article.draft", { "data-sense": id },
      h("h3", {},
        h("span.badge", {}, place + 1),
        h("input.label", { type: "text", value: sense.label, "aria-label": "Name", "data-key": `label ${id}`, onchange: ({ target }) => edit("rename", { sense: id, label: target.value }) }),
        sense.edits.length > 0 && h("span.edited", { title: `Your edits: ${sense.edits.join(", ")}` }, sense.edits.includes("added") ? "yours" : "edited"),
        iconButton("↑", "Move up", () => edit("reorder", { sense: id, place: place - 1 }), { disabled: !place, "data-key": `up ${id}` }),
        iconButton("↓", "Move down", () => edit("reorder", { sense: id, place: place + 1 }), { disabled: place === others.length, "data-key": `down ${id}` }),
        others.length > 0 && menu("Merge into", others, (into) => edit("merge", { sense: id, into: +into }), { prompt: "Merge into…" }),
        button("Discard", () => edit("discard", { sense: id }))),
      textBox("Definition", sense.definition, "define", id, "definition"),
      h("div.chips", {},
        sense.words.map((word) => item("chip", "words", word, spelled(word))),
        adder("Add a word", `word ${id}`, (text) => edit("add", { sense: id, words: text.split(",").filter((word) => word.trim()) }))),
      sense.examples.map((example) => item("example", "examples", example.text, citation(example))),
      pickedBar(sense, others),
      h("div.row", {},
        adder("Add an example (text | source)", `example ${id}`, (text) => edit("add", { sense: id, examples: text.split("|")[0], source: text.split("|").slice(1).join("|") })),
        state.onScreen && button("Find examples", () => call("more", { sense: id }))),
      h("div.more"),
      textBox("Private note", sense.note, "annotate", id, "note"),
      h("p.evidence", {}, joined([sense.evidence, sense.wordnet && `WordNet: ${sense.wordnet}`].filter(Boolean), " · ")));
  }

  function offerBox(offer, number) {
    const into = state.entry.senses.find(({ id }) => id === offer.into);
    const examples = offer.examples.length > 0 && `${offer.examples.length} example${offer.examples.length > 1 ? "s" : ""}`;
    return h("article.offer", {},
      h("h3", {}, into ? `More for “${into.label}”` : `New sense: ${offer.label}`),
      h("p.words", {}, joined([...offer.words.slice(0, 15).map(spelled), offer.words.length > 15 && `+${offer.words.length - 15} more`, examples].filter(Boolean))),
      h("div.row", {}, [true, false].map((accept) => button(accept ? "Add" : "Decline", () => call("offer", { number, accept })))));
  }

  function content({ entry, lemma, onScreen }) {
    if (!entry) {
      const what = onScreen ? `Start from the ${app.screen.senses.length} senses on screen` : "Start an empty entry";
      return h("div.invitation", {},
        h("p", {}, `“${lemma}” has no entry yet. An entry is your own copy: it is saved as you type, and no slider changes it.`),
        onScreen && h("ol", {}, app.screen.senses.slice(0, 12).map(({ label, words }) => h("li", {}, h("b", {}, label), " ", joined(words.slice(0, 7).map(spelled))))),
        button(what, () => call("start"), { className: "primary" }));
    }
    return [
      h("div.drafts", {},
        h("p.help", {}, "Click words or examples to split them off, move or remove them."),
        entry.senses.map(senseBox),
        button("Add a sense", () => edit("add_sense"))),
      h("div.margin", {},
        textBox("Private note on the entry", entry.note, "annotate", null, "note"),
        entry.offers.length > 0 && [h("h2", {}, "New in Explore"), entry.offers.map(offerBox)],
        entry.discarded.length > 0 && [h("h2", {}, "Discarded"), entry.discarded.map(({ id, label }) =>
          h("div.row", {}, h("span", {}, label), button("Restore", () => edit("restore", { sense: id }))))],
        entry.from && h("p.help", {}, `Started from ${entry.from}. Other settings or graphs in Explore only offer what is new.`),
        onScreen && button("Start again from the screen", () => call("start"), { title: "Undo brings this entry back" })),
    ];
  }

  // What is being typed outlives the redraw, so that an answer that comes late takes nothing back.
  function draw(keepTyping = true) {
    const focused = editor.getRootNode().activeElement;
    const [key, scroll] = [editor.contains(focused) && focused.dataset.key, body.scrollTop];
    const typing = key && focused.matches("textarea, input") && keepTyping && [focused.value, focused.selectionStart, focused.selectionEnd];
    for (const box of body.querySelectorAll("input.label")) box.addEventListener("change", (event) => event.stopImmediatePropagation(), true);
    fill(body, content(state)).scrollTop = scroll;
    const again = key && [...body.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (again && typing) (again.value = typing[0]), again.setSelectionRange(typing[1], typing[2]);
    if (key) (again && !again.disabled ? again : editor).focus({ preventScroll: true });
  }

  function showMore({ more, sense }) {
    const take = (example, number) => h("div.row", {}, iconButton("+", "Add this example", () => call("take", { sense, number })), citation(example));
    fill(body.querySelector(`[data-sense="${sense}"] .more`), more.length ? more.map(take) : h("p.help", {}, "There are no more examples for these words."));
  }

  return {
    elements: [list.element, editor],
    open: () => call("show", { project: list.project(), ...list.wanted() }),
    leave: sendTyped,
    receive(message) {
      if (message.more) return showMore(message);
      if (message.steps) [undo.disabled, redo.disabled] = message.steps.map((possible) => !possible);
      if (!typed && !app.isWaiting("entry")) fill(saved, message.saved ? "Saved" : "Not saved");
      if (!("entry" in message)) return;
      const isSame = state?.lemma === message.lemma && state.pos === message.pos;
      if (!isSame) [picked.sense, body.scrollTop] = [null, 0];
      if (message.remark || !isSame) typed = null;
      if (message.remark || !isSame || !(typed || app.isWaiting("entry"))) newer.clear();
      state = message;
      list.show(state);
      const { status } = list.find(state) ?? {};
      fill(bar,
        h("h2", {}, state.lemma),
        menu("Part of speech", SERVER.parts.map((part) => [part, part]), (pos) => list.choose(state.lemma, pos), { value: state.pos }),
        menu("Status", SERVER.statuses.map((each) => [each, each]), (each) => call("status", { status: each }), { value: status }),
        status && !state.entry && button("Remove from the list", () => call("unlist")),
        state.entry && [saved, undo, redo]);
      draw(isSame && !message.remark);
    },
  };
}
