/** Scrolls the list alone, since on a narrow screen the page would jump away from the buttons. */
export function scrollIntoView(item: HTMLElement | null): void {
  const list = item?.parentElement;
  if (!item || !list) return;
  list.scrollTop = Math.min(
    item.offsetTop,
    Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - list.clientHeight),
  );
}
