// Every element is made here. Text only ever becomes a text node, so markup in a word stays text.
function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "style") Object.entries(value).forEach(([rule, setting]) => element.style.setProperty(rule, setting));
    else if (key === "role" || key.includes("-")) element.setAttribute(key, value);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element[key] = value;
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

function joined(items, separator = ", ") {
  return items.flatMap((item, i) => (i ? [separator, item] : [item]));
}

function hasFocus(element) {
  return element.getRootNode().activeElement === element;
}

// "run#VERB" is shown as "run", with its part of speech small beside it.
function spelled(word) {
  const [, lemma, part] = word.match(/^(.+)#([A-Za-z]{1,5})$/s) ?? [];
  return part ? [lemma, h("small", {}, part.toLowerCase())] : word;
}

const button = (text, onclick, properties = {}) => h("button", { type: "button", onclick, ...properties }, text);
const iconButton = (text, title, onclick, properties = {}) => button(text, onclick, { title, "aria-label": title, ...properties });
const badge = (sense, number) => h("span.badge", { style: { "--ink": sense.ink } }, number + 1);
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

// `choices` are pairs of a value and its text. With a `prompt`, it is a list of actions and shows no value.
function menu(label, choices, choose, { value = "", prompt } = {}) {
  const options = choices.map(([key, text]) => h("option", { value: key, selected: !prompt && key === value }, text));
  const onchange = ({ target }) => {
    const chosen = target.value;
    if (prompt) target.selectedIndex = 0;
    choose(chosen);
  };
  return h("select", { "aria-label": label, onchange }, prompt && h("option", { hidden: true, selected: true }, prompt), options);
}

function filePicker(text, take, multiple = false) {
  const picker = h("input", { type: "file", multiple, hidden: true, onchange: () => take([...picker.files]).then(() => (picker.value = "")) });
  return [button(text, () => picker.click()), picker];
}

function modal(title, body, ...actions) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), body, h("div.actions", {}, button("Close", () => dialog.close()), actions));
  return dialog;
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const marked = (pieces) => pieces.map(([text, kind]) => (kind ? h(kind === "key" ? "b" : "mark", {}, text) : text));

// On one line, with the keyword always in the same place.
function keywordInContext({ pieces, source }) {
  const key = pieces.findIndex(([, kind]) => kind === "key");
  const title = `${pieces.map(([text]) => text).join("")}\n${source}`;
  const left = h("span.left", {}, h("span", {}, marked(pieces.slice(0, Math.max(0, key)))));
  return h("p.kwic", { title }, left, h("span.right", {}, marked(pieces.slice(Math.max(0, key)))), h("cite", {}, source));
}

const citation = ({ pieces, source }) => h("span.citation", {}, marked(pieces), source && [" ", h("cite", {}, source)]);
