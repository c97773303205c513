// Building the page. Strings only ever become text nodes, so users' text cannot become markup.

const COLORS = 8;

export const byId = (id) => document.getElementById(id);

/** `h("a.quiet", {href, onclick}, "text", node)`. Children that are null or false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of present(children)) element.append(child);
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false);
}

/** Replace the content. Elements with the same `data-key` keep their focus and scroll position. */
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = [...container.querySelectorAll("[data-key]")]
    .filter((element) => element.scrollTop || element.scrollLeft)
    .map((element) => [element.dataset.key, element.scrollLeft, element.scrollTop]);
  container.replaceChildren(...present(children));
  for (const [key, left, top] of scrolled) byKey(key)?.scrollTo({ left, top, behavior: "instant" });
  if (focused) byKey(focused)?.focus({ preventScroll: true });
}

export const byKey = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

export function button(label, onclick, { style = "", ...attributes } = {}) {
  return h(`button.${style}`, { type: "button", "data-key": label, onclick, ...attributes }, label);
}

export const color = (place) => `c${place % COLORS}`;

/** A topic's name in its colour, so that the colour never stands alone. */
export function tag(name, style) {
  return h(`b.tag.${style}`, { dir: "auto", title: name }, name);
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A view with nothing in it yet: what is missing, and the way forward. */
export function blank(title, ...content) {
  return h(
    "div.blank",
    h("h1", title),
    content.map((c) => (typeof c === "string" ? h("p", c) : c)),
  );
}

export function toolbar(title, ...controls) {
  return h("div.toolbar", h("h1", { dir: "auto" }, title), h("div.buttons", controls));
}
