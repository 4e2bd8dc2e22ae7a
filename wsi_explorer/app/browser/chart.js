// A chart from the server: the picture that an export would give, with a button on each thing in it.
function chartView(title, pick, save) {
  const [picture, frame, heading] = [h("img", { alt: title }), h("div.frame"), h("span", {}, title)];
  const saver = menu(`Save ${title}`, ["svg", "pdf", "png"].map((form) => [form, form.toUpperCase()]), save, { prompt: "Save" });
  const element = h("figure.chart", { hidden: true }, h("figcaption", {}, heading, saver), h("div.room", {}, frame));
  let spots = [];
  let buttons = [];

  // A click anywhere means the nearest spot, since they are small and may be crowded.
  frame.onclick = (event) => {
    if (buttons.includes(event.target)) return pick(spots[buttons.indexOf(event.target)]);
    const { left, top, width, height } = frame.getBoundingClientRect();
    const far = ({ x, y, set }) => Math.hypot(left + x * width - event.clientX, set ? 0 : top + y * height - event.clientY);
    if (spots.length) pick(spots.reduce((best, spot) => (far(spot) < far(best) ? spot : best)));
  };

  return {
    element,
    heading,
    show(chart) {
      element.hidden = !chart;
      if (!chart) return;
      spots = chart.spots;
      URL.revokeObjectURL(picture.src);
      picture.src = URL.createObjectURL(new Blob([chart.svg], { type: "image/svg+xml" }));
      frame.style.setProperty("--shape", chart.shape[0] / chart.shape[1]);
      buttons = spots.map(({ x, y, text }) => h("button.spot", { title: text, tabIndex: spots.length < 40 ? 0 : -1, style: { left: `${100 * x}%`, top: `${100 * y}%` } }));
      fill(frame, picture, buttons);
    },
    mark: (isChosen) => buttons.forEach((each, i) => each.classList.toggle("chosen", isChosen(spots[i]))),
  };
}
