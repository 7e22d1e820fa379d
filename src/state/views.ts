/** The tabs. Each has a component in frame/views.tsx, which asks core/views for what it shows. */
export const VIEWS = {
  graph: { label: "Graph", key: "g" },
  modules: { label: "Modules", key: "m" },
  size: { label: "Size", key: "s" },
  duplicates: { label: "Duplicates", key: "d" },
  compare: { label: "Compare", key: "c" },
  /** Only while two builds are open. */
  changes: { label: "Changes", key: "h" },
  code: { label: "Code", key: "i" },
} as const;

export type View = keyof typeof VIEWS;

export function isView(name: string | undefined): name is View {
  return name !== undefined && Object.hasOwn(VIEWS, name);
}
