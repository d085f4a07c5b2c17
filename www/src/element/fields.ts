// Text fields that may be given a secret.

/** Spelling and translation services would send the text away. */
export const PRIVATE_FIELD = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

export type Field = HTMLInputElement | HTMLTextAreaElement;

/** Sets a field's text so that undo cannot bring back what it held. */
export function overwrite(field: Field, text = ""): void {
  const hadFocus = field.matches(":focus");
  field.value = text;
  // Chromium keeps a field's undo steps, and the text in them, until the field leaves the document.
  const place = new Text();
  field.replaceWith(place);
  place.replaceWith(field);
  if (hadFocus) field.focus({ preventScroll: true });
}

/** Selects a line of the text, counted from 1, and brings it into view. */
export function selectLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, { length: own }) => length + own + 1, 0);
  // A browser scrolls to the caret when a field gets the focus, but not to a selection.
  box.blur();
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}
