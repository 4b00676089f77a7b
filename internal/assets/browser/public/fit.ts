// Nobody scrolls a projector, so what is too tall for its place is set smaller.

const SMALLEST = 0.5;
const STEP = 0.05;

/**
 * Keeps each selector's element in the board from overflowing, by a factor in the custom property that the selector
 * is listed under. The properties are set on the board's parent, where a refresh of the board leaves them alone.
 */
export function keepFitted(board: HTMLElement, selectors: Record<string, string>): void {
  const fit = (): void => {
    for (const [property, selector] of Object.entries(selectors)) {
      const element = board.querySelector(selector);
      for (let factor = 1; element && factor >= SMALLEST; factor -= STEP) {
        board.parentElement?.style.setProperty(property, factor.toFixed(2));
        if (element.scrollHeight <= element.clientHeight) break;
      }
    }
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(board);
  new MutationObserver(fit).observe(board, { childList: true, subtree: true });
}
