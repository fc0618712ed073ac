// Small DOM helpers that the other scripts share.

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const NOT_TYPED = ["hidden", "file", "submit", "button"];

/** Whether the user has changed a field from what the server sent. */
export function isEdited(field) {
  if (!field.matches("input, textarea, select") || NOT_TYPED.includes(field.type)) return false;
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  return field.value !== defaultValue(field);
}

export function defaultValue(field) {
  if (!field.matches("select")) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

export function showFirstError(within) {
  const errors = [...within.querySelectorAll("[aria-invalid], .wrong[role=alert], ul.notice.error")];
  const first = errors.find((element) => element.getClientRects().length);
  first?.focus({ preventScroll: true });
  first?.scrollIntoView({ block: "center" });
}

/** A signal that aborts a fetch after this long. Safari has AbortSignal.timeout only from version 16. */
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
