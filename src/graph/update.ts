import type { Core, ElementDefinition } from "cytoscape";

/** Cytoscape takes some tens of milliseconds to restyle and measure this many elements. */
const AT_ONCE = 150;

function isStale(cy: Core, { data }: ElementDefinition): boolean {
  const held = cy.getElementById(data.id!).data();
  return !!held && Object.keys(data).some((key) => data[key] !== held[key] && `${data[key]}` !== `${held[key]}`);
}

/** Touches only the elements that differ, as restyling them all takes long in a large picture. */
export function update(cy: Core, elements: readonly ElementDefinition[]): void {
  const ids = new Set(elements.map(({ data }) => data.id));
  cy.batch(() => {
    cy.remove(cy.elements().filter((element) => !ids.has(element.id())));
    const added = elements.filter((definition) => {
      const { data, position } = definition;
      const element = cy.getElementById(data.id!);
      if (element.empty()) return true;
      if (isStale(cy, definition)) element.data(data);
      // Even an unchanged position would have all of the card's links routed again.
      const { x, y } = position ? element.position() : { x: 0, y: 0 };
      if (position && (position.x !== x || position.y !== y)) element.position(position);
      return false;
    });
    cy.add(added);
  });
}

/** Makes most of a large change of looks a part at a time, so that the page stays responsive. `update` does the rest. */
export async function restyle(
  cy: Core,
  elements: readonly ElementDefinition[],
  isWanted: () => boolean,
): Promise<void> {
  const stale = elements.filter((definition) => isStale(cy, definition));
  while (stale.length > AT_ONCE && isWanted()) {
    const part = stale.splice(0, AT_ONCE);
    cy.batch(() => part.forEach(({ data }) => cy.getElementById(data.id!).data(data)));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}
