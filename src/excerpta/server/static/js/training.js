// The model that the corrections train: its state, its scores, and how to take it along.

import { download, follow } from "./api.js";
import { button, color, counted, h, tag } from "./dom.js";
import { dialog, withProgress } from "./notices.js";
import { changed, revise, state } from "./state.js";

let busy = false;

export function trainingBar() {
  const { documents, ready, report, current } = state.results.training;
  const checked = `Checked: ${documents} of ${counted(state.documents.length, "document")}.`;
  let advice = "Accept a sentence, and you can train.";
  if (ready)
    advice = report
      ? "Your model has not seen the latest changes."
      : "Train whenever you like; five documents are a good start.";
  if (current) advice = "Your model is up to date.";
  return h(
    "div.training",
    h("p", h("b", checked), " ", advice),
    h(
      "div.buttons",
      modelSwitch(),
      button(report ? "Scores and export" : "Export", () => showModel(state.results.training), {
        disabled: !documents && !report,
      }),
      button(report ? "Retrain" : "Train", train, {
        style: "primary",
        disabled: !ready || current || busy,
      }),
    ),
  );
}

/** Says which model made the results, and lets the user's own be switched off. */
export function modelSwitch() {
  const { model, training } = state.results;
  if (!training.report) return model && h("span.hint", `Using the ${model}`);
  if (state.brief.use_model && model !== "your model")
    return h("span.hint", "Retrain to use your model on these topics");
  const onchange = ({ target }) => revise({ use_model: target.checked });
  const box = h("input", {
    type: "checkbox",
    checked: state.brief.use_model,
    onchange,
    "data-key": "use model",
  });
  return h("label.check", box, "Use my model");
}

async function train() {
  busy = true;
  changed();
  try {
    const { training } = await withProgress("Training", (watch) =>
      follow("training", state.brief, watch),
    );
    await revise({ use_model: true });
    showModel(training);
  } finally {
    busy = false;
    changed();
  }
}

function showModel({ report, folder }) {
  const get = (path, name) => button(name, () => download(path, state.brief, name));
  const quoted = /^[\w/.:\\-]+$/.test(folder) ? folder : `"${folder}"`;
  return dialog(report ? "Your model" : "Your corrections", [
    report && [
      scores(report),
      h("p", "The model also works from the command line:"),
      h("p", h("code", `excerpta summarize PATH --model ${quoted}`)),
    ],
    h("p", "Your corrections are also input for ", h("code", "excerpta learn"), ":"),
    h("p.buttons", get("labels", "labels.jsonl"), get("topic-file", "topics.toml")),
  ]);
}

function scoreRow(label, documents, before, after) {
  const share = (value) => (value === null ? "–" : `${Math.round(100 * value)}%`);
  const same = before === null || after === null || share(before) === share(after);
  return h(
    "tr",
    h("th", { scope: "row" }, label),
    h("td", documents),
    h("td", share(before)),
    h("td", !same && h("span.change", after > before ? "▲ " : "▼ "), h("b", share(after))),
  );
}

function scores({ topics, warnings, documents }) {
  const rows = topics.map((topic, place) =>
    scoreRow(
      tag(topic.name, color(place)),
      topic.documents + topic.absent,
      topic.untrained,
      topic.learned,
    ),
  );
  const scored = topics.filter(({ untrained, learned }) => untrained !== null && learned !== null);
  const mean = (key) => scored.reduce((sum, topic) => sum + topic[key], 0) / scored.length;
  if (scored.length > 1)
    rows.unshift(scoreRow("Mean of the topics", documents, mean("untrained"), mean("learned")));
  const heads = ["Topic", "Documents", "Before", "After"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return [
    h("table.figures", h("thead", h("tr", heads)), h("tbody", rows)),
    h(
      "p.hint",
      "How often the best sentence is one that you accepted, or “not covered” is right: with no training, and with it. Each document is scored by a model that has not seen it, so a topic needs a few documents before it has a score.",
    ),
    warnings.length > 0 &&
      h(
        "ul.note",
        warnings.map((text) => h("li", { dir: "auto" }, text)),
      ),
  ];
}
