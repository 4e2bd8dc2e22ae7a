const DRAG_WAIT = 250; // the longest that a slider's next value waits for the last one's answer

// Each kind of control makes its inputs once, and gives a function that shows a new state in them.
const CONTROL_KINDS = {
  menu(id, set) {
    const select = h("select", { id, onchange: () => set(select.value) });
    const option = ({ value, text, disabled }) => h("option", { value, disabled: !!disabled }, text);
    let listed;
    return {
      below: select,
      show({ choices, value }) {
        if (listed !== (listed = JSON.stringify(choices))) {
          const more = choices.filter((choice) => choice.more).map(option);
          fill(select, choices.filter((choice) => !choice.more).map(option), more.length > 0 && h("optgroup", { label: "More" }, more));
        }
        select.value = value;
      },
    };
  },

  switch(id, set) {
    let state;
    const box = h("input", { id, type: "checkbox", onchange: () => set(box.checked ? state.on : state.off) });
    return { before: box, show: (control) => (box.checked = (state = control).value) };
  },

  text(id, set) {
    const box = h("input", { id, type: "text", onchange: () => set(box.value) });
    return { below: box, show: ({ value }) => (box.value = value) };
  },

  number(id, set) {
    const box = h("input.figure", { id, type: "text", inputMode: "decimal", onchange: () => set(box.value.replace(",", ".")) });
    box.oninput = () => (box.typing = true);
    box.addEventListener("change", () => (box.typing = false));
    return { after: box, show: ({ value }) => (box.typing && hasFocus(box)) || (box.value = value) };
  },

  slider(id, set, label, valueAt = Number) {
    const box = CONTROL_KINDS.number(id, set);
    const range = h("input", {
      type: "range", "aria-label": `${label} slider`,
      oninput: () => set((box.after.value = valueAt(range.value))),
    });
    return {
      after: box.after,
      below: range,
      show({ low, high, step, value, place = value }) {
        Object.assign(range, { min: low, max: high, step, value: place });
        box.show({ value });
      },
    };
  },

  threshold(id, set, label) {
    let stops = [];
    const slider = CONTROL_KINDS.slider(id, set, label, (place) => stops[place]);
    const histogram = h("div.histogram", { role: "img", "aria-label": "Histogram of edge weights" });
    const marks = h("div.marks");
    return {
      after: slider.after,
      below: [histogram, slider.below, marks],
      show(control) {
        const { bars, value } = control;
        stops = control.stops;
        const tallest = Math.max(1, ...bars);
        const left = (place) => `${(100 * place) / Math.max(1, stops.length - 1)}%`;
        slider.show({ low: 0, high: stops.length - 1, step: 1, value, place: stops.findLastIndex((stop) => stop <= value) });
        fill(histogram, bars.map((count, i) =>
          h(stops[i] >= value ? "i.kept" : "i", { style: { height: `${100 * Math.sqrt(count / tallest)}%` } })));
        fill(marks, h("span", {}, 0), h("span", {}, stops.at(-1)), control.marks.map((mark) =>
          h("button", { title: mark.text, style: { left: left(stops.indexOf(mark.value)) }, onclick: () => set(mark.value) })));
      },
    };
  },
};

function makeControl({ name, kind, label }, set, prefix = "control") {
  const id = `${prefix}-${name}`;
  const input = CONTROL_KINDS[kind](id, (value) => set(name, value), label);
  const help = h("p.help");
  const row = h("div.row", {}, input.before, h("label", { htmlFor: id }, label), input.after);
  return {
    element: h("div.control", {}, row, input.below, help),
    show(control) {
      input.show(control);
      fill(help, control.help);
    },
  };
}

// A drag sends one value at a time, so no backlog builds up, however slow the machine.
function settingQueue(app, view, send) {
  let queued = null;
  let [sentAt, timer] = [0, 0];

  function flush() {
    const values = queued;
    [queued, sentAt] = [null, performance.now()];
    if (values) send(values);
  }

  return {
    set(name, value) {
      const startsAfresh = name === "algorithm" || name === "method";
      queued = { ...(startsAfresh ? {} : queued), [name]: value };
      clearTimeout(timer);
      if (!app.isWaiting(view) || startsAfresh || name === "measure") return flush();
      timer = setTimeout(flush, sentAt + DRAG_WAIT - performance.now());
    },
    drop: () => (queued = null),
    isQueued: () => !!queued,
    resume: () => !!queued && !!requestAnimationFrame(flush),
  };
}

function controlPanel(set, reset, prefix) {
  const made = new Map();
  const [main, more] = [h("div"), h("div")];

  function place(container, controls) {
    const elements = controls.map((control) => {
      const key = `${control.name} ${control.kind} ${control.label}`;
      if (!made.has(key)) made.set(key, makeControl(control, set, prefix));
      made.get(key).show(control);
      return made.get(key).element;
    });
    // Move as little as possible: an element that is put back loses its focus and its drag.
    for (const child of [...container.children]) if (!elements.includes(child)) child.remove();
    elements.forEach((element, i) => container.children[i] === element || container.insertBefore(element, container.children[i]));
  }

  const details = h("details", {}, h("summary", {}, "More"), more);
  return {
    element: h("aside", { "aria-label": "Settings" }, main, details, button("Reset", reset, { className: "reset", title: "Go back to the first settings" })),
    show(controls) {
      place(main, controls.main);
      place(more, controls.more);
      details.hidden = !controls.more.length;
    },
  };
}
