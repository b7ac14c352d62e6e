// Text input. Paste, dead keys, input methods and a phone's keyboard work only in an editable element, so an invisible
// <input> has the focus while the game wants text.
//
// Browsers and keyboards disagree about the events of an edit, but not about its result. So the input keeps what was typed
// since the caret last moved, and each change to that reaches the game as presses of Backspace and then text.

// The input is never empty, or a phone would not report Backspace.
const padding = '\u200B';

// The offset of each character in `text`, as Backspace counts them.
function characterStarts(text) {
    return Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(text), ({index}) => index)
        : Array.from(text.matchAll(/\P{M}\p{M}*/gsu), ({index}) => index);
}

// How many characters to erase from the end of `from`, and what to type then, to make `to`.
function editBetween(from, to) {
    if (to.startsWith(from)) {
        return {erased: 0, typed: to.slice(from.length)};
    }
    const starts = characterStarts(from), kept = starts.findLastIndex((start) => to.startsWith(from.slice(0, start)));
    return {erased: starts.length - kept, typed: to.slice(starts[kept])};
}

class Typing {
    // An event's text is under 64 KiB. iOS zooms in on a font that is smaller.
    input = makeElement('input', {id: 'coir-typing', tabIndex: -1, maxLength: 16000, value: padding, spellcheck: false},
        'position: fixed; left: 0; top: 0; box-sizing: border-box; margin: 0; border: 0; padding: 0; opacity: 0;' +
        'caret-color: transparent; pointer-events: none; font-size: 16px; display: none');
    wanted = false;
    password = false;
    #page;
    #area = [0, 0, 0, 0];
    #toOpen = false;
    #toRestart = false;
    #sent = padding;   // the part of the input's value that the game has as text
    #shown = '';       // the composition that the game has
    #composition = ''; // the browser's
    #resetting = false;
    #copied = null;    // what the game has copied since the last animation frame

