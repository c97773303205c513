// A document's full text, with its excerpts highlighted.

import { byKey, h, tag } from "./dom.js";

const LONGEST_PARAGRAPH = 12;
const LONGEST_LABEL = 32;

/**
 * `marks` maps a sentence's index to its labels, each `{name, style}`.
 * With `onPick`, sentences are chosen by click, or by arrow keys and Enter.
 * `after(indices)` may give something to show below a paragraph.
 */
export function sourceText(source, { marks = new Map(), onPick, after } = {}) {
  const blocks = paragraphs(source.sentences).map((indices) => {
    const kinds = indices.map((index) => source.sentences[index].kind);
    const style = kinds.includes("body") ? "p" : kinds.includes("heading") ? "h3" : "p.aside";
    const parts = indices.map((index) => sentence(source.sentences, index, marks.get(index)));
    return [h(style, { dir: "auto" }, parts), after?.(indices)];
  });
  const text = h("div.text", { lang: source.language }, blocks);
  if (onPick) makePickable(text, onPick);
  return text;
}

export function sourcePane(source, ...content) {
  return h(
    "section.source",
    { "aria-label": "Document", "data-key": `source ${source.name}`, tabindex: 0 },
    content,
  );
}

/** Scroll to a sentence, and move the keyboard there too. */
export function reveal(index) {
  const element = byKey(`sentence ${index}`);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "center" });
}

/** Scroll the pane alone, and leave the keyboard where it is. */
export function showFirstHighlight(pane) {
  const below =
    pane.querySelector("mark")?.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  pane.scrollBy({ top: below - pane.clientHeight / 4, behavior: "instant" });
}

function paragraphs(sentences) {
  const groups = [];
  sentences.forEach(({ paragraph }, index) => {
    const same = index && paragraph === sentences[index - 1].paragraph;
    if (same && groups.at(-1).length < LONGEST_PARAGRAPH) groups.at(-1).push(index);
    else groups.push([index]);
  });
  return groups;
}

function sentence(sentences, index, labels) {
  const { before, text, kind } = sentences[index];
  const element = h(
    labels ? `mark.${labels[0].style}` : `span.is-${kind}`,
    kind === "body" ? { tabindex: -1, "data-key": `sentence ${index}`, "data-index": index } : {},
    labels?.map(({ name, style }) => [tag(shortened(name), style), "\u00a0"]),
    text,
  );
  return [before, signposts(sentences[index], sentences[index - 1] ?? {}), element];
}

function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 2).join("")}…` : name;
}

/** The page, time and speaker, where they change and the text does not say so itself. */
function signposts(here, last) {
  const turn = here.speaker && here.speaker !== last.speaker;
  return [
    here.page > (last.page ?? 0) && `p. ${here.page}`,
    (turn || here.paragraph !== last.paragraph) && here.time,
    turn && !(here.before + here.text).includes(here.speaker) && here.speaker,
  ]
    .filter(Boolean)
    .map((label) => h("span.signpost", label));
}

function makePickable(text, onPick) {
  const sentences = [...text.querySelectorAll("[data-index]")];
  text.classList.add("pickable");
  for (const element of sentences) element.role = "button";
  if (sentences.length) sentences[0].tabIndex = 0;
  text.onclick = ({ target }) => {
    const picked = target.closest("[data-index]");
    if (picked && getSelection().isCollapsed) onPick(Number(picked.dataset.index));
  };
  text.onkeydown = (event) => {
    const at = sentences.indexOf(event.target);
    if (at < 0) return;
    const moves = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1 };
    const next = { ...moves, Home: 0, End: sentences.length - 1 }[event.key];
    if (next !== undefined) sentences[next]?.focus();
    else if (["Enter", " "].includes(event.key)) onPick(Number(event.target.dataset.index));
    else return;
    event.preventDefault();
  };
}
