const PATIENCE = 700; // milliseconds before progress shows
const DRAG_WAIT = 250; // the longest that a slider's next value waits for the last one's answer

export function render({ model, view, el }) {
  let asked = 0; // the number of the last request that the server must answer
  let askedAt = 0;
  let lastAction = "";
  let waiting = false;
  let queued = null; // settings changed while waiting
  let [dragTimer, busyTimer] = [0, 0];
  let shown = null;
  let fromHistory = true;

  const app = {
    tell: (action, details = {}) => model.send_msg({ action, number: asked, ...JSON.parse(JSON.stringify(details)) }),
    ask(action, details) {
      if (action !== "set") queued = null;
      [asked, askedAt, waiting, fromHistory] = [asked + 1, performance.now(), true, action === "open"];
      lastAction = action;
      app.tell(action, details);
      busyTimer ||= setTimeout(() => (busy.hidden = false), PATIENCE);
    },
    // A drag sends one value at a time, so no backlog builds up, however slow the machine.
    set(name, value) {
      queued = { ...(name === "algorithm" ? {} : queued), [name]: value };
      clearTimeout(dragTimer);
      if (!waiting || name === "algorithm" || name === "measure") return flush();
      dragTimer = setTimeout(flush, askedAt + DRAG_WAIT - performance.now());
    },
    select: ({ word }, event) => (event.detail > 1 ? app.ask("word", { word }) : app.tell("select", { word })),
    progress(text, share) {
      [busy.hidden, cancel.hidden, bar.value] = [false, false, share];
      fill(busyText, text);
    },
    wordLink: (word) => h("button.link", { onclick: () => app.ask("word", { word }) }, word),
    remark(text, suggestions = []) {
      const close = h("button.close", { "aria-label": "Dismiss", onclick: () => app.remark("") }, "×");
      const said = suggestions.length ? [text.replace(/Did you mean .*$/, "Did you mean "), joined(suggestions.map(app.wordLink)), "?"] : text;
      const again = lastAction === "read" && h("button", { onclick: uploads.showOptions }, "Read another way…");
      fill(remark, h("span", {}, said), again, close).hidden = !text;
    },
  };

  function flush() {
    const values = queued;
    queued = null;
    if (values) app.ask("set", { values });
  }

  const uploads = uploader(app);
  const top = header(app, uploads.button);
  const controls = controlPanel(app);
  const network = networkView(app, view.model.data.figure, model.get_child("figure"));
  const [cards, table] = [senseCards(app), vertexTable(app)];
  const remark = h("p.remark", { role: "alert", hidden: true });
  const busyText = h("span", {}, "Starting… The first run after installing compiles for some seconds.");
  const cancel = h("button", { hidden: true, onclick: () => (uploads.stop(), app.ask("cancel")) }, "Cancel");
  const bar = h("progress");
  const busy = h("p.busy", { role: "status", hidden: true }, bar, busyText, cancel);
  const [advice, status, chosen] = [h("div.advice"), h("span.status", { role: "status" }), h("span.selected")];
  const page = h("div.explorer", { onkeydown: (event) => event.key === "Escape" && app.tell("select") },
    top.element,
    controls.element,
    h("main", {}, advice, network.element, h("div.notes", {}, remark, busy), h("footer", {}, status, chosen, network.zoomButtons)),
    cards.element,
    table.element,
    uploads.dialog);
  uploads.acceptDrops(page);

  function describeSelection(selection) {
    const word = selection?.word;
    status.hidden = word !== undefined;
    const explore = h("button.primary", { title: "Or double-click any word", onclick: () => app.ask("word", { word }) }, "Explore it");
    fill(chosen, word !== undefined && [h("span", {}, h("b", {}, word), ` · ${selection.detail}`), explore]);
    network.select(selection);
  }

  function remember(screen, moved) {
    document.title = `${screen.word} · WSI Explorer`;
    // A link that could not be met stays as it is, so that it can be tried again.
    if (fromHistory && shown.remark) return;
    history[moved && !fromHistory ? "pushState" : "replaceState"](null, "", `?${screen.query}`);
  }

  function show() {
    const before = shown?.screen;
    shown = JSON.parse(model.shown);
    if (!shown?.screen) return;
    const { screen, selection } = shown;
    const moved = before?.word !== screen.word || before?.graph !== screen.graph;
    if (moved) network.fit();
    network.show(screen);
    cards.show(screen, selection);
    table.show(screen, selection);
    top.show(shown);
    describeSelection(selection);
    fill(status, screen.status);
    fill(advice, screen.remarks.map((text) => h("p", {}, text)));
    app.remark(shown.remark, shown.suggestions);
    if (model.served && (moved || shown.answers >= asked) && !queued) remember(screen, moved);
    if (shown.answers >= asked) {
      clearTimeout(busyTimer);
      [waiting, busyTimer, busy.hidden, cancel.hidden] = [false, 0, true, false];
      fill(busyText, "Working…");
      bar.removeAttribute("value");
      // While newer values wait, the controls are ahead of the result and must not jump back.
      if (queued) requestAnimationFrame(flush);
      else controls.show(screen);
    }
    page.dataset.answered = waiting || queued ? "" : asked;
  }

  model.on("shown", show);
  model.on("msg:custom", (text) => {
    const message = JSON.parse(text);
    if (message.completions) return top.complete(message);
    if (message.received) return uploads.received();
    if ("progress" in message) return waiting && app.progress("Reading…", message.progress);
    describeSelection(message.selection);
    cards.select(message.selection);
    table.select(message.selection);
  });
  if (model.served) {
    const open = () => app.ask("open", { query: location.search });
    window.addEventListener("popstate", open);
    model.on("remove", () => window.removeEventListener("popstate", open));
    setTimeout(open);
  }
  asked = JSON.parse(model.shown)?.answers ?? 0;
  show();
  el.append(page);
}
