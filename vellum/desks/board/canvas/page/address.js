// The browser's history. The address names the open card, and the entry's state the open dialog.

const dialogs = [...document.querySelectorAll("dialog")];
let shownAddress = "";

// Adds an entry for what has just been opened or closed, unless the browser is there already.
function noteAddress(address) {
  if (address !== shownAddress) history.pushState(null, "", address || location.href.split("#")[0]);
  shownAddress = address;
}

// `figure` is the number of a figure in the reader, for the dialog that enlarges one.
function openDialog(dialog, figure) {
  history.pushState({ dialog, figure }, "");
  showDialog();
}

function showDialog() {
  const { dialog: id, figure } = history.state ?? {};
  const chart = reader.querySelectorAll("figure")[figure]?.querySelector("svg");
  if (chart) $("enlarged-body").replaceChildren(chart.cloneNode(true));
  for (const dialog of dialogs) {
    if (dialog.id !== id) dialog.close();
    else if (!dialog.open && (chart || id !== "enlarged")) dialog.showModal();
  }
}

function placeInAddress() {
  try {
    const [path, anchor] = location.hash.slice(1).split("#").map(decodeURIComponent);
    return [byPath.get(path), anchor];
  } catch {
    return [];
  }
}

function followAddress() {
  const [page, anchor] = placeInAddress();
  const address = page ? addressOf(page, anchor) : "";
  // Coming back from a dialog leaves the card under it where it was scrolled to.
  const staysPut = address === shownAddress && (history.state || dialogs.some((each) => each.open));
  shownAddress = address;
  if (!staysPut) {
    for (const dialog of dialogs) dialog.close();
    if (page) {
      openPage(page, anchor);
      reader.focus({ preventScroll: true });
    } else if (!reader.hidden) {
      closeReader();
      select(null);
    }
  }
  showDialog();
}

for (const dialog of dialogs) {
  dialog.addEventListener("click", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (event.target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  // Closing it by hand is a step back too, so that the next Back does not seem to do nothing.
  dialog.addEventListener("close", () => {
    if (!dialog.open && history.state?.dialog === dialog.id) history.back();
  });
}

// A link to the page that is open already goes nowhere, so the browser would not report it.
$("enlarged").addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") !== location.hash) return;
  event.preventDefault();
  $("enlarged").close();
});

addEventListener("popstate", followAddress);