    constructor(page) {
        const {input} = this;
        this.#page = page;
        for (const name of ['autocomplete', 'autocorrect', 'autocapitalize']) {
            input.setAttribute(name, 'off');
        }
        input.setAttribute('aria-label', 'Text');
        document.body.append(input);

        input.addEventListener('beforeinput', (event) => this.#beforeInput(event));
        input.addEventListener('paste', (event) => this.#paste(event));
        input.addEventListener('copy', (event) => this.#giveCopied(event));
        input.addEventListener('cut', (event) => this.#giveCopied(event));
        input.addEventListener('compositionupdate', (event) => { this.#composition = event.data; });
        input.addEventListener('compositionend', () => this.#changed(''));
        input.addEventListener('input',
            (event) => this.#changed(/^(deleteCompositionText|insertFromComposition)$/.test(event.inputType) ? '' : this.#composition));
    }

    // ---- For the game. It is in the middle of a frame, so nothing happens until `apply`. ----

    // As shares of the framebuffer.
    setArea(...area) {
        this.#area = area;
    }

    open(password) {
        this.password = password;
        this.wanted = this.#toOpen = true;
    }

    close() {
        this.wanted = this.#toOpen = this.password = false;
        this.#toRestart = true;
    }

    // The game has kept or dropped the composition by itself.
    restart() {
        this.#toRestart = true;
    }

    // A page that is not secure has no `navigator.clipboard`, and a frame may be refused. They have only `#giveCopied`.
    copy(text) {
        this.#copied = text;
        navigator.clipboard?.writeText(text).catch(() => {});
    }

    // ---- The clipboard ----

    // The input's own text is not the field's.
    #giveCopied(event) {
        event.preventDefault();
        if (this.#copied !== null) {
            event.clipboardData.setData('text/plain', this.#copied);
        }
    }

    // The input would drop the line breaks.
    #paste(event) {
        const text = event.clipboardData.getData('text/plain').slice(0, this.input.maxLength).replace(/[\uD800-\uDBFF]$/, '');
        event.preventDefault();
        this.finish();
        if (text) {
            this.#page.tell('page_text', text);
        }
    }

    // ---- The element ----

    // `tapped` is true during the gesture of a finger that lifts.
    apply({tapped = false} = {}) {
        const {input} = this, {canvas, keyboard, pointers} = this.#page;
        this.#copied = null;
        if (this.#toRestart || (this.#toOpen && !this.#composition)) {
            this.#toRestart = false;
            this.#reset();
        }
        const type = this.password ? 'password' : 'text';
        if (input.type !== type) {
            this.#reset();
            input.type = type;
        }
        if (!this.wanted) {
            if (document.activeElement === input) {
                canvas.focus({preventScroll: true});
            }
            input.style.display = 'none';
            return;
        }

        this.#place();
        if (this.#toOpen && !pointers.touching && keyboard.hasFocus()) {
            this.#toOpen = false;
            if (tapped) {
                // The player may have closed the keyboard, which can leave the input focused.
                input.blur();
            }
            // A phone scrolls the field into view above its keyboard.
            input.focus({preventScroll: !tapped});
        }
    }

    // An input method puts its candidates beside the input.
    #place() {
        const {shown} = this.#page.display.box(), [x, y, width, height] = this.#area;
        Object.assign(this.input.style, {
            display: 'block', left: `${shown.left + x * shown.width}px`, top: `${shown.top + y * shown.height}px`,
            width: `${Math.max(width * shown.width, 1)}px`, height: `${Math.max(height * shown.height, 1)}px`,
        });
    }

    // Forgets what was typed. Only a blur ends a composition in every browser.
    #reset() {
        const {input} = this;
        this.#resetting = true;
        if (this.#composition && document.activeElement === input) {
            input.blur();
            input.focus({preventScroll: true});
        }
        if (input.value !== padding) {
            input.value = padding;
        }
        this.#sent = padding;
        this.#shown = this.#composition = '';
        this.#resetting = false;
    }

    // The game's caret is about to move. Any composition is kept as text.
    finish() {
        this.#send('');
        this.#reset();
    }

    // ---- Edits ----

    // Returns 'edit' for a key that the game's field handles, 'text' for one that the browser must turn into text, or null.
    takeKey({key, code, shiftKey, ctrlKey, altKey, metaKey}) {
        const {input} = this, command = (ctrlKey || metaKey) && !altKey;
        const isText = !command && !/^(?!Dead$|Unidentified$)[A-Z]\w+$/.test(key);
        input.focus({preventScroll: true});
        if (!isText) {
            this.finish();
        }
        if (input.selectionStart !== input.value.length) {
            input.setSelectionRange(input.value.length, input.value.length);
        }
        // The game must copy during the key's own event. In a layout that is not Latin, the key's place counts.
        if (command && (/^(c|x|Insert)$/.test(key) || /^Key[CX]$/.test(code))) {
            this.#page.turnNow();
        }
        if (isText || (shiftKey && key === 'Insert')) {
            return 'text';
        }
        return /^(Backspace|Delete|Home|End)$/.test(key) || (command && /^([ayzZ]$|Arrow)/.test(key)) ? 'edit' : null;
    }

    // These would change nothing in the input that `#send` could see.
    #beforeInput(event) {
        const key = {
            insertLineBreak: 'Enter',
            deleteContentForward: 'Delete',
            deleteContentBackward: this.input.value === padding && 'Backspace',
        }[event.inputType];
        if (event.cancelable && (key || event.inputType.startsWith('history'))) {
            event.preventDefault();
            if (key) {
                this.finish();
                this.#page.keyboard.tap(key);
            }
        }
    }

    #changed(composition) {
        if (!this.#resetting) {
            this.#composition = composition;
            this.#send(composition);
            if (!composition && !this.input.value.startsWith(padding)) {
                this.#reset();
            }
        }
    }

    #send(composition) {
        const {value, selectionStart, selectionEnd} = this.input;
        const found = composition ? value.lastIndexOf(composition) : -1, end = found < 0 ? value.length : found;
        const {erased, typed} = editBetween(this.#sent, value.slice(0, end));
        const unpadded = (text) => text.replace(/^\u200B/, '');
        this.#sent = value.slice(0, end);

        // A field ignores keys during a composition.
        if (erased > 0 || typed) {
            this.#compose('', 0, 0);
        }
        for (let i = 0; i < erased; i++) {
            this.#page.keyboard.tap('Backspace');
        }
        if (unpadded(typed)) {
            this.#page.tell('page_text', unpadded(typed));
        }
        const count = (from, to) => [...unpadded(value.slice(Math.max(from, end), Math.max(to, end)))].length;
        this.#compose(unpadded(value.slice(end)), count(end, selectionStart), count(selectionStart, selectionEnd));
    }

    #compose(text, cursor, selected) {
        if (text || this.#shown) {
            this.#shown = text;
            this.#page.tell('page_composition', text, cursor, selected);
        }
    }
}
