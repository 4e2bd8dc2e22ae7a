function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== undefined) element.setAttribute(key, value);
  }
  return fill(element, children);
}

const rowsOf = (columns) => Object.values(columns ?? { none: [] })[0].map((_, i) =>
  Object.fromEntries(Object.entries(columns).map(([key, values]) => [key, values[i]])));

// Draws a scene's layer as SVG, where a page needs several pictures, or arrows. `pick` gets one or two vertices.
function sketch(pick = () => {}, { large = false } = {}) {
  const element = h("div.sketch");
  let [layer, look] = [null, {}];
  new ResizeObserver(() => draw()).observe(element);

  function draw() {
    const [width, height] = [element.clientWidth, element.clientHeight];
    if (!layer || !width) return fill(element);
    const zoom = Math.min(width / SERVER.width, height / SERVER.height);
    const grown = Math.min(large ? 1.6 : 1.2, Math.max(zoom, large ? 1 : 0.86));
    const at = (x, y) => [(x * width) / SERVER.width, height - (y * height) / SERVER.height];
    const isPale = (...vertices) => look.isPale?.(vertices);
    const click = (...vertices) => (event) => (event.stopPropagation(), pick(...vertices));
    const dot = (large ? 2.3 : 1) * (layer.dots.x.length > 40 && large ? 0.65 : 1) * grown;

    // With few words on the blackboard, each is a pill, and arrows stop at its edge.
    const pills = large && layer.dots.x.length <= 32 && new Map(rowsOf(layer.labels).map((each) => [each.vertex, each]));
    const halves = (vertex) => [(pills.get(vertex).half_width + 7) * grown, 0.8 * pills.get(vertex).size * grown];
    const clearance = (vertex, dx, dy) => (pills ? 3 + Math.min(halves(vertex)[0] / Math.abs(dx), halves(vertex)[1] / Math.abs(dy)) : 4 * dot);

    function pill({ x, y, text, size, vertex }) {
      const [[cx, cy], [across, up]] = [at(x, y), halves(vertex)];
      const box = (more, look) => svg("rect", { x: cx - across - more, y: cy - up - more, width: 2 * (across + more), height: 2 * (up + more), rx: up + more, ...look });
      const colours = layer.dots.colour.filter((_, i) => layer.dots.vertex[i] === vertex);
      const border = (stroke, i) => box(0, { fill: i ? "none" : "white", stroke, "stroke-width": 4, pathLength: colours.length, "stroke-dasharray": `1 ${colours.length - 1}`, "stroke-dashoffset": -i });
      return svg("g", { class: "pill", opacity: isPale(vertex) ? 0.25 : 1, onclick: click(vertex) },
        layer.rings.vertex.includes(vertex) && box(7, { class: "ring" }), colours.map(border),
        svg("text", { class: look.isChosen?.([vertex]) ? "label chosen" : "label", x: cx, y: cy, "font-size": size * grown }, text));
    }

    const hull = ({ xs, ys, colour, alpha }) =>
      svg("polygon", { points: xs.map((x, i) => at(x, ys[i])).join(" "), fill: colour, "fill-opacity": alpha * (large ? 1.8 : 1), stroke: colour, "stroke-opacity": 0.6, "stroke-width": large ? 2 : 1 });

    function edge({ x0, y0, x1, y1, source, target, width: thickness, colour, alpha, arrow, text }) {
      const [[ax, ay], [bx, by]] = [at(x0, y0), at(x1, y1)];
      const [length, angle] = [Math.hypot(bx - ax, by - ay), (Math.atan2(by - ay, bx - ax) * 180) / Math.PI];
      const [tip, head] = [length - clearance(target, (bx - ax) / length, (by - ay) / length), 3.5 * dot + 1.8 * thickness];
      const aside = arrow && layer.edges.source.some((from, i) => from === target && layer.edges.target[i] === source) ? 2.6 * dot : 0;
      const paint = look.isChosen?.([source, target]) ? "#D55E00" : colour;
      return svg("g", { class: "edge", "data-ends": `${source} ${target}`, opacity: isPale(source, target) ? 0.15 : 1, onclick: large ? click(source, target) : () => {} },
        svg("g", { transform: `translate(${ax} ${ay}) rotate(${angle}) translate(0 ${aside})`, opacity: alpha },
          svg("line", { x2: arrow ? tip - head : length, stroke: paint, "stroke-width": thickness * grown }),
          arrow && svg("path", { d: `M${tip} 0 l${-head} ${head / 2.4} v${-head / 1.2} z`, fill: paint }),
          large && svg("line", { x2: length, stroke: "transparent", "stroke-width": 14 })),
        text && svg("text", { class: "weight", x: 0.56 * ax + 0.44 * bx, y: 0.56 * ay + 0.44 * by, "font-size": 17 * grown }, text));
    }

    function slice({ x, y, start, end, radius, colour, vertex }) {
      const [[cx, cy], r] = [at(x, y), radius * dot];
      const point = (angle) => `${cx + r * Math.cos(angle)} ${cy - r * Math.sin(angle)}`;
      const shape = end - start > 6 ? ["circle", { cx, cy, r }] : ["path", { d: `M${cx} ${cy} L${point(start)} A${r} ${r} 0 0 0 ${point(end)} z` }];
      return svg(shape[0], { ...shape[1], fill: colour, opacity: isPale(vertex) ? 0.2 : 1, onclick: click(vertex) }, svg("title", {}, look.words?.[vertex]));
    }

    function label({ x, y, text, size, style, colour, vertex }) {
      const [cx, cy] = at(x, y);
      const place = { x: cx, y: cy - (large ? 3 * dot + 0.6 * size * grown : SERVER.lift * grown), "font-size": size * grown };
      const kind = `label ${style} ${look.isChosen?.([vertex]) ? "chosen" : ""}`;
      return svg("text", { ...place, class: kind, fill: colour, opacity: isPale(vertex) ? 0.22 : 1, onclick: click(vertex) }, text);
    }

    const ring = ({ x, y }) => svg("circle", { class: "ring", cx: at(x, y)[0], cy: at(x, y)[1], r: 6 * dot });
    const fits = ({ least_zoom, vertex }) => least_zoom <= zoom / grown || look.isChosen?.([vertex]);
    fill(element, svg("svg", { width, height, role: "img", onclick: () => pick() },
      rowsOf(layer.hulls).map(hull), rowsOf(layer.edges).map(edge), 
      pills ? [...pills.values()].map(pill) : [rowsOf(layer.rings).map(ring), rowsOf(layer.dots).map(slice), rowsOf(layer.labels).filter(fits).map(label)]));
  }

  return {
    element,
    // `look` may say which vertices and edges are pale, and which are chosen.
    show(next, nextLook = {}) {
      [layer, look] = [next, nextLook];
      draw();
    },
  };
}
