// The Read tab: the review table, one document's summary, or an answer.

import { download } from "./api.js";
import { blank, button, counted, h, toolbar } from "./dom.js";
import { withProgress } from "./notices.js";
import { findings, marksFor, notes, reader, topicSection } from "./reader.js";
import { reveal, showFirstHighlight, sourcePane, sourceText } from "./source.js";
import { asking, changed, go, sourceOf, state } from "./state.js";
import { reviewTable } from "./table.js";
import { modelSwitch } from "./training.js";
import { welcome, withResults } from "./waiting.js";

/** The excerpt to scroll to once its document has been drawn. */
let sought = null;
let answerSource = null;
let lastAnswer = null;

export async function readView({ id }) {
  if (!state.documents.length && !(asking() && state.collection)) return welcome();
  if (asking()) return state.brief.question ? withResults(answer) : noQuestion();
  return withResults(({ documents }) => {
    const open =
      documents.length === 1 ? documents[0] : documents.find((result) => result.id === id);
    return open ? summary(open, documents) : table(documents);
  });
}

function noQuestion() {
  return blank(
    "Ask a question",
    "Type it under “Look for”. The answer is made of your documents’ own sentences, each with its source.",
  );
}

function downloads(name) {
  const get = (format) => () =>
    withProgress("Writing the table", ({ signal }) =>
      download(`table/${format}`, state.brief, `${name}.${format}`, signal),
    );
  return [
    button("Download Excel", get("xlsx")),
    button("CSV", get("csv"), { "aria-label": "Download CSV" }),
  ];
}

function revealSought() {
  const excerpt = sought;
  sought = null;
  if (excerpt) requestAnimationFrame(() => reveal(excerpt.sentence));
}

function table(documents) {
  const open = (id, excerpt) => {
    sought = excerpt;
    go(`read/${id}`);
  };
  const title = ["Review table", h("small", counted(documents.length, "document"))];
  return [toolbar(title, modelSwitch(), downloads("review")), reviewTable(documents, open)];
}

async function summary(result, documents) {
  const source = await sourceOf(result.id);
  const sections = result.topics.map((topic, place) =>
    topicSection(
      topic,
      place,
      findings(topic, ({ sentence }) => reveal(sentence)),
    ),
  );
  const controls = [
    modelSwitch(),
    documents.length > 1 ? paging(result, documents) : downloads("review"),
    state.brief.topics.length > 0 &&
      h("a.button", { href: `#correct/${result.id}` }, "Correct this"),
  ];
  const text = sourceText(source, { marks: marksFor(result.topics, result.name) });
  revealSought();
  return [
    toolbar(result.name, controls),
    reader(result.id, [notes(result.notes), sections], sourcePane(source, text)),
  ];
}

function paging(result, documents) {
  const at = documents.indexOf(result);
  const step = (label, name, to) =>
    button(label, () => go(`read/${to.id}`), { disabled: !to, "aria-label": `${name} document` });
  return [
    h("a.button", { href: "#read" }, "Review table"),
    h(
      "span.paging",
      step("‹", "Previous", documents[at - 1]),
      `${at + 1} of ${documents.length}`,
      step("›", "Next", documents[at + 1]),
    ),
  ];
}

function answer({ topics: [topic], sources, notes: remarks }) {
  const shown = [...topic.passages, ...(topic.near ? [topic.near] : [])];
  if (!shown.length && !topic.covered) {
    return blank(
      "Not covered",
      `Nothing in the documents answers “${topic.name}”`,
      "Try other words, or tick “Quote even a weak match”.",
    );
  }
  const names = [...new Set(shown.map(({ document }) => document))];
  const isNew = lastAnswer !== topic;
  if (isNew) [lastAnswer, answerSource] = [topic, null];
  const current = names.includes(answerSource) ? answerSource : names[0];
  const open = (excerpt) => {
    if (excerpt.document === current) return reveal(excerpt.sentence);
    [sought, answerSource] = [excerpt, excerpt.document];
    changed();
  };
  const sections = names.map((name) => {
    const passages = topic.passages.filter(({ document }) => document === name);
    return h(
      "section.topic.c0",
      h("h2.origin", { dir: "auto" }, name),
      findings({ ...topic, passages }, open),
    );
  });
  const source = sources.find(({ name }) => name === current) ?? { name: current, sentences: [] };
  const text = sourceText(source, { marks: marksFor([{ ...topic, name: "answer" }], current) });
  const pane = sourcePane(
    source,
    h("p.banner", { dir: "auto" }, source.name),
    source.sentences.length ? text : h("p.text.hint", "The full text is not at hand."),
  );
  if (isNew) requestAnimationFrame(() => showFirstHighlight(pane));
  revealSought();
  return [
    toolbar(topic.name, downloads("answer")),
    reader("answer", [notes(remarks), sections], pane),
  ];
}
