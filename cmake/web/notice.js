// What the player is told. It is set as text, never as markup. This file is also copied into index.html, where it must be
// ASCII, since it has to work when game.js does not.

function makeElement(tag, properties, style = '') {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = style;
    return element;
}

// A page that has no element for the message or the links gets one.
function noticePart(id) {
    const style = 'position: fixed; left: 0; right: 0; display: flex; justify-content: center; gap: 2em; padding: 1em;' +
        'background: #fff; color: #000; color-scheme: light; font: 18px system-ui, sans-serif; white-space: pre-wrap;';
    return document.getElementById(id) ??
        document.body.appendChild(makeElement('div', {id}, style + (id === 'message' ? 'bottom: 50%' : 'top: 50%')));
}

function showNotice(state, text, links = []) {
    document.documentElement.dataset.state = state;
    if (text) {
        noticePart('message').replaceChildren(text);
        noticePart('links').replaceChildren(...links);
    }
}

function reloadLink(textContent) {
    return makeElement('a', {textContent, href: location.pathname + location.search});
}

// The script sets the state as soon as it runs.
function reportMissingScript() {
    if (!document.documentElement.dataset.state && document.querySelector('script[src*="game.js"]')) {
        showNotice('failed', 'The game cannot start.\ngame.js is missing or damaged, or this browser is too old for it',
            [reloadLink('Try again')]);
    }
}
