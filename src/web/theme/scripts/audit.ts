// Filters the audit's claims, with the filter kept in the address. Without this the page shows them all.
import type { Filter } from "../../../document/audit/groups.ts";

const NAMES: (keyof Filter)[] = ["verdict", "study", "assumes"];

const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document): Found[] => [
  ...within.querySelectorAll<Found>(selector),
];
const form = document.getElementById("audit-filter") as HTMLFormElement;
const lines = all(".claim-lines li");

function followAddress(): void {
  const filter = new URLSearchParams(location.search);
  const passes = ({ dataset }: HTMLElement): boolean =>
    NAMES.every((name) => {
      const wanted = filter.get(name);
      return !wanted || (name === "verdict" ? wanted.split(",") : [wanted]).includes(dataset[name] ?? "");
    });
  const shown = lines.filter(passes);
  const studies = new Set(shown.map(({ dataset }) => dataset.study));
  for (const element of all("main [data-study]")) {
    element.hidden = element.dataset.verdict ? !passes(element) : !studies.has(element.dataset.study);
  }
  for (const menu of all<HTMLSelectElement>("select", form)) {
    const value = filter.get(menu.name) ?? "";
    if (![...menu.options].some((option) => option.value === value)) menu.add(new Option(value));
    menu.value = value;
  }
  all("[role=status]", form)[0].textContent = `${shown.length} of ${lines.length} shown.`;
  const isFiltered = NAMES.some((name) => filter.get(name));
  all("a", form)[0].hidden = !isFiltered;
  // The claims that pass then stand straight beneath the filter.
  all("#audit-totals")[0].hidden = isFiltered;
}

form.addEventListener("change", () => {
  const chosen = all<HTMLSelectElement>("select", form).flatMap(({ name, value }) => (value ? [[name, value]] : []));
  history.pushState(null, "", `?${new URLSearchParams(chosen)}#audit-claims`);
  followAddress();
});

// The contents may lead to a study that the filter hides.
addEventListener("hashchange", () => {
  const target = document.querySelector<HTMLElement>("main :target");
  if (!target?.closest("[hidden]")) return;
  history.replaceState(null, "", location.pathname + location.hash);
  followAddress();
  target.scrollIntoView();
});
addEventListener("popstate", followAddress);

/** A sticky column must be told how wide those before it are. */
const keyColumns = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    let left = 0;
    for (const [index, key] of all("thead .key", target).entries()) {
      for (const cell of all(`.key:nth-child(${index + 1})`, target)) cell.style.left = `${left}px`;
      left += key.getBoundingClientRect().width;
    }
  }
});
for (const grid of all("table.cells")) keyColumns.observe(grid);

form.hidden = false;
followAddress();
