/** Gives `shown` the children of `fresh`, and leaves in place those that are the same, so they need no new layout. */
export function patch(shown: ParentNode, fresh: ParentNode): void {
  const wanted = [...fresh.childNodes];
  if (wanted.length !== shown.childNodes.length) {
    shown.replaceChildren(...wanted);
    return;
  }
  [...shown.childNodes].forEach((node, index) => {
    const other = wanted[index] as ChildNode;
    if (node.isEqualNode(other)) return;
    if (node instanceof Element && node.cloneNode().isEqualNode(other.cloneNode())) patch(node, other as Element);
    else node.replaceWith(other);
  });
}
