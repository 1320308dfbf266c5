// A form's fields, by name.

import { find } from "./dom.js";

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
    return String(new FormData(this.element).get(name));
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

  /** @param {Record<string, string | number>} values by name */
  fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.element.elements.namedItem(name);
      if (field && "value" in field) field.value = String(value);
    }
  }

  /**
   * @param {"submit" | "change" | "input"} event
   * @param {() => void} action runs only if every field is valid
   */
  on(event, action) {
    this.element.addEventListener(event, () => {
      if (this.element.reportValidity()) action();
    });
  }
}
