// Makes forms safe to click twice, to reload and to go back to. Every form also works without it.
"use strict";

// A reload does not announce the last action again.
const address = new URL(location.href);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(history.state, "", address);
}

// "Try it" is a POST, which a browser cannot come back to. So its fields go into the history, and are
// sent again from there.
let asking;

async function showAnswer(fields) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const request = fields === null ? {} : { method: "POST", body: new URLSearchParams(fields) };
  const main = document.querySelector("main");
  main.ariaBusy = "true";
  try {
    const response = await fetch(location.href, { ...request, signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    main.replaceWith(page.querySelector("main"));
  } catch {
    if (signal.aborted) return;
    const problem = { id: "result", className: "alert", role: "alert" };
    document.querySelector("#result")?.remove();
    main.append(Object.assign(document.createElement("p"), problem));
    main.lastChild.textContent = "The server did not answer. Try again.";
    main.ariaBusy = null;
  }
}

if (document.querySelector("[data-query]")) {
  const restore = () => showAnswer(history.state?.fields ?? null);
  addEventListener("popstate", () => location.hash === "#main" || restore());
  if (history.state?.fields) restore();
}

const DOUBLE_CLICK_MS = 2000;
let sentAt = -Infinity;

document.addEventListener("submit", async (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (form.matches("[data-query]")) {
    event.preventDefault();
    const fields = new URLSearchParams(new FormData(form, submitter)).toString();
    if (fields !== history.state?.fields) {
      history.pushState({ fields }, "", location.pathname + location.search);
    }
    await showAnswer(fields);
    document.querySelector("#result")?.focus({ preventScroll: true });
    document.querySelector("#result")?.scrollIntoView({ block: "nearest" });
  } else if (form.method === "post") {
    if (timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = timeStamp;
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "select-all") return;
  const boxes = [...target.form.elements].filter((it) => it.type === "checkbox");
  const checked = !boxes.every((it) => it.checked);
  for (const box of boxes) box.checked = checked;
});
