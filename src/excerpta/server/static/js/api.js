// Calls to the server. A failure is an Error whose message is fit to show.

const UNREACHABLE = "The server does not answer. Check that “excerpta serve” is still running.";

export const token = {
  get: () => sessionStorage.getItem("token"),
  set: (value) => sessionStorage.setItem("token", value),
};

async function send(method, path, body, signal) {
  const headers = token.get() ? { Authorization: `Bearer ${token.get()}` } : {};
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`page/${path}`, { method, headers, body, signal }).catch(lost);
  if (response.ok) return response;
  const fallback = { error: `The server failed (${response.status}). Its terminal may say why.` };
  throw refusal(await response.json().catch(() => fallback), response.status);
}

function lost(error) {
  throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
}

function refusal({ error }, status) {
  return Object.assign(new Error(error), { status });
}

export async function call(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  return response.status === 204 ? null : response.json();
}

/** Long work, which sends lines of progress and then its result. */
export async function follow(path, body, { signal, show }) {
  const response = await send("POST", path, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { done, value } = await reader.read().catch(lost);
    if (done) throw new Error(UNREACHABLE);
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw refusal(line);
      if (line.result) return line.result;
      show(line.progress);
    }
  }
}

export async function download(path, body, name, signal) {
  save(await (await send("POST", path, body, signal)).blob().catch(lost), name);
}

export function save(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
