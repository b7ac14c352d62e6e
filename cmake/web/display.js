// The canvas: its size and shape, the safe area, fullscreen, and the display's rate.

// Calls `report` when the display's rate changes. Frames that were missed do not count.
function rateMeter(report) {
    const usualRates = [30, 50, 60, 75, 90, 100, 120, 144, 165, 240];
    const near = (a, b, share) => Math.abs(a - b) <= b * share;
    let rate = 60, last = 0, periods = [];
    return (time) => {
        periods.push(time - last);
        last = time;
        if (periods.length === 30) {
            const median = periods.sort((a, b) => a - b)[15];
            const steady = periods.filter((period) => near(period, median, 0.3));
            const measured = 1000 * steady.length / steady.reduce((a, b) => a + b);
            periods = [];
            if (measured < 1000 && !near(measured, rate, 0.03)) {
                rate = usualRates.find((usual) => near(measured, usual, 0.03)) ?? measured;
                report(rate);
            }
        }
    };
}

// The whole document goes fullscreen, since a browser would hide and disable all that is beside a fullscreen canvas.
const displayStyle = `
    #canvas { object-fit: contain; outline: none; touch-action: none; user-select: none; -webkit-user-select: none;
        -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; }
    :root:fullscreen #canvas { position: fixed !important; inset: 0 !important; z-index: 2147483646;
        width: 100% !important; height: 100% !important; max-width: none !important; max-height: none !important;
        margin: 0 !important; border: 0 !important; padding: 0 !important; background: #000; }
    #coir-safe-area { position: fixed; visibility: hidden; inset: env(safe-area-inset-top, 0) env(safe-area-inset-right, 0)
        env(safe-area-inset-bottom, 0) env(safe-area-inset-left, 0); }`;

class Display {
    #page;
    #safeArea = makeElement('div', {id: 'coir-safe-area'});
    #shape = null; // width over height, if the game keeps it
    #reported = '';
    #cover = null;
    #wantsFullscreen = false; // and waits for a gesture

    constructor(page) {
        this.#page = page;
        document.head.append(makeElement('style', {textContent: displayStyle}));
        document.body.append(this.#safeArea);
        document.addEventListener('fullscreenchange', () => this.#reportFullscreen());
    }

    // ---- Size ----

    setShape(width, height) {
        this.#shape = width / height;
    }

    // Where the framebuffer is shown, in the page's viewport. What is left of the canvas is black bars.
    box() {
        const {canvas} = this.#page;
        const {clientWidth, clientHeight} = canvas, outer = canvas.getBoundingClientRect();
        const width = Math.round(this.#shape ? Math.min(clientWidth, clientHeight * this.#shape) : clientWidth);
        const height = Math.round(this.#shape ? Math.min(clientHeight, clientWidth / this.#shape) : clientHeight);

        // A CSS transform scales what is shown, and not the framebuffer.
        const scaleX = outer.width / (canvas.offsetWidth || 1), scaleY = outer.height / (canvas.offsetHeight || 1);
        const shown = new DOMRect(outer.left + (canvas.clientLeft + (clientWidth - width) / 2) * scaleX,
            outer.top + (canvas.clientTop + (clientHeight - height) / 2) * scaleY, width * scaleX, height * scaleY);
        return {width, height, shown};
    }

    // Looking once a frame catches a change of style or of screen too, for which no event comes.
    followSize() {
        const {width, height, shown} = this.box();
        const sizes = [width, height, ...this.#insets(shown)], report = `${sizes}@${devicePixelRatio}`;
        if (report !== this.#reported && width > 0 && height > 0) {
            this.#reported = report;
            this.#page.tell('page_resized', ...sizes);
        }
    }

    forgetSize() {
        this.#reported = '';
    }

    // How far a notch or a home bar covers each side. A canvas that is scrolled out of view is not covered.
    #insets(shown) {
        const safe = this.#safeArea.getBoundingClientRect();
        const inset = (covered, most) => most < 1 ? 0 : Math.round(Math.max(0, Math.min(covered, most)));
        const style = getComputedStyle(this.#safeArea);
        return [
            inset(safe.left - shown.left, parseFloat(style.left)), inset(safe.top - shown.top, parseFloat(style.top)),
            inset(shown.right - safe.right, parseFloat(style.right)), inset(shown.bottom - safe.bottom, parseFloat(style.bottom)),
        ];
    }

    // ---- The cover, which keeps the last picture on the screen while the game starts again ----

    // WebGL's picture can be copied only in the turn that drew it. A cover that is still there has the better one.
    cover() {
        const {canvas} = this.#page, {shown} = this.box();
        if (!this.#cover) {
            this.#cover = makeElement('canvas', {id: 'coir-cover', width: canvas.width, height: canvas.height},
                `position: absolute; z-index: 2147483646; pointer-events: none; left: ${shown.left + scrollX}px;` +
                `top: ${shown.top + scrollY}px; width: ${shown.width}px; height: ${shown.height}px`);
            this.#cover.getContext('2d').drawImage(canvas, 0, 0);
            document.documentElement.append(this.#cover);
        }
        this.showCover(1);
    }

    // Only this share of it, from the top.
    showCover(share) {
        this.#cover?.style.setProperty('clip-path', `inset(0 0 ${100 - 100 * share}% 0)`);
        if (share === 0) {
            this.#cover?.remove();
            this.#cover = null;
        }
    }

    // ---- Fullscreen ----

    #isFullscreen() {
        return document.fullscreenElement === document.documentElement;
    }

    #reportFullscreen() {
        this.#page.tell('page_fullscreen_changed', Number(this.#isFullscreen()));
    }

    // The game calls this, so any answer comes later.
    setFullscreen(fullscreen) {
        this.#wantsFullscreen = fullscreen && Boolean(document.fullscreenEnabled);
        if (this.#wantsFullscreen) {
            this.takeGesture();
        } else if (fullscreen) {
            queueMicrotask(() => this.#reportFullscreen());
        } else if (this.#isFullscreen()) {
            document.exitFullscreen().catch(() => this.#reportFullscreen());
        }
    }

    takeGesture() {
        if (this.#wantsFullscreen && navigator.userActivation?.isActive !== false) {
            this.#wantsFullscreen = false;
            document.documentElement.requestFullscreen().catch(() => this.#reportFullscreen());
        }
    }
}
