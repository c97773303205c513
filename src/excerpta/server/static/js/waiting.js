// What stands in the results' place: the welcome, the wait, or what went wrong.

import { addSamples, chooseFiles, pasteText } from "./documents.js";
import { blank, button, h } from "./dom.js";
import { outdate, state, wantResults } from "./state.js";

const STEPS = [
  ["Read", "Name your topics or ask a question. Each excerpt is shown in its source."],
  ["Correct", "Click the right sentence where one is wrong, and Excerpta learns from it."],
  ["Rate", "Let colleagues compare methods blind, to see which suits your documents."],
];

export function welcome() {
  return h(
    "div.welcome",
    h("h1", "Find what your documents say, ", h("mark.c0", "in their own words")),
    h(
      "div.dropzone",
      h("p.lead", "Drop files or a folder here"),
      h("p.hint", "PDF, Word, web pages, e-mail, spreadsheets, captions or plain text"),
      h(
        "div.buttons",
        button("Choose files", chooseFiles, { style: "primary" }),
        button("Paste text", pasteText),
      ),
    ),
    h(
      "p",
      "Nothing at hand? ",
      button("Try it on four sample leases", addSamples, { style: "link" }),
    ),
    h(
      "dl.steps",
      STEPS.map(([name, text]) => h("div", h("dt", name), h("dd", text))),
    ),
  );
}

/** The view that `draw` makes of the results, once there are any. */
export async function withResults(draw) {
  wantResults();
  if (state.failure?.name === "AbortError") {
    return blank(
      "Stopped",
      "What was finished is kept.",
      button("Go on", outdate, { style: "primary" }),
    );
  }
  if (state.failure)
    return blank("That did not work", state.failure.message, button("Try again", outdate));
  if (!state.results) return h("div.blank.pending", h("p", "Reading your documents…"));
  const { fresh } = state;
  return h("div.results", { inert: !fresh, "aria-busy": !fresh }, await draw(state.results));
}
