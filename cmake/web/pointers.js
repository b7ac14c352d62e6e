// The mouse, pens and fingers. They work all over the canvas, black bars included, and a drag may leave it.

// As coir_page_pointer_change in src/app/page_input.c.
const pointerChanges = {down: 0, move: 1, up: 2, cancel: 3, enter: 4, leave: 5};

// The bit in PointerEvent.buttons of the left, middle and right buttons. Back and Forward stay the browser's.
const buttonBits = [1, 4, 2];

// How many of each WheelEvent.deltaMode's units make a step of the wheel.
const wheelSteps = [100, 3, 1 / 80];

class Pointers {
    #page;
    #fingers = new Set();
    #buttons = 0;

    constructor(page) {
        const {canvas} = this.#page = page;
        for (const change of Object.keys(pointerChanges)) {
            canvas.addEventListener(`pointer${change}`, (event) => this.#onPointer(change, event));
        }
        canvas.addEventListener('wheel', (event) => this.#onWheel(event), {passive: false});

        // Their defaults would move the focus, select, magnify or open a menu.
        for (const type of ['mousedown', 'touchstart', 'contextmenu']) {
            canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {passive: false});
        }

        // iOS opens its keyboard only during this event, so the game must have seen the tap before it returns.
        canvas.addEventListener('touchend', () => {
            page.turnNow();
            page.typing.apply({tapped: true});
        });
    }

    get touching() {
        return this.#fingers.size > 0;
    }

    // As shares of the framebuffer. On a bar, one is below 0 or above 1.
    #position({clientX, clientY}) {
        const {shown} = this.#page.display.box();
        return [(clientX - shown.left) / (shown.width || 1), (clientY - shown.top) / (shown.height || 1)];
    }

    #onPointer(change, event) {
        if (event.pointerType === 'pen') {
            // SDL would report it too.
            event.stopImmediatePropagation();
        }
        if (change === 'down') {
            this.#page.typing.finish();
            this.#page.keyboard.takeFocus();
        }
        if (event.pointerType === 'touch') {
            this.#onFinger(change, event);
        } else {
            this.#onMouse(change, event);
        }
    }

    #onFinger(change, event) {
        if (change === 'down') {
            this.#fingers.add(event.pointerId);
        } else if (change === 'up' || change === 'cancel') {
            this.#fingers.delete(event.pointerId);
        } else if (change !== 'move') {
            return;
        }
        this.#page.tell('page_finger', pointerChanges[change], event.pointerId, ...this.#position(event));
    }

    #onMouse(change, event) {
        const tell = (what, button = 0) => this.#page.tell('page_mouse', pointerChanges[what], button, ...this.#position(event));
        if (change === 'enter' || change === 'leave') {
            tell(change);
        }
        if (change === 'enter' || (change === 'move' && event.button < 0)) {
            tell('move');
        }
        if (change === 'down' && event.isTrusted) {
            this.#page.canvas.setPointerCapture(event.pointerId);
        }

        // A second button comes as a move. A drag that began elsewhere presses nothing.
        const buttons = change === 'down' || this.#buttons ? event.buttons & 7 : 0, changed = buttons ^ this.#buttons;
        this.#buttons = buttons;
        buttonBits.forEach((bit, button) => changed & bit && tell(buttons & bit ? 'down' : 'up', button));
    }

    // With Ctrl, the wheel zooms the page.
    #onWheel(event) {
        if (!event.ctrlKey) {
            const step = wheelSteps[event.deltaMode];
            event.preventDefault();
            this.#page.tell('page_wheel', event.deltaX / step, -event.deltaY / step, ...this.#position(event));
        }
    }
}
