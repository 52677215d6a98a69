// Marks the section being read in the contents. The pages read the same without it.
const menu = document.getElementById("site-contents") as HTMLElement;
const links = [...menu.querySelectorAll<HTMLAnchorElement>("ol ol a")];

function markCurrentSection(): void {
  const hasBegun = ({ hash }: HTMLAnchorElement): boolean =>
    (document.getElementById(decodeURIComponent(hash.slice(1)))?.getBoundingClientRect().top ?? 0) < innerHeight / 3;
  const current = links.findLast(hasBegun);
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
}

addEventListener("scroll", markCurrentSection, { passive: true });
for (const link of links) link.addEventListener("click", () => menu.togglePopover(false));
markCurrentSection();

export {};
