// Light or dark: as the system has it, until the user chooses.
import {iconButton} from './widgets.js';

const system = matchMedia('(prefers-color-scheme: dark)');

/** Fires `change` once the new colours apply, for what is drawn and not styled. */
export const theme = new EventTarget();

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem('theme') ?? (system.matches ? 'dark' : 'light');
  theme.dispatchEvent(new Event('change'));
}

export function themeButton() {
  apply();
  system.addEventListener('change', apply);
  return iconButton('theme', 'Light or dark', '', () => {
    const wantsDark = document.documentElement.dataset.theme !== 'dark';
    if (wantsDark === system.matches) localStorage.removeItem('theme');
    else localStorage.setItem('theme', wantsDark ? 'dark' : 'light');
    apply();
  });
}
