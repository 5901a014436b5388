// Puts the page together, and keeps it in step with the address and with each save.
import {asCallError, call} from './api.js';
import {html} from './dom.js';
import {EffectsView} from './effects_view.js';
import {MachineView} from './machine_view.js';
import {Problems} from './problems.js';
import {chosen} from './route.js';
import {Sidebar} from './sidebar.js';
import {themeButton} from './theme.js';
import {TweenView} from './tween_view.js';

/** How often the server is asked whether it has loaded a save, in milliseconds. */
const pollInterval = 120;
const offlinePollInterval = 1000;
const viewClasses = {tween: TweenView, machine: MachineView, effect: EffectsView};

const sidebar = new Sidebar();
const problems = new Problems();
const paths = html('span', 'paths');
const emptyView = html('div', 'empty');
const viewSlot = html('div', 'slot', emptyView);
/** @type {import('./view.js').View | undefined} */
let view;
/** Of the last load that the page has seen, and of the last good one. */
let seen = {revision: '', data_revision: ''};

function showChosen() {
  const choice = chosen();
  document.title = choice ? `${choice.name} · Kinecue preview` : 'Kinecue preview';
  if (!seen.data_revision) return;
  sidebar.revealChosen();
  if (choice?.kind === 'effect' && view instanceof EffectsView) {
    view.choice = choice;
  } else {
    view?.close();
    view = choice && new viewClasses[choice.kind](choice);
    viewSlot.replaceChildren(view?.element ?? emptyView);
  }
  view?.refresh();
}

async function showProject() {
  const project = await call('project');
  const hasNewData = project.data_revision !== '' && project.data_revision !== seen.data_revision;
  seen = project;
  paths.textContent = paths.title = project.paths.join(', ');
  problems.show(project);
  emptyView.textContent = project.data_revision
    ? 'Choose a tween, a machine or an effect. What you add to the files is listed as you save.'
    : 'Mend the errors and save.';
  if (!hasNewData) return;
  view?.refresh();
  await sidebar.refresh();
  if (!chosen()) sidebar.chooseFirst();
  if (!view) showChosen();
}

async function followSaves() {
  for (;;) {
    let pause = pollInterval;
    try {
      if ((await call('status')).revision !== seen.revision) await showProject();
      if (view?.isCutOff) view.refresh();
    } catch (error) {
      asCallError(error);
      seen = {...seen, revision: ''};
      problems.showOffline();
      pause = offlinePollInterval;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const pageKeys = {
  '/': () => sidebar.focusSearch(),
  ArrowDown: () => sidebar.move(1),
  ArrowUp: () => sidebar.move(-1),
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  // Some keyboards need AltGr for the brackets, and some systems report it as Ctrl and Alt.
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  const takesKeys = event.key === ' ' ? 'input, select, button' : 'input:not([type=checkbox]), select';
  if (isChord || (event.target instanceof Element && event.target.matches(takesKeys))) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = pageKeys[key] ?? view?.keys[key];
  if (!action) return;
  event.preventDefault();
  action(event);
}

document.body.append(
  html('header', 'top', html('img', {src: 'icon.svg', alt: ''}), html('strong', {}, 'Kinecue'), paths, problems.badge,
    themeButton()),
  sidebar.element, html('main', {}, problems.element, viewSlot));
addEventListener('hashchange', showChosen);
addEventListener('keydown', pressKey);
addEventListener('pagehide', (event) => event.persisted || view?.close());
followSaves();
