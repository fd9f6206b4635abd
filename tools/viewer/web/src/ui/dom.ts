import type { Player } from '../messages';

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}`);
  return element;
}

export function part(id: string): HTMLElement {
  return byId(id, HTMLElement);
}

/** Strings become text nodes, so they can never be markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Leaves the page alone if the text is already there, as it is in most frames. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Fills a <dl> with terms and their values. */
export function setRows(list: HTMLElement, rows: [string, string][]): void {
  if (list.childElementCount !== 2 * rows.length) {
    list.replaceChildren(...rows.flatMap(() => [make('dt'), make('dd')]));
  }
  const texts = rows.flat();
  [...list.children].forEach((cell, index) => setText(cell, texts[index] ?? ''));
}

export function nameOf(player: Pick<Player, 'id' | 'name'>): string {
  return player.name || `Player ${player.id}`;
}
