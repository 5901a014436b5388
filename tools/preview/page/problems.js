// The diagnostics of the last load, each with its source line.
import {html, setChildren} from './dom.js';
import * as format from './format.js';
import {button, leftOutNote, note} from './widgets.js';

/** @import {Diagnostic, Place, Project} from './api.js' */

/** @param {Place} place @param {string} remark */
function renderPlace(place, remark) {
  // Columns count code points, which a string's own indices do not.
  const letters = [...place.excerpt];
  const start = place.excerpt_column - 1;
  const end = start + Math.max(place.length, 1);
  const source = html('pre', {}, html('span', 'line', String(place.line)), letters.slice(0, start).join(''),
    html('mark', {}, letters.slice(start, end).join('') || ' '), letters.slice(end).join(''));
  return html('div', 'place',
    html('p', {}, html('span', 'where', `${place.file}:${place.line}:${place.column}`), html('span', 'hint', remark)),
    place.excerpt && source);
}

/** @param {Diagnostic} diagnostic */
function renderDiagnostic(diagnostic) {
  return html('article', diagnostic.severity,
    html('h3', {}, html('span', 'code', `${diagnostic.severity}[${diagnostic.code}]`), diagnostic.message),
    renderPlace(diagnostic, diagnostic.hint),
    ...diagnostic.related.map((related) => renderPlace(related, related.message)));
}

export class Problems {
  element = html('section', {class: 'problems', 'aria-label': 'Problems', hidden: 'hidden'});
  /** Says how the data is, and opens and shuts the list. */
  badge = button('Connecting', () => this.#open(this.element.hidden), {class: 'status', 'aria-live': 'polite'});
  #errors = 0;

  /** Errors open the list; warnings wait to be asked for. @param {Project} project */
  show({errors, warnings, diagnostics, data_revision}) {
    const tally = [errors && format.counted(errors, 'error'), warnings && format.counted(warnings, 'warning')]
      .filter(Boolean).join(', ');
    this.#setBadge(errors ? 'error' : warnings ? 'warning' : 'live', tally || 'Live');

    const outcome = !errors ? 'The data has loaded.'
      : data_revision ? 'The last good data goes on playing.' : 'Nothing can play until the data loads.';
    const leftOut = errors + warnings - diagnostics.length;
    setChildren(this.element, [
      html('header', {}, html('h2', {}, tally), note(outcome), button('Hide', () => this.#open(false))),
      html('div', 'scroll', ...diagnostics.map(renderDiagnostic),
        leftOutNote(leftOut, 'more problem')),
    ]);
    this.#open(errors > 0 || (warnings > 0 && this.#errors === 0 && !this.element.hidden));
    this.#errors = errors;
  }

  showOffline() {
    this.#setBadge('offline', 'Server stopped');
    this.#open(false);
  }

  /** @param {'live' | 'warning' | 'error' | 'offline'} state @param {string} text */
  #setBadge(state, text) {
    this.badge.dataset.state = this.element.dataset.state = state;
    this.badge.textContent = text;
    this.badge.disabled = state === 'live' || state === 'offline';
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.element.hidden = !isOpen;
    this.badge.setAttribute('aria-expanded', String(isOpen));
  }
}
