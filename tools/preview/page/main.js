// Puts the page together, and keeps it in step with the address and with each save.
import {asCallError, call} from './api.js';
import {html} from './dom.js';
import {EffectsView} from './effects_view.js';
import {listenToKeys} from './keys.js';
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
/** Of the last load that the page has seen, of the last good one, and of the origins. */
let seen = {revision: '', data_revision: '', origins_revision: ''};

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
  const hasNewOrigins = project.origins_revision !== seen.origins_revision;
  seen = project;
  paths.textContent = paths.title = project.paths.join(', ');
  problems.show(project);
  emptyView.textContent = project.data_revision
    ? 'Choose a tween, a machine or an effect. What you add to the files is listed as you save.'
    : 'Mend the errors and save.';
  viewSlot.inert = false;
  if (hasNewData || hasNewOrigins) view?.refresh();
  if (!hasNewData) return;
  await sidebar.refresh();
  if (!chosen()) sidebar.chooseFirst();
  const choice = chosen();
  if (choice?.kind !== view?.choice.kind || choice?.name !== view?.choice.name) showChosen();
}

async function followSaves() {
  for (;;) {
    let pause = pollInterval;
    try {
      if ((await call('status')).revision !== seen.revision) await showProject();
      if (view?.isCutOff) view.refresh();
    } catch (error) {
      asCallError(error);
      // The list may not have come, so all is fetched anew once the server answers.
      seen = {revision: '', data_revision: '', origins_revision: ''};
      // What the user did now could only be lost, or reach another world than the one they see.
      viewSlot.inert = true;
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

document.body.append(
  html('header', 'top', html('img', {src: 'icon.svg', alt: ''}), html('strong', {}, 'Kinecue'), paths, problems.badge,
    themeButton()),
  sidebar.element, html('main', {}, problems.element, viewSlot));
addEventListener('hashchange', showChosen);
listenToKeys((key) => pageKeys[key] ?? (viewSlot.inert ? undefined : view?.keys[key]));
followSaves();
