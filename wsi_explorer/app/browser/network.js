// Puts a scene's columns into the Bokeh figure. Which labels fit at which zoom was decided on the server.
function networkView(app, plot, canvas) {
  const renderers = Object.fromEntries(plot.renderers.map((renderer) => [renderer.name, renderer]));
  const layers = { picture: null, selection: null };
  const [x, y] = [plot.x_range, plot.y_range];
  const tip = h("div.tip", { hidden: true });
  const stage = h("div.stage", {}, canvas, tip);
  let [width, height] = [SERVER.width, SERVER.height];
  let words = [];
  let lines = null; // where the vertices are usages

  // Type follows the canvas a little, so that a large one is not mostly gaps, nor a small one mostly dots.
  const magnification = () => Math.max(0.86, Math.min(1.3, width / SERVER.width, height / SERVER.height));
  const zoom = () => Math.min(width / (x.end - x.start), height / (y.end - y.start)) / magnification();

  function put(layer, name, columns) {
    const source = renderers[`${layer}.${name}`].data_source;
    if (columns || source.get_length()) {
      source.data = columns ?? Object.fromEntries(Object.keys(source.data).map((key) => [key, []]));
    }
  }

  function letter(layer, force) {
    const all = layers[layer]?.labels;
    if (!all) return put(layer, "labels", null);
    const [scale, grown] = [zoom(), magnification()];
    const shown = [...all.text.keys()].filter((i) => all.least_zoom[i] + 0.005 <= scale);
    if (!force && shown.length === layers[layer].shown.text.length) return;
    const columns = Object.fromEntries(Object.entries(all).map(([key, values]) => [key, shown.map((i) => values[i])]));
    columns.font_size = columns.size.map((size) => `${(size * grown).toFixed(1)}px`);
    columns.lift = shown.map(() => -SERVER.lift * grown);
    put(layer, "labels", (layers[layer].shown = columns));
  }

  function draw(layer, scene) {
    layers[layer] = scene;
    for (const name of ["hulls", "edges", "dots"]) put(layer, name, scene?.[name]);
    letter(layer, true);
  }

  const reletter = (force) => Object.keys(layers).forEach((layer) => letter(layer, force));
  y.change.connect(() => reletter(false));
  new ResizeObserver(() => {
    if (!stage.clientWidth || (width === stage.clientWidth && height === stage.clientHeight)) return;
    [width, height] = [stage.clientWidth, stage.clientHeight];
    reletter(true);
  }).observe(stage);

  function under(event) {
    const frame = stage.getBoundingClientRect();
    const [px, py, grown] = [event.clientX - frame.left, event.clientY - frame.top, magnification()];
    const pixel = (across, up) => [(width * (across - x.start)) / (x.end - x.start), (height * (y.end - up)) / (y.end - y.start)];
    const offset = (columns, i, [across, down] = pixel(columns.x[i], columns.y[i])) => [Math.abs(px - across), py - down];
    const text = (vertex) => (lines ? [lines[vertex][0], h("b", {}, lines[vertex][1]), lines[vertex][2]] : words[vertex]);
    const found = (vertex, hasTip) => ({ word: words[vertex], tip: hasTip && [px, py], text: text(vertex) });
    for (const { shown, dots } of [layers.selection, layers.picture].filter(Boolean)) {
      for (const i of shown.text.keys()) {
        const [across, down] = offset(shown, i);
        if (across > shown.half_width[i] * grown || Math.abs(down + SERVER.lift * grown) > 9 * grown) continue;
        return shown.vertex[i] < 0 ? { sense: shown.sense[i] } : found(shown.vertex[i], !!lines);
      }
      const dot = dots.vertex.find((_, i) => Math.hypot(...offset(dots, i)) < 7);
      if (dot !== undefined) return found(dot, true);
    }
    const { edges } = layers.selection ?? layers.picture ?? {};
    let nearest = { distance: 4 };
    for (const i of lines || !edges ? [] : edges.x0.keys()) {
      const [[ax, ay], [bx, by]] = [0, 1].map((end) => pixel(edges[`x${end}`][i], edges[`y${end}`][i]));
      const along = Math.max(0, Math.min(1, ((px - ax) * (bx - ax) + (py - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
      const distance = Math.hypot(ax + along * (bx - ax) - px, ay + along * (by - ay) - py);
      if (distance < nearest.distance) nearest = { distance, word: words[edges.source[i]], other: words[edges.target[i]] };
    }
    return nearest.word === undefined ? {} : { ...nearest, tip: [px, py], text: `${nearest.word} – ${nearest.other}` };
  }

  let pressed = [0, 0];
  stage.addEventListener("pointerdown", (event) => (pressed = [event.clientX, event.clientY]), true);
  stage.onclick = (event) => {
    const { word, sense, other } = under(event);
    if (Math.hypot(event.clientX - pressed[0], event.clientY - pressed[1]) < 5) app.tell("select", { word, sense, other });
  };
  stage.ondblclick = (event) => {
    const { word, other } = under(event);
    if (word !== undefined && other === undefined) app.visit(word);
  };
  stage.onmousemove = (event) => {
    const found = under(event);
    stage.classList.toggle("pointing", Object.keys(found).length > 0);
    tip.hidden = !found.tip;
    if (!found.tip) return;
    const [[px, py], { offsetWidth, offsetHeight }] = [found.tip, fill(tip, found.text)];
    tip.style.translate = `${Math.min(px + 10, width - offsetWidth)}px ${py + 12 + offsetHeight > height ? py - 8 - offsetHeight : py + 12}px`;
  };
  stage.onmouseleave = () => (tip.hidden = true);

  function magnify(factor) {
    for (const range of [x, y]) {
      const [middle, span] = [(range.start + range.end) / 2, (range.end - range.start) / factor];
      const half = Math.min(range.max_interval, Math.max(range.min_interval, span)) / 2;
      range.setv({ start: middle - half, end: middle + half });
    }
  }

  function fit() {
    x.setv({ start: 0, end: SERVER.width });
    y.setv({ start: 0, end: SERVER.height });
  }

  return {
    element: stage,
    zoomButtons: h("span.zoom", {}, iconButton("−", "Zoom out", () => magnify(1 / 1.4)), iconButton("+", "Zoom in", () => magnify(1.4)), iconButton("Fit", "Show the whole network", fit)),
    fit,
    show(screen) {
      [words, lines] = [screen.words, screen.lines];
      draw("picture", screen.picture);
    },
    select(selection) {
      renderers.veil.visible = !!selection;
      draw("selection", selection?.picture ?? null);
    },
  };
}
