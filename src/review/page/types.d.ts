// What the server sends, as far as the page uses it, and what the page's scripts hand to each other.

// From `record/`

interface Puzzle { start: string; goal: string }
interface Case extends Puzzle { id: string; points: number; hidden: boolean }
interface Question { id: string; kind: string; message: string; case: string | null; cases?: string[]; item?: string }
interface WrittenBoard { step: number; tiles: number[]; unclear?: number[]; is_crossed_out?: boolean }
type Stream = "output" | "errors" | "input";

interface CaseResult extends Partial<Puzzle> {
  verdict: string;
  message: string;
  file: string | null;
  line: number | null;
  evidence: {
    finding?: string;
    boards?: { title: string; board: string; marked?: number[] }[];
    remarks?: string[];
    path?: { board: string; moves: string }[];
    search?: { tree?: unknown[] };
    handwriting?: { boards: WrittenBoard[] };
  };
  rivals?: { line: number; verdict?: string; answer?: string }[];
  printed?: Partial<Record<Stream, string>>;
  set_points?: number;
  comment?: string;
  original?: CaseResult;
}

interface Submission {
  score: number;
  max_score: number;
  computed_score: number;
  set_score?: number;
  comment?: string;
  questions: Question[];
  marks?: { item: string; description?: string; points: number | null; max_points: number; comment?: string }[];
  lateness?: { days: number };
  results: CaseResult[];
  program?: { main: string | null };
  adaptation?: { diff?: string };
  handed_in?: { work?: string; time?: string; remarks: string[] };
  graded_with?: { overrides?: unknown };
}

// From `views.rs` and `session.rs`

interface Row {
  student: string;
  name: string;
  score: number;
  max_score: number;
  computed_score: number;
  proposed_score: number | null;
  revision: string;
  questions: number;
  questions_about_verdicts: number;
  is_decided: boolean;
  is_waiting_to_run: boolean;
}
interface Item { student: string; question: Question }
interface Group { title: string; detail: string; items: Item[] }
interface Queue { folder: string; version: number; groups: Group[]; students: Row[] }

interface Status {
  version: number;
  running: { students: string; done: number; total: number } | null;
  is_reported: boolean;
  problems: string[];
}

interface Decided { key: string; case: string | null; words: string | null; yaml: string; time: string | null }

interface WorkView {
  student: string;
  name: string;
  revision: string;
  labels: string[];
  components: string | null;
  cases_maximum: number;
  late_rule: { due: string } | null;
  saved_comments: Record<string, [string, number][] | undefined>;
  submission: Submission;
  cases: Case[];
  own_boards: Record<string, Puzzle>;
  files: string[];
  are_files_as_graded: boolean;
  run_keys: string;
  answers: Record<string, string>;
  decided: Decided[];
  proposals: { name: string; score: number; words: string; yaml: string }[];
  caution: string | null;
  is_entry_set_aside: boolean;
}

// For `decisions.rs`. The server passes over the fields in camel case, which say how to share an action.

type Action =
  | { kind: "confirm" | "renew" }
  | { kind: "score"; points: number; comment: string; is_bonus: boolean; keeps_comment: boolean }
  | { kind: "points"; cases: string[]; points: number; comment: string; is_bonus: boolean; keeps_comment: boolean; isForOpenCases: boolean }
  | { kind: "mark"; item: string; points: number; comment: string; is_bonus: boolean }
  | { kind: "days-late"; days: number }
  | { kind: "answer"; case: string; text: string }
  | { kind: "add-keys" | "set-keys" | "restore"; yaml: string; isProposed?: boolean }
  | { kind: "remove"; key: string; case: string | null };
interface Change { student: string; revision: string; action: Action }

// The page's own

/** Where the grader is. What is left out is chosen when the place is opened. */
interface Place { student: string; questionId?: string; caseId?: string; tool?: string; item?: string }

/** The student who is on the screen. */
interface Shown extends Place {
  caseId: string;
  tool: string;
  view: WorkView;
  /** The work that the grader opened. No decision is saved while `view` has other work. */
  seenWork?: string;
  /** The file or stream that the grader chose, and on which case and item. */
  exhibit?: { name: string; caseId: string; item?: string };
  /** The others that the next decision is for, as they were when the grader chose to share it. */
  sharedWith?: OtherStudent[];
}

/** A student with questions of the same cause. */
interface OtherStudent { row: Row; questions: Question[] }

/** `Shown`, with what follows from it. */
interface Subject extends Shown { question?: Question; chosenCase: Case; result: CaseResult }

/** What was typed into a tool and not saved. `basis` holds the facts that the grader saw on beginning. */
interface StoredDraft { place: Place; basis: string; values: unknown }

/** What a tool's fields hold, whether or not the grader has changed them. */
interface Draft<Values> {
  name: string;
  values: Values;
  isBegun: boolean;
  /** Whether the facts have changed since the grader began. */
  isStale: boolean;
  edit: (change: Partial<Values>) => void;
  /** Takes the present facts as seen. */
  keep: () => void;
}

interface Tool<Values> {
  name: string;
  label: string;
  key: string;
  /** What the grader types about. Each has a draft of its own. */
  topic: (subject: Subject) => unknown;
  /** The facts, beside the work, that a draft rests on or would overwrite. */
  basis: (subject: Subject) => unknown;
  /** What the fields hold before the grader types. */
  saved: (subject: Subject) => Values;
  /** Whether a draft means nothing once its basis has changed. */
  isTiedToBasis?: boolean;
  /** Whether the cases and their one-key decisions are out of sight while the tool is open. */
  isBesideTheVerdicts?: boolean;
  form: (subject: Subject, draft: Draft<Values>) => Sketch;
}

/** A saved decision, with the changes that take it back. */
interface PastStep { place: Place; whom: string; changes: Change[] }

/** How the grader looks at one file. */
interface Viewing { encoding?: string; lines?: [number, number]; turns?: number; isZoomed?: boolean }

/** An element to be drawn. */
interface Sketch { tag: string; properties: Record<string, any>; children: Part[] }
type Part = Sketch | Node | string | false | null | undefined;
