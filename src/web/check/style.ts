/** Part of the page, which must open wherever it is sent. A panel is shown when a link names it, so no script is needed. */
export const STYLE = `
:root { color-scheme: light dark; --paper: #fff; --panel: #f5f6f8; --ink: #1c1e21; --muted: #565d66; --rule: #d8dce1; --accent: #0b5fa5;
  --reproduced: #c4f0d0; --plausible: #b8d6ff; --not-found: #ffde70; --not-reproduced: #ff9a90; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #16181c; --panel: #20242a; --ink: #e3e5e8; --muted: #a3aab4; --rule: #383e46; --accent: #7dbcf2;
    --reproduced: #17472f; --plausible: #1d3f6e; --not-found: #5c4a00; --not-reproduced: #93241a; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem / 1.55 system-ui, sans-serif; }
main { width: 56%; padding: 1.5rem 2rem 4rem; }
aside, aside section { position: fixed; inset: 0 0 0 56%; padding: 1.5rem; overflow: auto; background: var(--panel); border-left: 1px solid var(--rule); }
aside section:not(:target) { display: none; }
@media (max-width: 60rem) {
  main { width: auto; padding: 1rem 1rem 50vh; }
  aside { position: static; padding: 0; border: 0; }
  aside .prompt { display: none; }
  aside section { inset: 55% 0 0; padding: 0.5rem 1rem; border: 0; border-top: 1px solid var(--rule); }
}
h1 { font-size: 1.5rem; margin: 0 0 0.75rem; overflow-wrap: anywhere; }
h2 { font-size: 1.15rem; margin: 2rem 0 0.5rem; }
aside h2 { margin-top: 0; }
p, li { overflow-wrap: anywhere; }
a { color: var(--accent); }
.reproduced { background: var(--reproduced); }
.plausible { background: var(--plausible); text-decoration: underline dotted; }
.not-found, .partly { background: var(--not-found); text-decoration: underline dashed; }
.not-reproduced { background: var(--not-reproduced); font-weight: 700; }
a[class], mark { padding: 0 0.15em; border-radius: 0.2em; color: var(--ink); white-space: nowrap; scroll-margin: 30vh; }
a.reproduced, a.not-reproduced, .badge, mark[class] { text-decoration: none; }
a[class]:focus, a[class]:target { outline: 2px solid var(--ink); }
.badge { display: inline-block; padding: 0 0.6em; border-radius: 1em; font-size: 0.9rem; font-weight: 600; white-space: nowrap; }
.place, .note, .prompt, .skipped, .line i { color: var(--muted); }
.place, .note { font-size: 0.85rem; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.92rem; font-variant-numeric: tabular-nums; border-block: 1px solid var(--muted); }
th, td { padding: 0.2rem 0.6rem; text-align: left; vertical-align: baseline; }
thead th, .list td { border-bottom: 1px solid var(--rule); }
.list { width: 100%; }
.list td { overflow-wrap: break-word; }
.list td:has(.path) { width: 38%; }
.path { overflow-wrap: anywhere; }
.printed td + td { white-space: nowrap; }
pre { margin: 0; padding: 0.6rem 0; overflow-x: auto; background: var(--paper); border: 1px solid var(--rule); font: 0.78rem / 1.5 ui-monospace, Menlo, Consolas, monospace; }
.line { display: block; width: max-content; min-width: 100%; }
.line i { display: inline-block; width: 6ch; padding-right: 1.5ch; font-style: normal; text-align: right; user-select: none; }
.here { background: var(--panel); }
mark { padding: 0; }
`;
