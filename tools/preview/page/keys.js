// Which presses of keys are commands for the page, and which belong to a control or to an input method.

/** Whether the focus is where a pointer put it, and not where Tab did. */
let isFocusFromPointer = false;

/** @param {KeyboardEvent} event */
function belongsToControl({target, key}) {
  if (!(target instanceof Element)) return false;
  if (target.matches('input:not([type=checkbox], [type=color])')) return true;
  // After a click on a switch or a button, Space must still mean play or pause.
  if (key === ' ') return !isFocusFromPointer && target.matches('input, select, button, summary');
  return target.matches('select, [role=separator]') && /^(Arrow|Home|End)/.test(key);
}

/** @param {(key: string) => ((event: KeyboardEvent) => void) | undefined} commandFor letters come in lower case */
export function listenToKeys(commandFor) {
  addEventListener('pointerdown', () => (isFocusFromPointer = true), {capture: true});
  addEventListener('keydown', (event) => {
    if (event.key === 'Tab') isFocusFromPointer = false;
    // An input method takes Down and Enter to choose a word. Safari ends the composition first, and gives only the
    // code.
    if (event.isComposing || event.keyCode === 229) event.stopPropagation();
  }, {capture: true});

  addEventListener('keydown', (event) => {
    // Some keyboards need AltGr for the brackets, and some systems report it as Ctrl and Alt.
    const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    const command = commandFor(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (isChord || !command || belongsToControl(event)) return;
    event.preventDefault();
    command(event);
  });
  // Space presses a control as it comes up.
  addEventListener('keyup', (event) => {
    if (event.key === ' ' && !belongsToControl(event)) event.preventDefault();
  });
}
