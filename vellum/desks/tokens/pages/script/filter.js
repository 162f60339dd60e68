// The specimen's filter, and the button that folds its groups. The theme switch needs no script.
(() => {
  const part = (id) => document.getElementById(id);
  const article = document.querySelector("#specimen article");
  const groups = [...article.querySelectorAll(".group")];
  const entries = [...article.querySelectorAll("li")];
  // With more matches than this, the groups stay folded and show their counts.
  const mostUnfolded = 200;
  let openBefore = null;

  // An entry's words in one theme, or null if that theme lacks it.
  function wordsOf(entry, theme) {
    const shows = (each) => !each.classList.contains("v") || each.classList.contains(theme);
    if (!shows(entry)) return null;
    return [...entry.children].filter(shows).map((each) => each.textContent).join(" ").toLowerCase();
  }

  function filter() {
    const theme = `t${part("theme")?.value ?? 0}`;
    const wanted = part("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const entry of entries) {
      const words = wordsOf(entry, theme);
      entry.hidden = words === null || !wanted.every((word) => words.includes(word));
    }
    const countIn = (holder) => holder.querySelectorAll("li:not([hidden])").length;
    for (const group of groups) group.querySelector(".count").textContent = countIn(group);
    for (const holder of article.querySelectorAll("section, .group")) holder.hidden = !countIn(holder);
    for (const link of article.querySelectorAll("nav a")) link.hidden = part(link.hash.slice(1)).hidden;
    const count = countIn(article);
    part("nothing").hidden = count > 0;
    part("matches").textContent = wanted.length ? `${count} shown` : "";
    if (wanted.length) {
      openBefore ??= groups.filter((group) => group.open);
      for (const group of groups) group.open = count <= mostUnfolded;
    } else if (openBefore) {
      for (const group of groups) group.open = openBefore.includes(group);
      openBefore = null;
    }
  }

  const isAnyOpen = () => groups.some((group) => group.open && !group.hidden);
  const labelFold = () => (part("fold").textContent = isAnyOpen() ? "Fold all" : "Open all");

  part("filter").addEventListener("input", () => {
    filter();
    // The list has shrunk under the reader, who would otherwise be left below it.
    if (article.getBoundingClientRect().top < 0) article.scrollIntoView();
  });
  part("theme")?.addEventListener("change", filter);
  part("fold").addEventListener("click", () => {
    const open = !isAnyOpen();
    for (const group of groups) group.open = open;
  });
  article.addEventListener("toggle", labelFold, true);
  // A browser may put back the theme that was chosen before a reload.
  addEventListener("pageshow", filter);
  part("finding").hidden = false;
  part("fold").hidden = !groups.length;
  labelFold();
})();
