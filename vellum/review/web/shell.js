// What the other parts share: buttons, sheets and the line that says what has just happened.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// By the name in a button's `data-act`. Each is called with the button.
const actions = {};
let noticeTimer;

// Makes an element. Its content is only ever set as text.
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function closeSheets() {
  for (const sheet of all("dialog[open]")) sheet.close();
}

function openSheet(id) {
  closeSheets();
  hideNotice();
  byId(id).showModal();
}

function hideNotice() {
  byId("notice").replaceChildren();
}

// Says something for a few seconds. `offers` has a function for each button's label.
function notify(text, offers = {}) {
  const buttons = Object.entries(offers).map(([label, act]) => {
    const button = element("button", "", label);
    button.onclick = () => {
      hideNotice();
      act();
    };
    return button;
  });
  byId("notice").replaceChildren(element("span", "", text), ...buttons);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    if (!byId("notice").contains(document.activeElement)) hideNotice();
  }, 7000);
}

// Moves the keyboard and a screen reader to something that is not a control.
function focusOn(target) {
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

actions.close = closeSheets;

function startShell() {
  // A drag that starts in a sheet and ends outside it is no click on the backdrop.
  let pressed;
  document.addEventListener("pointerdown", ({ target }) => (pressed = target));
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-act]");
    if (button) actions[button.dataset.act](button);
    else if (target === pressed && target.matches("dialog")) target.close();
  });
}
