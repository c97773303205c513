// The Rate tab: the list of blind studies, and the form for a new one.

import { call, follow, token } from "../api.js";
import { button, counted, h, toolbar } from "../dom.js";
import { confirmDeletion, dialog, withProgress } from "../notices.js";
import { changed, state } from "../state.js";
import { askToSave } from "../storage.js";
import { welcome } from "../waiting.js";
import { reportView } from "./report.js";
import { sheetView } from "./sheet.js";

const PURPOSE =
  "Raters see each document with several summaries of it, unnamed and shuffled, and score them from 1 to 3. The report shows which method did best, and whether that could be chance.";
const USUAL_METHODS = ["your model", "served model", "default", "lead", "keyword"];
const USUAL_DOCUMENTS = 50;

export async function rateView({ id, part }) {
  if (id) return part === "report" ? reportView(id) : sheetView(id);
  const { studies, methods } = await call("GET", "studies");
  if (!state.documents.length && !studies.length) return welcome();
  if (!state.saving) return askToSave("Compare methods blind", PURPOSE);
  const create = button("New study", () => design(methods), {
    style: "primary",
    disabled: !state.documents.length,
  });
  return [
    toolbar("Blind studies", create),
    h(
      "div.page",
      h("p.intro", PURPOSE),
      studies.reverse().map(studyCard),
      !studies.length && h("p.missing", "No study yet"),
    ),
  ];
}

function studyCard({ id, topics, methods, documents, raters }) {
  const progress = Object.entries(raters).map(
    ([name, done]) => `${name} (${done} of ${documents})`,
  );
  const remove = async () => {
    if (!(await confirmDeletion(`Delete study ${id}?`, "Its ratings are removed too."))) return;
    await call("DELETE", `studies/${id}`);
    changed();
  };
  return h(
    "section.study",
    { "aria-label": `Study ${id}` },
    h("h2", `Study ${id}: `, h("bdi", topics.join(", ") || "general summaries")),
    h(
      "p.hint",
      `${counted(methods, "method")} on ${counted(documents, "document")}. `,
      progress.length ? `Rated by ${progress.join(", ")}.` : "Nobody has rated yet.",
    ),
    h(
      "div.buttons",
      h("a.button", { href: `#rate/${id}` }, "Rate"),
      h("a.button", { href: `#rate/${id}/report` }, "Report"),
      button("Invite a rater", () => invite(id), { style: "link" }),
      button("Delete", remove, { style: "link" }),
    ),
  );
}

function invite(id) {
  const suffix = token.get() ? `&token=${encodeURIComponent(token.get())}` : "";
  const link = `${location.origin}${location.pathname}#rate/${id}${suffix}`;
  const reach = token.get()
    ? "It holds the server’s token, so whoever has it can see and change everything here."
    : "It works on this computer only. For raters elsewhere, start the server with --host and --token.";
  const input = h("input", {
    value: link,
    readonly: true,
    "aria-label": "Link",
    onfocus: ({ target }) => target.select(),
  });
  return dialog("Invite a rater", [
    h("p", "Send this link. Each rater gives a name, and gets an order of their own."),
    input,
    h("p.hint", reach),
  ]);
}

async function design(methods) {
  const boxes = Object.entries(methods).map(([name, description]) => {
    const box = h("input", {
      type: "checkbox",
      name: "method",
      value: name,
      checked: USUAL_METHODS.includes(name),
    });
    return h("label.check", box, h("span", h("b", name), " ", h("span.hint", description)));
  });
  const group = h("fieldset.methods", h("legend", "Methods to compare (two to six)"), boxes);
  group.onchange = () => {
    const count = group.querySelectorAll(":checked").length;
    boxes[0].control.setCustomValidity(count < 2 || count > 6 ? "Choose two to six methods." : "");
  };
  const most = state.documents.length;
  const amount = h("input", {
    type: "number",
    name: "documents",
    min: 1,
    max: most,
    required: true,
    value: Math.min(most, USUAL_DOCUMENTS),
  });
  const names = state.brief.topics.map(({ name }) => name).join(", ");
  const form = await dialog(
    "New study",
    [
      h(
        "p",
        names ? ["Topics: ", h("bdi", names), ". "] : "General summaries. ",
        "The topics and the length are those under “Look for”.",
      ),
      group,
      h("label.field", "Documents, drawn at random", amount),
    ],
    { submit: "Create" },
  );
  if (!form) return;
  const body = {
    brief: state.brief,
    methods: form.getAll("method"),
    documents: Number(form.get("documents")),
  };
  await withProgress("Preparing the study", (watch) => follow("studies", body, watch));
  changed();
}
