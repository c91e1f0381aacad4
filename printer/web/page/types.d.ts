// What the handler and the site's files send.

interface Setup {
  /** The Web Worker's script, or null where a server does the work. */
  worker: string | null;
  licences: string | null;
  languages: Record<string, string>;
  fallback: string;
  /** What to say in each language if its words cannot be fetched. */
  unloaded: Record<string, string>;
  limits: { request: number; upload: number; sketch: number };
}
interface Genre {
  id: string;
  name: string;
  choices: string[];
  givens: string;
  example: string;
  first: string;
  techniques: Choice[];
}
type PageOption = { name: string; usual: unknown; choices: string[]; commands: string[]; isSwitch: boolean };
interface Language {
  words: Record<string, string>;
  genres: Genre[];
  grades: { id: string; name: string; isReady: boolean }[];
  options: PageOption[];
  count: number;
  symmetries: string[];
  largestType: Record<string, number>;
  /** Those that its pages need beyond the usual. */
  fonts: string[];
}

type Values = Record<string, unknown>;
type Choice = [value: string, label: string];
type Child = Node | string | false | null | undefined;
type Fault = { field: string; message: string; fix?: Values };
type Upload = { name: string; data: string };
type Reply = { result?: unknown; errors?: Fault[]; failure?: string; progress?: [number, number] };
/** Null while the engine is starting. */
type OnProgress = (progress: [done: number, total: number] | null) => void;
type Send = (body: string, signal: AbortSignal, onProgress: OnProgress) => Promise<Reply>;

type Cell = [row: number, col: number];
type Move = { cell: Cell; mark: string };
type Picture = { svg: string; alt: string; cells: [left: number, top: number, width: number, height: number] };
type Span = { text: string; bold: boolean; sign: string };
type Scene = { picture: Picture; paragraphs: Span[][]; symbols: Picture[] };
type Card = { heading: string; lead: string; scenes: Scene[] };
type Explanation = { cards: Card[]; lines: string[] };
type Printed = { files: (Upload & { pages: number })[]; pages: string[]; notes: string[] };
type Column = "name" | "group" | "type_size" | "lang" | "head_start";
type Row = Record<Column | "listed_as", string>;
interface Pupil extends Row {
  origin: "list" | "set" | "hand";
  /** The columns that were changed here, which no list may overwrite. */
  edited: Column[];
  /** Of their sheet in the set that was brought. */
  code?: string;
  /** Their sheet in the set that was last made. */
  made?: { code: string; group: string };
  isRemoved?: boolean;
  /** Whether the list has dropped them. Their edits wait, in case it has them again. */
  isAbsent?: boolean;
}
type Group = { name: string; size: string; grade: string };
interface Verdict {
  status: string;
  link: string | null;
  play: string | null;
  facts: string;
  credit: string;
  message: string;
  differences: Cell[];
  picture: Picture | null;
}
interface Puzzle {
  link: string;
  play: string;
  genre: string;
  facts: string;
  credit: string;
  rules: string[];
  givens: string[];
  chambers: number[];
  blank: string[];
  names: Record<string, string>;
  code: string;
  marks: string[] | null;
}

/** Each job's result. */
interface Results {
  pack: Printed;
  ready: Printed;
  own: Printed;
  class_set: Printed & { codes: string[] };
  reprint: Printed;
  roster: { rows: (Row & { was: number | null })[]; hasGroups: boolean; notes: string[] };
  earlier: { rows: (Row & { code: string })[]; groups: (Group & { key: string })[]; values: Values };
  groups: { groups: { key: string; name: string }[] };
  verdicts: { verdicts: Verdict[]; notes: string[] };
  sketch: Verdict & { picture: Picture; chambers: number[] };
  diagnose: Explanation;
  open_link: Puzzle;
  open_sheet: Puzzle;
  open_ready: Puzzle;
  board: { picture: Picture; clashes: Cell[]; solved: boolean; status: string };
  advise: Explanation & { wrong: Cell[]; evidence: Cell[]; moves: Move[] };
  ahead: { moves: Move[]; names: string[] };
  grades: { grades: string[] };
}
