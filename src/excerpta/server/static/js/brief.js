// The form: topics or a question, and the length.

import { button, byId, color, counted, h, redraw, tag } from "./dom.js";
import { dialog } from "./notices.js";
import { asking, go, revise, route, state } from "./state.js";

const USUAL_AMOUNTS = { sentences: 2, words: 150, ratio: 20 };
let drawn;
/** A length that suits a topic does not suit an answer, so each mode keeps its own. */
const lengths = {};

function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action(event.target.elements);
  };
}

export function setUpBrief() {
  byId("modes").onchange = async ({ target }) => {
    await revise(({ mode, sentences, words, ratio }) => {
      lengths[mode] = { sentences, words, ratio };
      return {
        mode: target.value,
        sentences: null,
        words: null,
        ratio: null,
        ...lengths[target.value],
      };
    });
    if (asking() && route().tab !== "read") go("read");
  };
  onSubmit("topic-form", async ({ topic }) => {
    const typed = topic.value.trim();
    if (!typed) return;
    topic.value = "";
    await revise(({ topics }) => ({ topics: [...topics, typed] })).catch((error) => {
      topic.value = typed;
      throw error;
    });
  });
  const { set } = byId("topic-form").elements;
  set.append(
    new Option("Or use a built-in set…", ""),
    ...Object.keys(state.sets).map((n) => new Option(n)),
  );
  set.onchange = () => useSet(set.value).finally(() => (set.value = ""));

  onSubmit("question-form", ({ question }) => revise({ question: question.value.trim() }));
  const { question } = byId("question-form").elements;
  question.value = state.brief.question;
  question.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    question.form.requestSubmit();
  };

  onSubmit("length-form", () => {});
  byId("length-form").onchange = ({ target, currentTarget: form }) => {
    if (target.name === "unit") form.elements.amount.value = USUAL_AMOUNTS[target.value] ?? 1;
    if (form.reportValidity()) revise(lengthIn(form.elements));
  };
}

async function useSet(name) {
  const warning = h(
    "p",
    "Its topics take the place of those in the list. Your corrections are kept.",
  );
  if (state.brief.topics.length && !(await dialog(`Use “${name}”?`, warning, { submit: "Use it" })))
    return;
  await revise({ topics: state.sets[name] });
}

function lengthIn({ unit, amount, context, always_answer }) {
  const number = amount.valueAsNumber;
  return {
    sentences: { sentences: number, all: "all" }[unit.value] ?? null,
    words: unit.value === "words" ? number : null,
    ratio: unit.value === "ratio" ? Math.min(number / 100, 1) : null,
    context: context.checked ? "auto" : "off",
    always_answer: always_answer.checked,
  };
}

export function drawBrief() {
  const { brief, collection } = state;
  if (drawn === brief) return; // results that arrive must not undo what is being typed
  drawn = brief;
  for (const radio of byId("modes").querySelectorAll("input"))
    radio.checked = radio.value === brief.mode;
  byId("topic-form").hidden = asking();
  byId("question-form").hidden = !asking();
  redraw(byId("topics"), brief.topics.map(topicRow));
  byId("topic-hint").textContent = brief.topics.length
    ? "A name, “name: description”, or a question."
    : "Type a name, “name: description”, or a question. With no topic, you get a general summary.";
  byId("question-hint").textContent = collection
    ? `One answer, from the ${counted(collection, "document")} that the server was started on.`
    : "One answer, from all the documents together. To ask each in turn, add the question as a topic.";
  drawLength(brief, byId("length-form").elements);
}

function topicRow({ name, description }, place) {
  const remove = () =>
    revise(({ topics }) => ({ topics: topics.filter((topic) => topic.name !== name) }));
  return h(
    "li",
    h(
      "div.name",
      tag(name, color(place)),
      description && h("p.hint", { dir: "auto", title: description }, description),
    ),
    button("×", remove, {
      style: "icon",
      "aria-label": `Remove the topic ${name}`,
      "data-key": `topic ${place}`,
    }),
  );
}

function drawLength(brief, { unit, amount, context, always_answer }) {
  const limit = Object.keys(USUAL_AMOUNTS).find((name) => brief[name]);
  unit.value = brief.sentences === "all" ? "all" : (limit ?? "auto");
  unit.options[1].text = brief.topics.length && !asking() ? "sentences a topic" : "sentences";
  amount.hidden = !(unit.value in USUAL_AMOUNTS);
  amount.value = amount.hidden ? 1 : Math.round(brief[limit] * (limit === "ratio" ? 100 : 1));
  context.checked = brief.context === "auto";
  always_answer.checked = Boolean(brief.always_answer);
}
