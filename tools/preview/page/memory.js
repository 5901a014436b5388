// What the user has tried, kept for as long as the tab is open: through a look at another item, and through a reload.

/**
 * @template {object} Kept
 * @param {string} key @param {Kept} usual what it has where nothing is kept
 * @returns {Kept}
 */
export const recall = (key, usual) => ({...usual, ...JSON.parse(sessionStorage.getItem(key) ?? '{}')});

/** @param {string} key @param {object} kept */
export const remember = (key, kept) => sessionStorage.setItem(key, JSON.stringify(kept));
