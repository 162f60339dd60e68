// Gives the person their answers to send. The page has #saved, with #share, #copy and #copy-all in it.

// Downloads the text as a file, and says so under the button that was pressed.
function handOver(text, name, button) {
  const file = new File([text], name, { type: "text/plain" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  byId("share").hidden = !navigator.canShare?.({ files: [file] });
  byId("share").onclick = () => navigator.share({ files: [file] }).catch(() => {});
  byId("copy").value = text;
  byId("copy-all").textContent = "Copy it all";
  const saved = byId("saved");
  button.after(saved);
  saved.hidden = false;
  saved.scrollIntoView({ block: "nearest" });
  focusOn(saved);
}

actions.copy = (button) => {
  byId("copy").select();
  // Unlike navigator.clipboard, this works from a file and from a plain http address.
  if (document.execCommand("copy")) button.textContent = "Copied";
};
