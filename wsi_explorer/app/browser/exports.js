function exportMenu(app) {
  let scope = "screen";
  const panel = h("div.export-menu", { hidden: true });
  const [recipe, needs] = [h("textarea", { readOnly: true, rows: 7, "aria-label": "Code" }), h("p.help")];
  const dialog = modal("The same senses again", [recipe, needs]);
  const close = () => (panel.hidden = true);
  const act = (action, details) => () => (close(), app.call("export", action, details));

  function draw() {
    const scopes = { screen: "What is on screen", entry: "This entry", all: "All entries" };
    if (app.tab !== "entry" && scope === "entry") scope = "screen";
    const choice = ([value, text]) => (value !== "entry" || app.tab === "entry") &&
      h("label", {}, h("input", { type: "radio", name: "scope", checked: value === scope, onchange: () => ((scope = value), draw()) }), text);
    const formats = SERVER.formats.filter(({ usages }) => !usages || (scope === "screen" && app.screen.kind === "usages"));
    const row = (title, buttons) => [h("span", {}, title), h("div", {}, buttons)];
    const purposes = [...new Set(formats.map(({ purpose }) => purpose))];
    fill(panel,
      h("div.scopes", {}, Object.entries(scopes).map(choice)),
      purposes.map((purpose) => row(purpose, formats.filter((each) => each.purpose === purpose).map(({ name, title }) => button(title, act("file", { form: name, scope }))))),
      row("Reproduce", [button("Copy as Python", act("recipe", { kind: "python" })), button("Copy as command", act("recipe", { kind: "command" }))]));
  }

  function toggle() {
    scope = app.tab === "entry" ? "entry" : "screen";
    panel.hidden = !panel.hidden;
    draw();
  }

  const element = h("div.export", { onkeydown: (event) => event.key === "Escape" && close() }, button("Export ▾", toggle), panel);
  document.addEventListener("pointerdown", (event) => event.composedPath().includes(element) || close());
  return {
    element,
    dialog,
    receive(message) {
      if (!message.recipe) return;
      recipe.value = message.recipe;
      dialog.showModal();
      recipe.select();
      const copied = document.execCommand("copy"); // the newer clipboard needs HTTPS
      const file = message.needs && ["It reads ", button(message.needs, act("source"), { className: "link" }), ": save that where you run it. "];
      fill(needs, copied ? "Copied. " : "Press Ctrl-C to copy it. ", file, "It stops with a message if its input differs from this one.");
    },
  };
}
