const ROW_HEIGHT = 24;

function figure(value, whole) {
  if (whole || value === 0) return String(value);
  if (value < 0.0005) return value.toExponential(1);
  return value.toFixed(value >= 100 ? 0 : value >= 2 ? 1 : 3);
}

// Only the rows in view exist, so a redraw costs the same for any number of words.
function vertexTable(app) {
  const [caption, head, body] = [h("p.caption"), h("tr"), h("tbody")];
  const scroller = h("div.scroller", { tabIndex: 0, onscroll: () => drawRows() }, h("table", {}, h("thead", {}, head), body));
  let screen;
  let selection = null;
  let columns = [];
  let order = [];
  let sorting = { title: "Weight", descending: true };
  let [top, inView] = [0, 30];
  new ResizeObserver(() => ((inView = Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 3), screen && drawRows())).observe(scroller);

  function senseCell(vertex) {
    const senses = screen.memberships[vertex];
    const badge = (i) => h("span.badge", { style: { "--ink": screen.senses[i].ink } }, i + 1);
    const title = senses.map((i) => screen.senses[i].label).join("; ");
    return h("td.sense", { title }, senses.slice(0, 3).map(badge), senses.length === 1 ? title : !senses.length && "–", senses.length > 3 && "…");
  }

  function drawRows() {
    top = Math.min(Math.floor(scroller.scrollTop / ROW_HEIGHT), Math.max(0, order.length - inView));
    const gap = (rows) => h("tr", { "aria-hidden": true, style: { height: `${Math.max(0, rows) * ROW_HEIGHT}px` } });
    const rows = order.slice(top, top + inView).map((vertex) => {
      const word = screen.words[vertex];
      const chosen = vertex === selection?.vertex || screen.memberships[vertex].includes(selection?.sense);
      return h(chosen ? "tr.chosen" : "tr", { onclick: (event) => app.select({ word }, event) },
        h("th", { scope: "row", title: word }, spelled(word)),
        senseCell(vertex),
        columns.slice(2).map(({ values, whole }) => h("td", {}, figure(values[vertex], whole))));
    });
    fill(body, gap(top), rows, gap(order.length - top - rows.length));
  }

  function sort() {
    const { values } = columns.find(({ title }) => title === sorting.title) ?? columns[2];
    const compare = typeof values[0] === "string" ? new Intl.Collator().compare : (a, b) => a - b;
    order = [...screen.words.keys()].sort((a, b) => (sorting.descending ? -1 : 1) * compare(values[a], values[b]));
    fill(head, columns.map(({ title, help }, i) => {
      const sorted = title === sorting.title;
      const onclick = () => ((sorting = { title, descending: sorted ? !sorting.descending : i > 1 }), sort());
      const direction = sorted ? (sorting.descending ? "descending" : "ascending") : "none";
      return h("th", { scope: "col", "aria-sort": direction }, h("button", { title: help, onclick }, title));
    }));
    drawRows();
  }

  return {
    element: h("section.vertices", { "aria-label": "Words" }, caption, scroller),
    show(next, selected) {
      if (screen?.word !== next.word) scroller.scrollTop = 0;
      [screen, selection] = [next, selected];
      columns = [
        { title: "Word", help: "Click a row to select it; double-click to make it the target.", values: screen.words },
        { title: "Sense", help: "The senses that the word is in.", values: screen.memberships.map((senses) => senses[0] ?? 1e9) },
        ...screen.columns.map((column, i) => ({ ...column, whole: i < 2 && column.values.every(Number.isInteger) })),
      ];
      fill(caption, screen.scope);
      sort();
    },
    select(selected) {
      selection = selected;
      const row = order.findIndex((vertex) => vertex === selected?.vertex || screen.memberships[vertex].includes(selected?.sense));
      if (row >= 0 && (row < top || row > top + inView - 5)) scroller.scrollTop = (row - 2) * ROW_HEIGHT;
      drawRows();
    },
  };
}
