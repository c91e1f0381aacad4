// Files to download, and a preview of their real pages.

import { box, el, fill, image, noteList } from "./dom.js";
import { say } from "./locale.js";

/** @param {Upload} file */
export function blobAddress({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: `application/${name.split(".").pop()}` }));
}

export class Printout {
  /** @type {string[]} */
  #addresses = [];
  downloads = box("stack");
  pages = box("preview");

  /** @param {string[]} labels The sentence for each file's link, in the order of the files. */
  constructor(...labels) {
    this.labels = labels;
  }

  /** @param {Printed} printed */
  show({ files, pages, notes }) {
    this.withdraw();
    this.#addresses = files.map(blobAddress);
    const links = files.map((file, place) => {
      const attributes = { class: place ? "button" : "button main", href: this.#addresses[place], download: file.name };
      const label = file.name.endsWith(".zip") ? "download_all" : file.pages ? this.labels[place] : "download_set";
      return el("a", attributes, say(label));
    });
    const count = files[0].pages;
    const caption = say(pages.length < count ? "preview_part" : "page_count", { shown: pages.length, count });
    const images = pages.map((svg, place) => image(svg, say("page_alt", { page: place + 1, count }), "sheet"));
    fill(this.downloads, box("row", ...links), noteList(notes));
    fill(this.pages, box("sheets", ...images), el("p", { class: "help" }, caption));
    this.pages.classList.remove("stale");
  }

  /** The choices have changed, so these files are no longer what was asked for. */
  withdraw() {
    this.#addresses.splice(0).forEach((address) => URL.revokeObjectURL(address));
    fill(this.downloads);
    this.pages.classList.add("stale");
  }

  /**
   * What a form's button does: make the files, and move on to the first link.
   * @template {"pack" | "own" | "class_set" | "reprint"} Job
   * @param {import("./task.js").Task} task @param {Job} job @param {Values} values
   */
  async make(task, job, values) {
    const starter = document.activeElement;
    const printed = await task.run(job, values, { asked: true });
    if (!printed) return null;
    this.show(printed);
    task.announce(say("done"));
    // A button that the result has hidden has dropped the focus.
    const link = [starter, document.body].includes(document.activeElement) ? this.downloads.querySelector("a") : null;
    link?.focus();
    link?.scrollIntoView({ block: "nearest" });
    return printed;
  }
}
