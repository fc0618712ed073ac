// Tapping a line of a pot shows that line's cards and reason. See templates/hands/pots.html.

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-shows-line]");
  if (!chosen) return;
  for (const line of document.querySelectorAll("[data-shows-line]")) line.setAttribute("aria-expanded", line === chosen);
  for (const part of document.querySelectorAll("[data-line]")) part.hidden = part.dataset.line !== chosen.dataset.showsLine;
});
