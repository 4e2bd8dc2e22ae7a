// The contexts behind the selection. It floats over whichever half of the picture the selection is not in.
function contextDrawer(app) {
  const element = h("section.contexts", { "aria-label": "Contexts", hidden: true });
  return {
    element,
    show(selection) {
      element.hidden = !selection?.title;
      if (element.hidden) return;
      const { vertex, y } = selection.picture.dots;
      const heights = y.filter((_, i) => selection.vertex === undefined || vertex[i] === selection.vertex);
      element.classList.toggle("above", heights.reduce((sum, each) => sum + each, 0) < (heights.length * SERVER.height) / 2);
      fill(element,
        h("h3", {}, selection.title, iconButton("×", "Close", () => (element.hidden = true), { className: "close" })),
        h("ul", {}, selection.contexts.map((each) => h("li", {}, citation(each)))));
    },
  };
}
