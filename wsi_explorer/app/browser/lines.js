// A concordance's lines by group, and beside them the gap statistic and the scores where there are any.
function concordanceLines(app) {
  let screen;
  let selection = null;
  const rows = virtualRows((vertex) => {
    const [left, keyword, right, source, gold] = screen.lines[vertex];
    const [home] = screen.memberships[vertex];
    const chosen = vertex === selection?.vertex || (home !== undefined && home === selection?.sense);
    return h(chosen ? "tr.chosen" : "tr", { onclick: () => app.tell("select", { word: screen.words[vertex] }) },
      h("td", { title: screen.senses[home]?.label ?? "Unassigned" }, home === undefined ? "–" : badge(screen.senses[home], home)),
      h("td", {}, keywordInContext({ pieces: [[left, ""], [keyword, "key"], [right, ""]], source })),
      screen.gold && h("td", { title: gold }, gold));
  });
  const gap = chartView("Gap statistic by k", (spot) => app.set("k", spot.set.k), (form) => app.call("export", "gap", { form }));
  const gold = h("div.gold");
  const figures = h("section.figures", { "aria-label": "Scores" }, gap.element, gold);

  function goldTables({ senses, groups, table, scores: [titles, ...scores] }) {
    const heading = (number) => h("th", {}, number < 0 ? "–" : badge(screen.senses[number], number));
    const row = (name, cells) => h("tr", {}, h("th", { title: name }, name), cells.map((cell) => h("td", {}, cell || "·")));
    return [
      h("h3", {}, "Gold senses by group"),
      h("table.plain", {}, h("tr", {}, h("th"), groups.map(heading)), senses.map((sense, i) => row(sense, table[i]))),
      h("h3", {}, "Scores"),
      h("table.plain", {}, h("tr", {}, titles.map((title) => h("th", {}, title))), scores.map(([name, ...cells]) => row(name, cells))),
    ];
  }

  return {
    elements: [h("section.lines", { "aria-label": "Concordance" }, rows.element), figures],
    show(next, selected) {
      const isNew = screen?.word !== next.word;
      [screen, selection] = [next, selected];
      fill(rows.head, ["Group", "Usages, the most typical of each group first", screen.gold && "Gold"].map((title) => title && h("th", {}, title)));
      rows.show(screen.order, isNew);
      figures.hidden = !screen.gap && !screen.gold;
      gap.show(screen.gap);
      fill(gold, screen.gold && goldTables(screen.gold));
    },
    select(selected) {
      selection = selected;
      rows.reveal((vertex) => vertex === selected?.vertex || screen.memberships[vertex].includes(selected?.sense));
    },
  };
}
