// The keyboard's focus, and which keys go to the game and which to the browser.

const isModifier = ({key}) => /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/.test(key);

// The game never gets these.
function isBrowserKey(event) {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    return /^F(5|6|11|12)$/.test(event.key) || (command && /^([rl0=+-]|Tab)$/i.test(event.key));
}

// The game gets these, and so does the browser. Ctrl with an arrow or Space would only scroll.
function isShortcut({key, ctrlKey, altKey, metaKey}) {
    return altKey || metaKey || (ctrlKey && !/^(Arrow.*| )$/.test(key)) || /^(F\d+$|Browser|Audio|Media)/.test(key);
}

// The keys that type, in the order of coir_key from COIR_KEY_A, which is 4. A gap is a key that types nothing.
const typingKeys = [
    ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`), ...[...'1234567890'].map((digit) => `Digit${digit}`),
    ...Array(5), 'Minus', 'Equal', 'BracketLeft', 'BracketRight', 'Backslash', undefined,
    'Semicolon', 'Quote', 'Backquote', 'Comma', 'Period', 'Slash', ...Array(43), 'IntlBackslash',
];

class Keyboard {
    // SDL listens here, and not to the page, so it gets only what is passed on and can prevent nothing.
    target = new EventTarget();
    active = true; // what the game was last told. It starts so even in a frame that has no focus
    #page;
    #held = new Map(); // keys by their codes

    constructor(page) {
        this.#page = page;
        page.canvas.tabIndex = Math.max(page.canvas.tabIndex, 0);
        addEventListener('keydown', (event) => this.#isGame(event.target) && page.game && this.#onDown(event));
        addEventListener('keyup', (event) => this.#onUp(event));
        addEventListener('blur', () => this.#setActive(false));
        addEventListener('focus', () => this.#setActive(this.#isGame(document.activeElement)));
        addEventListener('focusin', (event) => this.#setActive(this.#isGame(event.target)));
        addEventListener('focus', () => this.#askForLayout());
        this.#askForLayout();
    }

    // ---- The focus ----

    // Keys that no other element takes are the game's.
    #isGame(element) {
        return [this.#page.canvas, this.#page.typing.input, document.body, document.documentElement].includes(element);
    }

    hasFocus() {
        return document.hasFocus() && this.#isGame(document.activeElement);
    }

    takeFocus() {
        if (!document.hasFocus() || document.activeElement !== this.#page.typing.input) {
            this.#page.canvas.focus({preventScroll: true});
        }
        this.#setActive(true);
    }

    #setActive(active) {
        if (active !== this.active) {
            this.active = active;
            this.#held.clear();
            this.#page.tell('page_focus_changed', Number(active));
        }
    }

    // ---- The layout, which SDL does not know in a page ----

    #noteLayout(code, text) {
        const index = code ? typingKeys.indexOf(code) : -1;
        if (index >= 0 && [...text].length === 1) {
            this.#page.tell('page_key_layout', index + 4, text.codePointAt(0));
        }
    }

    // Only Chromium says, and not in another site's frame.
    #askForLayout() {
        navigator.keyboard?.getLayoutMap?.().then((map) => map.forEach((text, code) => this.#noteLayout(code, text)), () => {});
    }

    // A key that is pressed by itself also shows what it types. A recording would then show the keys of a password.
    #learnLayout(event) {
        if (!this.#page.typing.password && !['Shift', 'Control', 'Alt', 'AltGraph', 'Meta', 'CapsLock'].some((name) => event.getModifierState(name))) {
            this.#noteLayout(event.code, event.key);
        }
    }

    // ---- Keys ----

    #pass(type, {key, code, location}) {
        this.target.dispatchEvent(new KeyboardEvent(type, {key, code, location}));
    }

    // For what a phone's keyboard does with no key event.
    tap(key) {
        this.#pass('keydown', {key, code: key});
        this.#pass('keyup', {key, code: key});
    }

    #onDown(event) {
        const {typing, canvas} = this.#page;
        const kept = canvas.dataset.keys?.split(/\s+/).includes(event.code);
        // 229 marks a key that an input method has taken, which on Android is nearly every key.
        if (event.isComposing || event.keyCode === 229 || (isBrowserKey(event) && !kept)) {
            return;
        }

        // A phone's keys have names, but no codes.
        const key = {key: event.key, code: event.code || event.key, location: event.location};
        const tabUses = this.#page.tell('page_tab_uses');
        this.#setActive(true);
        if (!isModifier(event)) {
            this.#page.tell('page_modifiers', ...[event.shiftKey, event.ctrlKey, event.altKey, event.metaKey].map(Number));
        }
        this.#learnLayout(event);
        this.#held.set(key.code, key);
        this.#pass('keydown', key);

        const use = typing.wanted && !isModifier(event) ? typing.takeKey(event) : null;
        if (event.key === 'Tab' && !kept) {
            this.#followTab(event, tabUses);
        } else if (use !== 'text' && (kept || use === 'edit' || !isShortcut(event))) {
            event.preventDefault();
        }
    }

    // Tab leaves the game unless the game uses it. Wrapping around to the first control does not count.
    #followTab(event, usesBefore) {
        this.#page.turnNow();
        if (this.#page.tell('page_tab_uses') !== usesBefore) {
            event.preventDefault();
        } else {
            // The browser goes on from here.
            this.#page.canvas.focus({preventScroll: true});
        }
    }

    // macOS sends no release for a key that was pressed with Cmd.
    #onUp(event) {
        for (const [code, key] of this.#held) {
            if (code === (event.code || event.key) || (event.key === 'Meta' && !isModifier(key))) {
                this.#held.delete(code);
                this.#pass('keyup', key);
            }
        }
    }
}
