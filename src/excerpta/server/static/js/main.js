// Starts the page, and draws the view that the address names.

import { token } from "./api.js";
import { drawBrief, setUpBrief } from "./brief.js";
import { correctView } from "./correct.js";
import { drawDocuments, setUpDocuments } from "./documents.js";
import { blank, button, byId, h, redraw } from "./dom.js";
import { notify } from "./notices.js";
import { rateView } from "./rate/studies.js";
import { readView } from "./read.js";
import { load, route, state } from "./state.js";
import { drawStorage } from "./storage.js";

const VIEWS = {
  read: ["Read", readView],
  correct: ["Correct", correctView],
  rate: ["Rate", rateView],
};
let latest;

async function draw() {
  const here = (latest = route());
  const view = await VIEWS[here.tab][1](here).catch(failed);
  if (latest !== here) return;
  const inStudy = here.tab === "rate" && here.id;
  byId("sidebar").hidden = inStudy || !(state.documents.length || state.collection);
  const hadFocus = byId("view").contains(document.activeElement);
  drawTabs(here);
  drawStorage();
  drawDocuments(here);
  drawBrief();
  redraw(byId("view"), view);
  if (hadFocus && document.activeElement === document.body)
    byId("view").focus({ preventScroll: true });
}

function drawTabs(here) {
  const links = Object.entries(VIEWS).map(([tab, [label]]) => {
    const sameDocument = here.id && here.tab !== "rate" && tab !== "rate" && tab !== here.tab;
    const href = `#${tab}${sameDocument ? `/${here.id}` : ""}`;
    return h(
      "a",
      { href, "data-key": tab, "aria-current": tab === here.tab ? "page" : null },
      label,
    );
  });
  redraw(byId("tabs"), links);
  document.title = `${VIEWS[here.tab][0]} · Excerpta`;
}

function failed(error) {
  return blank(
    "That did not work",
    error.message,
    button("Reload", () => location.reload()),
  );
}

/** A link may bear the token after the #, which no browser sends to a server. */
function takeTokenFromAddress() {
  const [, address, given] = location.hash.match(/^#(.*?)&?token=(.*)$/) ?? [];
  if (!given) return false;
  token.set(unescaped(given));
  history.replaceState(null, "", `#${address}`);
  return true;
}

/** A token that was pasted in as it is may hold a bare %. */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function tokenForm() {
  const input = h("input", {
    type: "password",
    "aria-label": "Token",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    token.set(input.value.trim());
    location.reload();
  };
  return blank(
    token.get() ? "That token is not the right one" : "This server asks for a token",
    "Whoever started the server can give it to you.",
    h("form.joined", { onsubmit }, input, h("button.primary", "Continue")),
  );
}

async function start() {
  takeTokenFromAddress();
  addEventListener("hashchange", () => takeTokenFromAddress() && location.reload());
  try {
    await load();
  } catch (error) {
    return redraw(byId("view"), error.status === 401 ? tokenForm() : failed(error));
  }
  setUpDocuments();
  setUpBrief();
  byId("skip").onclick = () => byId("view").focus();
  byId("unfold").onclick = ({ target }) => (target.ariaExpanded = target.ariaExpanded !== "true");
  addEventListener("statechange", draw);
  addEventListener("hashchange", async () => {
    byId("unfold").ariaExpanded = false;
    await draw();
    scrollTo(0, 0);
  });
  draw();
}

// Every action that fails ends here, so that none fails in silence.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") notify(event.reason.message, { failed: true });
});
start();
