// A form's fields, by name.

import { find } from "./dom.js";

/** @typedef {Record<string, string | number | boolean>} Values by name */

export class Form {
  /** @param {string} selector */
  constructor(selector) {
    this.element = find(selector, HTMLFormElement);
    this.element.addEventListener("submit", (event) => event.preventDefault());
  }

  /** @param {string} name */
  input(name) {
    return find(`[name="${name}"]`, HTMLInputElement, this.element);
  }

  /** @param {string} name */
  text(name) {
    return String(new FormData(this.element).get(name) ?? "");
  }

  /** @param {string} name */
  number(name) {
    return Number(this.text(name));
  }

  /**
   * Gives a menu its choices.
   * @param {string} name
   * @param {Record<string, string>} labels by value
   */
  offer(name, labels) {
    const options = Object.entries(labels).map(([value, label]) => new Option(label, value));
    find(`[name="${name}"]`, HTMLSelectElement, this.element).replaceChildren(...options);
  }

  /** @param {Record<string, number>} maxima by name */
  limit(maxima) {
    for (const [name, max] of Object.entries(maxima)) this.input(name).max = String(max);
  }

  /** @param {Values} values */
  fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.element.elements.namedItem(name);
      if (!field || !("value" in field)) continue;
      if (typeof value === "boolean") this.input(name).checked = value;
      else field.value = String(value);
      // A link may hold a pattern that the menu does not offer.
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) {
        field.add(new Option(`Offsets ${value}`, String(value), false, true));
      }
    }
  }

  /** What the first field that is not valid should hold, or nothing. */
  complaint() {
    const field = this.element.querySelector("input:invalid");
    if (!(field instanceof HTMLInputElement)) return "";
    const wanted = field.title || `a whole number from ${field.min} to ${field.max}`;
    return `“${field.labels?.[0].textContent?.trim()}” must be ${wanted}.`;
  }

  /** @param {() => void} action */
  onSubmit(action) {
    this.element.addEventListener("submit", action);
  }
}
