// "Who is who": a suggestion fills its field, and a nickname follows the one that it was tied to.

const fields = [...document.querySelectorAll("[data-nickname]")];

const leaderOf = (field) => fields.find((other) => other.dataset.nickname === field.dataset.follows);
// drafts.js saves the whole form on any input event, and a value that a script sets fires none.
const saveDraft = (field) => field.form.elements.key.dispatchEvent(new Event("input", { bubbles: true }));

function carryOn(leader, seen = new Set([leader])) {
  for (const field of fields) {
    if (field.dataset.follows === leader.dataset.nickname && !seen.has(field)) {
      field.value = leader.value;
      carryOn(field, seen.add(field));
    }
  }
}

for (const field of fields) {
  field.addEventListener("input", ({ isTrusted }) => {
    if (isTrusted) {
      delete field.dataset.follows;
      carryOn(field);
    } else if (field.value !== leaderOf(field)?.value) {
      delete field.dataset.follows; // a restored draft has the two apart
    }
  });
}

for (const button of document.querySelectorAll(".suggestion")) {
  button.addEventListener("click", () => {
    const field = document.getElementById(button.dataset.for);
    const leader = fields.find((other) => other.dataset.nickname === button.value);
    field.value = leader?.value ?? button.value;
    field.dataset.follows = button.value;
    carryOn(field);
    saveDraft(field);
  });
}

// A tick that is not saved would leave its night out of the import.
document.querySelector("#repeats form")?.addEventListener("change", ({ currentTarget }) => {
  const unsaved = [...currentTarget.elements].some((tick) => tick.checked !== tick.defaultChecked);
  document.getElementById("unsaved").hidden = !unsaved;
  document.querySelector("button[form=confirm]")?.toggleAttribute("disabled", unsaved);
});
