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
