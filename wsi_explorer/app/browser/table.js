const ROW_HEIGHT = 24;

function figure(value, whole) {
  if (whole || value === 0) return String(value);
  if (value < 0.0005) return value.toExponential(1);
  return value.toFixed(value >= 100 ? 0 : value >= 2 ? 1 : 3);
}

// Only the rows in view exist, so a redraw costs the same for any number of them.
function virtualRows(makeRow) {
  const [head, body] = [h("tr"), h("tbody")];
  const element = h("div.scroller", { tabIndex: 0, onscroll: () => draw() }, h("table", {}, h("thead", {}, head), body));
  let items = [];
  let [top, inView] = [0, 30];
  new ResizeObserver(() => element.clientHeight && ((inView = Math.ceil(element.clientHeight / ROW_HEIGHT) + 3), draw())).observe(element);

  function draw() {
    top = Math.min(Math.floor(element.scrollTop / ROW_HEIGHT), Math.max(0, items.length - inView));
    const gap = (rows) => h("tr", { "aria-hidden": true, style: { height: `${Math.max(0, rows) * ROW_HEIGHT}px` } });
    const rows = items.slice(top, top + inView).map(makeRow);
    fill(body, gap(top), rows, gap(items.length - top - rows.length));
  }

  return {
    element,
    head,
    show(next, fromTop) {
      items = next;
      if (fromTop) element.scrollTop = 0;
      draw();
    },
    reveal(isWanted) {
      const row = items.findIndex(isWanted);
      if (row >= 0 && (row < top || row > top + inView - 5)) element.scrollTop = (row - 2) * ROW_HEIGHT;
      draw();
    },
  };
}

function vertexTable(app) {
  const caption = h("p.caption");
  let screen;
  let selection = null;
  let columns = [];
  let sorting = { title: "Weight", descending: true };
  const isChosen = (vertex) => vertex === selection?.vertex || screen.memberships[vertex].includes(selection?.sense);
  const rows = virtualRows((vertex) => {
    const word = screen.words[vertex];
    return h(isChosen(vertex) ? "tr.chosen" : "tr", { onclick: (event) => app.select({ word }, event) },
      h("th", { scope: "row", title: word }, spelled(word)),
      senseCell(vertex),
      columns.slice(2).map(({ values, whole }) => h("td", {}, figure(values[vertex], whole))));
  });

  function senseCell(vertex) {
    const senses = screen.memberships[vertex];
    const title = senses.map((i) => screen.senses[i].label).join("; ");
    return h("td.sense", { title }, senses.slice(0, 3).map((i) => badge(screen.senses[i], i)), senses.length === 1 ? title : !senses.length && "–", senses.length > 3 && "…");
  }

  function sort(fromTop) {
    const { values } = columns.find(({ title }) => title === sorting.title) ?? columns[2];
    const compare = typeof values[0] === "string" ? new Intl.Collator().compare : (a, b) => a - b;
    const order = [...screen.words.keys()].sort((a, b) => (sorting.descending ? -1 : 1) * compare(values[a], values[b]));
    fill(rows.head, columns.map(({ title, help }, i) => {
      const sorted = title === sorting.title;
      const onclick = () => ((sorting = { title, descending: sorted ? !sorting.descending : i > 1 }), sort());
      const direction = sorted ? (sorting.descending ? "descending" : "ascending") : "none";
      return h("th", { scope: "col", "aria-sort": direction }, h("button", { title: help, onclick }, title));
    }));
    rows.show(order, fromTop);
  }

  return {
    element: h("section.vertices", { "aria-label": "Words" }, caption, rows.element),
    show(next, selected) {
      const isNew = screen?.word !== next.word;
      [screen, selection] = [next, selected];
      columns = [
        { title: "Word", help: "Click a row to select it; double-click to make it the target.", values: screen.words },
        { title: "Sense", help: "The senses that the word is in.", values: screen.memberships.map((senses) => senses[0] ?? 1e9) },
        ...screen.columns.map((column, i) => ({ ...column, whole: i < 2 && column.values.every(Number.isInteger) })),
      ];
      fill(caption, screen.scope);
      sort(isNew);
    },
    select(selected) {
      selection = selected;
      rows.reveal(isChosen);
    },
  };
}
