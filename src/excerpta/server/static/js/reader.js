// A summary beside its document.

import { button, color, h, tag } from "./dom.js";

export const NO_ROOM = "No room left at this length";

let lastOpened;

export function reader(key, summary, pane) {
  const back = () => {
    const target = lastOpened?.isConnected ? lastOpened : document.querySelector(".summary");
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: lastOpened?.isConnected ? "center" : "start" });
  };
  pane.append(button("↑ Back to the summary", back, { style: "back" }));
  pane.addEventListener("keydown", ({ key: pressed }) => pressed === "Escape" && back());
  const attributes = { "aria-label": "Summary", "data-key": `summary ${key}`, tabindex: -1 };
  return h("div.reader", h("section.summary", attributes, summary), pane);
}

export const notes = (texts) => texts.map((text) => h("p.note", { dir: "auto" }, text));

const aside = ({ text }) => h("span.needed", { dir: "auto" }, tag("context", "context"), " ", text);

/** An excerpt and its citation. A click hands it to `onOpen`. */
export function quote(excerpt, onOpen, { context = [], style = "", scope = "" } = {}) {
  const onclick = ({ currentTarget }) => {
    lastOpened = currentTarget;
    onOpen(excerpt);
  };
  return h(
    `button.quote.${style}`,
    {
      type: "button",
      onclick,
      "data-key": `quote ${scope} ${excerpt.document} ${excerpt.sentence}`,
    },
    context.filter(({ sentence }) => sentence < excerpt.sentence).map(aside),
    h("span.words", { dir: "auto" }, excerpt.text),
    context.filter(({ sentence }) => sentence > excerpt.sentence).map(aside),
    h("cite", { dir: "auto" }, excerpt.citation),
  );
}

export function topicSection(topic, place, ...content) {
  const checked = topic.correction?.settled && h("span.checked", "✓ Checked");
  const heading = h("div.heading", h("h2", tag(topic.name, color(place))), checked);
  return h(`section.topic.${color(place)}`, { "aria-label": topic.name }, heading, content);
}

/** A topic's excerpts, or why it has none. */
export function findings(topic, onOpen) {
  const scope = topic.name;
  if (topic.passages.length)
    return topic.passages.map((p) => quote(p, onOpen, { context: p.context, scope }));
  return [
    h("p.missing", topic.covered ? NO_ROOM : "Not covered"),
    topic.near && [
      h("p.hint", "A close call, worth a look:"),
      quote(topic.near, onOpen, { style: "near", scope }),
    ],
  ];
}

/** The labels of the sentences to highlight in the document called `name`. */
export function marksFor(topics, name) {
  const marks = new Map();
  const add = ({ document, sentence }, label) => {
    if (document === name) marks.set(sentence, [...(marks.get(sentence) ?? []), label]);
  };
  topics.forEach((topic, place) => {
    for (const passage of topic.passages) add(passage, { name: topic.name, style: color(place) });
  });
  for (const topic of topics) {
    for (const needed of topic.passages.flatMap(({ context }) => context)) {
      if (!marks.has(needed.sentence)) add(needed, { name: "context", style: "context" });
    }
    if (topic.near) add(topic.near, { name: `close call: ${topic.name}`, style: "near" });
  }
  return marks;
}
