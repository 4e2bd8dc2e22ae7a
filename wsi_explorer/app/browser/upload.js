const UPLOAD_PIECE = 4_000_000;

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1 || Infinity));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

// Files are read with automatic choices first. The options are offered beside the outcome.
function uploader(app) {
  let values = {};
  let answer = () => {};
  let usages = false;

  function read(asUsages, given = {}) {
    [usages, values] = [asUsages, given];
    if (usages || app.tab === "learn") app.open("explore");
    app.ask("read", { values, usages });
  }

  async function send(files, then = () => read(false)) {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    if (total > SERVER.maxBytes) return app.remark(SERVER.tooLarge);
    let [sent, first] = [0, true];
    for (const file of files) {
      for (let start = 0; start === 0 || start < file.size; start += UPLOAD_PIECE) {
        const piece = await base64(file.slice(start, start + UPLOAD_PIECE)).catch(() => null);
        if (piece === null) return app.remark(`${file.name} could not be read. Check that it is a file you may open.`);
        app.tell("upload", { name: file.name, piece, first });
        if (!(await new Promise((resolve) => (answer = resolve)))) return;
        first = false;
        if (total > UPLOAD_PIECE) app.progress("Sending…", (sent + start) / total);
      }
      sent += file.size;
    }
    then();
  }

  const fields = SERVER.reading.map((control) => [control, makeControl(control, (name, value) => (values[name] = value), "reading")]);
  const dialog = modal("How to read the files", h("div.fields", {}, fields.map(([, field]) => field.element)),
    button("Read again", () => (dialog.close(), read(usages && !values.relation, values)), { className: "primary" }));

  const lines = h("textarea", { rows: 12, wrap: "off", "aria-label": "Concordance lines", placeholder: "Paste one word's lines or sentences here, one on each line." });
  const [target, language] = [["Its word", "found by itself"], ["Its language", "en"]].map(([label, placeholder]) => h("input", { type: "text", placeholder, "aria-label": label }));
  const cluster = (files) => (paste.close(), send(files, () => read(true, { target: target.value.trim(), language: language.value.trim() })));
  const paste = modal("Cluster my concordance", [lines, h("div.row", {}, h("label", {}, "Word ", target), h("label", {}, "Language ", language))],
    filePicker("From a file…", cluster),
    button("Cluster", () => lines.value.trim() && cluster([new File([lines.value], "Pasted lines")]), { className: "primary" }));

  const opener = filePicker("Open files…", send, true);
  opener[0].title = "Text, a concordance, an edge list, another graph, or a JSON export. You can also drop files on the page.";
  return {
    buttons: [button("Cluster my concordance…", () => paste.showModal(), { className: "concordance" }), opener],
    dialogs: [dialog, paste],
    send,
    received: () => answer(true),
    stop: () => answer(false),
    showOptions() {
      fields.forEach(([control, field]) => field.show({ ...control, value: values[control.name] ?? control.value }));
      dialog.showModal();
    },
    acceptDrops(page) {
      page.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
      page.addEventListener("drop", (event) => {
        if (!event.dataTransfer.files.length) return;
        event.preventDefault();
        send([...event.dataTransfer.files]);
      });
    },
  };
}
