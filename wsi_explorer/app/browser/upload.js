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

  async function send(files) {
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
    values = {};
    app.ask("read", { values });
  }

  const fields = SERVER.reading.map((control) => [control, makeControl(control, (name, value) => (values[name] = value), "reading")]);
  const dialog = h("dialog", { "aria-label": "How to read the files" },
    h("h2", {}, "How to read the files"),
    h("div.fields", {}, fields.map(([, field]) => field.element)),
    h("div.actions", {},
      h("button", { onclick: () => dialog.close() }, "Close"),
      h("button.primary", { onclick: () => (dialog.close(), app.ask("read", { values })) }, "Read again")));
  const picker = h("input", {
    type: "file", multiple: true, hidden: true,
    onchange: () => send([...picker.files]).then(() => (picker.value = "")),
  });
  const title = "Text, a concordance, an edge list or another graph. You can also drop files on the page.";
  return {
    button: [h("button", { title, onclick: () => picker.click() }, "Open files…"), picker],
    dialog,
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
