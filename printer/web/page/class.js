// A class as the page knows it: from a set file, from a list, and from what was changed by hand.

/** @type {Column[]} */
const COLUMNS = ["name", "group", "type_size", "lang", "head_start"];
const BLANK = { name: "", group: "", type_size: "", lang: "", head_start: "", listed_as: "" };

export class SchoolClass {
  /** With those who are removed or absent. @type {Pupil[]} */
  all = [];
  /** By the engine's key for each. @type {Map<string, Group>} */
  groups = new Map();
  /** Whether the set that was brought is to grow, and so keeps all its sheets. */
  grows = false;
  /** The set that was last made, and the choices that its puzzles came from. @type {[Upload, string] | null} */
  #made = null;

  get pupils() {
    return this.all.filter((pupil) => this.hasSheet(pupil) || !(pupil.isRemoved || pupil.isAbsent));
  }

  /** @param {Pupil} pupil */
  hasSheet(pupil) {
    return this.grows && Boolean(pupil.code);
  }

  add() {
    this.all.push({ ...BLANK, origin: "hand", edited: [] });
  }

  /** Pupils of another set go; those added by hand stay. @param {Results["earlier"] | null} set */
  bringBack(set) {
    const rows = (set?.rows ?? []).map((row) => {
      const edited = row.name === row.listed_as ? [] : [COLUMNS[0]];
      return /** @type {Pupil} */ ({ ...row, origin: "set", edited });
    });
    const others = this.all.filter((pupil) => pupil.origin !== "set" && (pupil.edited.length || pupil.isRemoved));
    // The rows of a list come again when it is read, and then take over what was changed in these.
    for (const pupil of [...others]) {
      const same = rows.find((row) => [row.name, row.listed_as].includes(pupil.listed_as || pupil.name));
      if (!same) continue;
      for (const column of pupil.edited) same[column] = pupil[column];
      Object.assign(same, { edited: [...same.edited, ...pupil.edited], isRemoved: pupil.isRemoved });
      others.splice(others.indexOf(pupil), 1);
    }
    this.all = [...rows, ...others];
    for (const { key, ...group } of set?.groups ?? []) this.groups.set(key, group);
  }

  /**
   * @param {Results["roster"]["rows"] | null} rows Null when there is no list.
   * @param {Pupil[]} asked The pupils that the engine was shown.
   */
  takeList(rows, asked) {
    const listed = (rows ?? []).map(({ was, ...row }) => {
      const pupil = was === null ? null : asked[was];
      if (!pupil) return /** @type {Pupil} */ ({ ...row, origin: "list", edited: [] });
      const isSaid = (/** @type {Column} */ column) => row[column] || pupil.origin === "list";
      const isFixed = (/** @type {Column} */ column) => column === "group" && this.hasSheet(pupil);
      for (const column of COLUMNS) {
        if (isSaid(column) && !isFixed(column) && !pupil.edited.includes(column)) pupil[column] = row[column];
      }
      const isMended = pupil.origin === "set" && row.name === pupil.name;
      return Object.assign(pupil, { listed_as: isMended ? pupil.listed_as : row.name, isAbsent: false });
    });
    const others = this.all.filter((pupil) => !listed.includes(pupil));
    for (const pupil of others) pupil.isAbsent = pupil.origin === "list" || (pupil.origin === "set" && rows !== null);
    const isWorthKeeping = (/** @type {Pupil} */ pupil) =>
      pupil.origin !== "list" || pupil.edited.length > 0 || pupil.made || pupil.isRemoved;
    const all = [...listed, ...others.filter(isWorthKeeping)];
    this.all = this.grows ? [...this.all.filter((each) => each.code), ...all.filter((each) => !each.code)] : all;
  }

  /** @param {Upload} file @param {string} choices @param {Pupil[]} pupils @param {string[]} codes */
  remember(file, choices, pupils, codes) {
    this.#made = [file, choices];
    for (const pupil of this.all) delete pupil.made;
    pupils.forEach((pupil, place) => (pupil.made = { code: codes[place], group: pupil.group }));
  }

  /** The set that was last made, if it needs only mending. @param {string} choices */
  toMend(choices) {
    const present = this.pupils;
    const fits = (/** @type {Pupil} */ each) =>
      !each.made || (present.includes(each) && each.made.group === each.group);
    return this.#made?.[1] === choices && this.all.every(fits) ? this.#made[0] : null;
  }
}
