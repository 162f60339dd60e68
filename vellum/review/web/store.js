// What the page keeps on the reader's device. This runs in the head, before the cover is drawn.
//
// Each answer and each mark has a key of its own, so two tabs never write over each other's work.
const root = document.documentElement;
const keyPrefix = `vellum:${root.dataset.packet}:`;
// What the browser refused to store. It lasts until the page is closed.
const unstored = new Map();
const isSupported = Boolean(window.HTMLDialogElement?.prototype.showModal);

function kept(key, otherwise) {
  if (unstored.has(key)) return unstored.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(keyPrefix + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// Stores a value, or forgets the key if the value is null.
function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(keyPrefix + key);
    else localStorage.setItem(keyPrefix + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
    root.classList.remove("keeping");
  }
}

function keptUnder(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(keyPrefix)) keys.add(key.slice(keyPrefix.length));
    }
  } catch {}
  return [...keys].filter((key) => key.startsWith(start)).map((key) => kept(key)).filter(Boolean);
}

// Calls back when another tab changes a key that starts so, or may have while this one slept.
function whenKeptElsewhere(start, callBack) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(keyPrefix + start)) callBack();
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) callBack();
  });
}

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Sets apart two people who answer one packet.
function copyId() {
  const id = kept("copy") ?? randomId();
  keep("copy", id);
  return id;
}

function applyLook() {
  root.style.setProperty("--size", kept("size", 0));
  root.dataset.theme = kept("theme", "auto");
}

if (isSupported) {
  root.classList.add("scripted", "keeping");
  // This write shows whether the browser keeps anything.
  copyId();
  applyLook();
}
