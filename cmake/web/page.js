// A game's life in its page. src/app/page.h is the other half, and docs/web.md describes the elements.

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

// SDL would keep every key from the browser.
function isBrowserKey(event) {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    return /^F(5|11|12)$/.test(event.key) || (command && /^[rl0=+-]$/i.test(event.key));
}

class Page {
    canvas = document.getElementById('canvas');
    game = null; // Emscripten's module, while the game runs
    outputs = [];
    complaints = [];
    size = '';
    away = false;
    contextLost = false;
    wantsFullscreen = false;

    async start(createGame, manifest) {
        this.show('loading');
        const query = readQuery();
        const progress = document.getElementById('progress');
        const {program, files} = await downloadGame(manifest, query.replay, (share) => progress?.setAttribute('value', share));

        const game = await new Promise((resolve, reject) => createGame({
            page: this,
            canvas: this.canvas,
            thisProgram: manifest.name,
            printErr: (line) => this.complain(line),
            instantiateWasm(imports, done) {
                WebAssembly.instantiate(program, imports).then((instance) => done(instance, program)).catch(reject);
            },
        }).then(resolve, reject));
        for (const [path, bytes] of files) {
            game.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
            game.FS.writeFile(path, bytes, {canOwn: true});
        }
        game.FS.chdir('/tmp');

        this.game = game;
        this.outputs = query.outputs;
        this.listen();
        this.show('running');
        game.callMain(query.words);
        this.followVisibility();
        this.animate();
    }

    // ---- What the player is told. All of it is set as text, never as markup. ----

    show(state, text = '', links = []) {
        document.documentElement.dataset.state = state;
        document.getElementById('message')?.replaceChildren(text);
        document.getElementById('links')?.replaceChildren(...links);
    }

    complain(line) {
        console.error(line);
        this.complaints = [...this.complaints.slice(-4), line.replace(/^coir: /, '')];
    }

    end(status) {
        const link = (properties) => Object.assign(document.createElement('a'), properties);
        const {FS} = this.game;
        const downloads = this.outputs.filter((name) => FS.analyzePath(name).object?.usedBytes > 0).map((name) =>
            link({textContent: `Save ${name}`, download: name, href: URL.createObjectURL(new Blob([FS.readFile(name)]))}));
        const again = link({textContent: 'Play again', href: location.pathname + location.search});

        this.stop();
        document.documentElement.dataset.status = status;
        const failed = status !== 0 && this.complaints.length > 0;
        this.show('ended', failed ? this.complaints.join('\n') : 'The game has ended.', [again, ...downloads]);
    }

    fail(error) {
        console.error(error);
        this.stop();
        this.show('failed', `The game cannot ${this.size ? 'go on' : 'start'}.\n${error.message ?? error}`);
    }

    stop() {
        this.game?.SDL3?.audioContext?.suspend();
        this.game = null;
        this.canvas.style.visibility = 'hidden';
        this.setFullscreen(false);
    }

    // After a crash the game's memory cannot be trusted, so it hears nothing more.
    tell(name, ...values) {
        try {
            this.game?.[`_coir_${name}`](...values);
        } catch (error) {
            this.fail(error);
        }
    }

    // ---- The loop ----

    animate() {
        const measureRate = rateMeter((rate) => this.tell('page_rate_changed', rate));
        const frame = (time) => {
            measureRate(time);
            // A context is lost before its event comes.
            if (!this.contextLost && !this.game?.ctx?.isContextLost?.()) {
                this.followSize();
                this.tell('driver_turn', time / 1000);
            }
            if (this.game) {
                requestAnimationFrame(frame);
            }
        };
        requestAnimationFrame(frame);
    }

    // Looking once a frame catches a change of style or of screen too, for which no event comes.
    followSize() {
        const {clientWidth, clientHeight} = this.canvas;
        const size = `${clientWidth}x${clientHeight}@${devicePixelRatio}`;
        if (size !== this.size && clientWidth > 0 && clientHeight > 0) {
            this.size = size;
            this.tell('page_resized', clientWidth, clientHeight);
        }
    }

    setShape(width, height) {
        const shape = width / height;
        Object.assign(this.canvas.style, {margin: 'auto', maxWidth: `${100 * shape}vh`, maxHeight: `${100 / shape}vw`});
    }

    // With nothing to draw on, a game waits as it does in a hidden tab.
    followVisibility() {
        const away = document.hidden || this.contextLost;
        if (away !== this.away) {
            this.away = away;
            this.tell(away ? 'page_hidden' : 'page_shown', document.hasFocus());
        }
    }

    // ---- What waits for a gesture ----

    setFullscreen(fullscreen) {
        this.wantsFullscreen = Boolean(fullscreen);
        if (fullscreen) {
            this.takeGesture();
        } else if (document.fullscreenElement === this.canvas) {
            document.exitFullscreen();
        }
    }

    takeGesture() {
        if (navigator.userActivation?.isActive === false) {
            return;
        }
        this.game?.SDL3?.audioContext?.resume();
        if (this.wantsFullscreen && !document.fullscreenElement) {
            this.wantsFullscreen = false;
            const request = this.canvas.requestFullscreen?.() ?? Promise.reject();
            request.catch(() => this.tell('page_fullscreen_changed', false));
        }
    }

    listen() {
        const {canvas} = this;
        Object.assign(canvas.style, {touchAction: 'none', userSelect: 'none', webkitUserSelect: 'none'});
        canvas.addEventListener('contextmenu', (event) => event.preventDefault());
        addEventListener('keydown', (event) => isBrowserKey(event) && event.stopImmediatePropagation(), true);
        for (const type of ['keydown', 'mousedown', 'touchend']) {
            addEventListener(type, () => this.takeGesture(), true);
        }

        canvas.addEventListener('fullscreenchange',
            () => this.tell('page_fullscreen_changed', document.fullscreenElement === canvas));
        document.addEventListener('visibilitychange', () => this.followVisibility());
        // A page that is kept for the Back button has only been hidden.
        addEventListener('pagehide', (event) => event.persisted || this.tell('page_closing'));

        canvas.addEventListener('webglcontextlost', (event) => {
            // Or the browser would not restore it.
            event.preventDefault();
            this.contextLost = true;
            this.followVisibility();
        });
        canvas.addEventListener('webglcontextrestored', () => {
            this.contextLost = false;
            this.tell('page_context_restored');
            this.followVisibility();
        });
    }
}

function startPage(createGame, manifest) {
    const page = new Page();
    page.start(createGame, manifest).catch((error) => page.fail(error));
}
