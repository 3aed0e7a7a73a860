// Keeps an open page up to date. The server sends the whole page again when it changes, and only
// the nodes that differ are touched, so focus, scroll and whatever is being typed stay as they are.
"use strict";

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("input, textarea, select") && old.type !== "hidden") return;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  updateChildren(old, fresh);
}

// A node with an id is matched by it, so that a button never comes to stand for another lesson.
function updateChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  const named = new Map();
  for (const child of [...old.children].filter((child) => child.id)) {
    if (wanted.has(child.id)) named.set(child.id, child);
    else child.remove();
  }
  let at = old.firstChild;
  const dropUntil = (isReached) => {
    while (at && !isReached()) {
      const next = at.nextSibling;
      at.remove();
      at = next;
    }
  };
  for (const node of [...fresh.childNodes]) {
    const isLike = at && !at.id && at.nodeName === node.nodeName && at.type === node.type;
    const twin = node.id ? named.get(node.id) : isLike && at;
    if (twin && node.id) dropUntil(() => at.id);
    if (twin && twin === at) at = at.nextSibling;
    else old.insertBefore(twin || node, at);
    if (twin) update(twin, node);
  }
  dropUntil(() => false);
}

const RETRY_MS = 5000;
let events, retry;

function showLive(isLive) {
  document.documentElement.classList.toggle("is-live", isLive);
}

// A browser has six connections to a server, so only a tab that is in view keeps one.
function listen() {
  events?.close();
  clearTimeout(retry);
  showLive(false);
  if (document.hidden || !document.body.dataset.live) return;
  events = new EventSource(document.body.dataset.live);
  events.addEventListener("page", ({ data }) => {
    update(document.body, new DOMParser().parseFromString(data, "text/html").body);
    showLive(true);
  });
  events.addEventListener("gone", () => {
    events.close();
    location.reload();
  });
  events.addEventListener("error", () => {
    events.close();
    showLive(false);
    retry = setTimeout(listen, RETRY_MS);
  });
}

// A stream keeps the key that it was opened with. So each page tells the other windows who is signed
// in now, and the sign-in page tells them that no one is.
const { actor } = document.body.dataset;
const windows = new BroadcastChannel("seasoned-actor");
if (actor !== undefined) windows.postMessage(actor);
if (actor) windows.onmessage = ({ data }) => data !== actor && location.reload();

document.addEventListener("visibilitychange", listen);
// What the form is about to delete must not reload the page under it.
document.addEventListener("submit", () => events?.close());
listen();
