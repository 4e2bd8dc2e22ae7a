const PATIENCE = 700; // milliseconds before progress shows
const TABS = { explore: "Explore", entry: "Entry", compare: "Compare", check: "Check", learn: "Learn" };

export function render({ model, view, el }) {
  let asked = 0; // the number of the last request that awaits an answer
  const pending = new Map(); // by the server's view: the request that it has yet to answer
  let busyTimer = 0;
  let lastAction = "";
  let shown = null;
  let tab = "explore";
  let fromHistory = true;

  const app = {
    get screen() { return shown?.screen; },
    get graphs() { return shown.graphs; },
    tell: (action, details = {}, to = "explore", number = null) =>
      model.send_msg({ view: to, action, number, details: JSON.parse(JSON.stringify(details)) }),
    call(to, action, details) {
      pending.set(to, ++asked);
      app.tell(action, details, to, asked);
      account();
    },
    ask(action, details) {
      if (action !== "set") settings.drop();
      [fromHistory, lastAction] = [action === "open", action];
      app.call("explore", action, details);
    },
    isWaiting: (to) => pending.has(to),
    set: (name, value) => settings.set(name, value),
    select: ({ word }, event) => (event.detail > 1 ? app.visit(word) : app.tell("select", { word })),
    visit: (word) => app.screen.kind === "words" && app.ask("word", { word }),
    upload: (files, then) => uploads.send(files, then),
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
    open(name, parameters) {
      views[tab]?.leave?.();
      page.dataset.view = tab = name;
      top.showTab(name);
      if (shown) views[name]?.open(parameters);
    },
    remember(isNewPlace) {
      if (!model.served || !shown) return;
      const own = tab === "explore" ? "" : `&${new URLSearchParams({ view: tab, ...views[tab].query?.() })}`;
      history[isNewPlace ? "pushState" : "replaceState"](null, "", `?${shown.screen.query}${own}`);
    },
    get tab() { return tab; },
  };

  // Shows progress while any answer is awaited, and marks the page once none is.
  function account() {
    const idle = !pending.size && !settings.isQueued();
    page.dataset.answered = idle ? asked : "";
    if (!idle) return (busyTimer ||= setTimeout(() => (busy.hidden = false), PATIENCE));
    clearTimeout(busyTimer);
    [busyTimer, busy.hidden, cancel.hidden] = [0, true, false];
    fill(busyText, "Working…");
    bar.removeAttribute("value");
  }

  function stop() {
    uploads.stop();
    for (const to of [...pending.keys()]) to === "explore" ? app.ask("cancel") : app.call(to, "cancel");
    if (!pending.size) account();
  }

  const settings = settingQueue(app, "explore", (values) => app.ask("set", { values }));
  const uploads = uploader(app);
  const exports = exportMenu(app);
  const top = header(app, uploads, exports.element);
  const controls = controlPanel(app.set, () => app.ask("reset"));
  const network = networkView(app, view.model.data.figure, model.get_child("figure"));
  const [cards, table, lines, contexts] = [senseCards(app), vertexTable(app), concordanceLines(app), contextDrawer(app)];
  const views = { entry: entryView(app), compare: compareView(app), check: checkView(app), learn: learnView(app) };
  const listeners = { ...views, export: exports, charts: views.check.charts, explore: { receive } };
  const remark = h("p.remark", { role: "alert", hidden: true });
  const busyText = h("span", {}, "Starting… The first run after installing compiles for some seconds.");
  const cancel = h("button", { hidden: true, onclick: stop }, "Cancel");
  const bar = h("progress");
  const busy = h("p.busy", { role: "status", hidden: true }, bar, busyText, cancel);
  const [advice, status, chosen] = [h("div.advice"), h("span.status", { role: "status" }), h("span.selected")];
  const otherKind = h("button", { onclick: () => app.ask("other_kind") });
  const page = h("div.explorer", { "data-view": tab, onkeydown: (event) => event.key === "Escape" && app.tell("select") },
    top.element,
    controls.element,
    h("main", {}, advice, network.element, contexts.element, h("footer", {}, status, chosen, otherKind, network.zoomButtons)),
    cards.element,
    table.element,
    lines.elements,
    Object.values(views).map((each) => each.elements),
    h("div.notes", {}, remark, busy),
    uploads.dialogs,
    exports.dialog);
  uploads.acceptDrops(page);

  function describeSelection(selection) {
    const isWord = selection?.word !== undefined && app.screen.kind === "words";
    [status.hidden, otherKind.hidden] = [isWord, isWord || !app.screen.otherKind];
    const explore = h("button.primary", { title: "Or double-click any word", onclick: () => app.visit(selection.word) }, "Explore it");
    const name = h("b", {}, selection?.word, selection?.other && ` – ${selection.other}`);
    fill(chosen, isWord && [h("span", {}, name, ` · ${selection.detail}`), !selection.other && explore]);
    network.select(selection);
    contexts.show(selection);
    views.check.select(selection);
  }

  function show() {
    const before = shown?.screen;
    const next = JSON.parse(model.shown);
    if (!next?.screen) return;
    const { screen, selection } = (shown = next);
    const moved = before?.word !== screen.word || before?.graph !== screen.graph;
    page.dataset.kind = screen.kind;
    if (moved) network.fit();
    network.show(screen);
    cards.show(screen, selection);
    (screen.kind === "words" ? table : lines).show(screen, selection);
    top.show(shown);
    describeSelection(selection);
    fill(status, screen.status);
    fill(otherKind, screen.otherKind);
    fill(advice, screen.remarks.map((text) => h("p", {}, text)));
    app.remark(shown.remark, shown.suggestions);
    if (model.served) document.title = `${screen.word} · WSI Explorer`;
    if (shown.answers >= (pending.get("explore") ?? 0)) {
      pending.delete("explore");
      // While newer values wait, the controls are ahead of the result and must not jump back.
      if (!settings.resume()) {
        controls.show(screen.controls);
        const linked = new URLSearchParams(fromHistory && model.served ? location.search : "");
        if (fromHistory) app.open(linked.get("view") in TABS ? linked.get("view") : "explore", linked);
        else views[tab]?.open();
        // A link that could not be met stays as it is, so that it can be tried again.
        if (!(fromHistory && shown.remark)) app.remember(moved && !fromHistory);
      }
    }
    account();
  }

  function receive(message) {
    if (message.completions) return top.complete(message);
    if (message.received) return uploads.received();
    if (message.assignment) return cards.assigned(message.assignment);
    describeSelection(message.selection);
    for (const part of [cards, app.screen.kind === "words" ? table : lines]) part.select(message.selection);
  }

  model.on("shown", show);
  model.on("msg:custom", (text) => {
    const message = JSON.parse(text);
    if ("progress" in message) return pending.has(message.view) && app.progress(lastAction === "read" ? "Reading…" : "Working…", message.progress);
    if (message.answers >= pending.get(message.view)) pending.delete(message.view);
    if (message.remark) (lastAction = ""), app.remark(message.remark);
    if (message.file) download(message.file, message.content);
    else listeners[message.view].receive(message);
    account();
  });
  view.model.document.on_event("connection_lost", () => app.remark("The app has stopped. Start it again, then reload this page."));
  if (model.served) {
    const open = () => app.ask("open", { query: location.search, cookie: visitorCookie() });
    window.addEventListener("popstate", open);
    model.on("remove", () => window.removeEventListener("popstate", open));
    setTimeout(open);
  }
  asked = JSON.parse(model.shown)?.answers ?? 0;
  show();
  el.append(page);
}

// It travels only in a message, so neither a link nor another site can use it.
function visitorCookie() {
  const fresh = [...crypto.getRandomValues(new Uint32Array(6))].map((part) => part.toString(16).padStart(8, "0")).join("");
  const cookie = document.cookie.match(/(?:^|; )wsi_explorer=(\w{32,})/)?.[1] ?? fresh;
  document.cookie = `wsi_explorer=${cookie}; max-age=${400 * 86400}; path=/; SameSite=Lax`;
  return cookie;
}
