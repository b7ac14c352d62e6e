// A game's life in its page. src/app/page.h is the other half, and docs/web.md describes the elements.
// pack.mjs joins this file with the others that it uses.

class Page {
    canvas = document.getElementById('canvas');
    game = null; // Emscripten's module, while the game runs
    muted = false; // what the game prints is dropped
    #outputs;
    #instantiate;
    #words;          // the game's arguments
    #restart = null; // what an instance of the game has left for the next
    #complaints = [];
    #hasTurned = false;
    #away = false;
    #contextLost = false;
    #rate = 60;
    #time = 0;       // of the last turn, in milliseconds
    #early = false;  // the next animation frame's turn has been taken

    async start(createGame, manifest) {
        showNotice('loading');
        const query = readQuery();
        const progress = document.getElementById('progress');
        const {program, files} = await downloadGame(manifest, query.replay, (share) => progress?.setAttribute('value', share));
        keepForOffline();

        this.#words = query.words;
        this.#instantiate = async () => {
            const game = await new Promise((resolve, reject) => createGame({
                page: this,
                canvas: this.canvas,
                thisProgram: manifest.name,
                print: (line) => this.muted || console.log(line),
                printErr: (line) => this.#complain(line),
                instantiateWasm(imports, done) {
                    WebAssembly.instantiate(program, imports).then((instance) => done(instance, program)).catch(reject);
                },
            }).then(resolve, reject));
            for (const [path, bytes] of files) {
                game.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
                game.FS.writeFile(path, bytes, {canOwn: true});
            }
            game.FS.chdir('/tmp');
            return game;
        };
        const game = await this.#instantiate();

        this.display = new Display(this);
        this.typing = new Typing(this);
        this.keyboard = new Keyboard(this);
        this.pointers = new Pointers(this);
        this.#outputs = new Outputs(query);
        this.offerRecording();
        this.#listen();
        this.#run(game);
    }

    #run(game) {
        this.game = game;
        showNotice('running');
        game.callMain([...this.#words]);
        this.#followVisibility();
        this.#animate();
    }

    offerRecording(name) {
        this.#outputs.start(() => this.tell('page_quit'), name);
    }

    // ---- Going back in a replay, which takes a new instance of the game on the same canvas ----

    prepareRestart(bytes) {
        this.#restart = bytes;
        this.display.cover();
    }

    takeRestart(bytes) {
        const restart = this.#restart;
        this.#restart = null;
        bytes.set(restart ?? []);
        return restart !== null;
    }

    async #startAgain() {
        this.game = null;
        const game = await this.#instantiate();
        this.#away = false;
        this.display.forgetSize();
        this.#run(game);
    }

    // Calls a function of src/app/page.h. After a crash the game's memory cannot be trusted, so it hears nothing more.
    tell(name, ...values) {
        try {
            return this.game?.ccall(`coir_${name}`, 'number', values.map((value) => typeof value), values);
        } catch (error) {
            this.fail(error);
        }
    }

    // ---- The end ----

    #complain(line) {
        if (!this.muted) {
            console.error(line);
        }
        // A script's traceback would push its error out of view. The console has it.
        if (/^(stack traceback:|\t)/.test(line)) {
            return;
        }
        this.#complaints = [...this.#complaints.slice(-4), line.replace(/^coir: /, '')];
    }

    end(status) {
        if (this.#restart) {
            this.#startAgain().catch((error) => this.fail(error));
            return;
        }
        document.documentElement.dataset.status = status;
        const failed = status !== 0 && this.#complaints.length > 0;
        showNotice('ended', failed ? this.#complaints.join('\n') : 'The game has ended.', [reloadLink('Play again'), ...this.#stop()]);
    }

    fail(error) {
        console.error(error);
        const text = `The game cannot ${this.#hasTurned ? 'go on' : 'start'}.\n${error.message ?? error}`;
        showNotice('failed', text, [reloadLink('Try again'), ...this.#stop()]);
    }

    // Returns the links to the files that the game wrote.
    #stop() {
        const {game} = this;
        this.game = null;
        this.canvas?.style.setProperty('visibility', 'hidden');
        this.display?.showCover(0);
        if (!game) {
            return [];
        }
        game.SDL3?.audioContext?.suspend();
        this.display.setFullscreen(false);
        this.typing.close();
        this.typing.apply();
        return this.#outputs.finish(game.FS);
    }

    // ---- The loop ----

    #turn(time) {
        // A context is lost before its event comes.
        if (this.game && !this.#contextLost && !this.game.ctx?.isContextLost?.()) {
            this.#hasTurned = true;
            this.#time = Math.max(this.#time, time);
            this.display.followSize();
            this.tell('driver_turn', this.#time / 1000);
        }
    }

    // Takes the next animation frame's turn early, for an event whose handling depends on what the game does with it.
    turnNow() {
        this.tell('driver_wake');
        this.#turn(Math.max(performance.now(), this.#time + (this.#early ? 0 : 1000 / this.#rate)));
        this.#early = true;
    }

    #animate() {
        const measureRate = rateMeter((rate) => this.tell('page_rate_changed', this.#rate = rate));
        const {game} = this;
        const frame = (time) => {
            if (this.game !== game) {
                return;
            }
            measureRate(time);
            if (!this.#early) {
                this.#turn(time);
            }
            this.#early = false;
            if (this.game) {
                this.typing.apply();
                requestAnimationFrame(frame);
            }
        };
        requestAnimationFrame(frame);
    }

    // With nothing to draw on, a game waits as it does in a hidden tab.
    #followVisibility() {
        const away = document.hidden || this.#contextLost;
        if (away !== this.#away) {
            this.#away = away;
            this.keyboard.active ||= !away && this.keyboard.hasFocus();
            this.tell(away ? 'page_hidden' : 'page_shown', Number(this.keyboard.active));
        }
    }

    // Sound and fullscreen wait for one.
    #takeGesture() {
        if (navigator.userActivation?.isActive !== false) {
            this.game?.SDL3?.audioContext?.resume();
            this.display.takeGesture();
        }
    }

    #listen() {
        const {canvas} = this;
        for (const type of ['keydown', 'mousedown', 'touchend']) {
            addEventListener(type, () => this.#takeGesture(), true);
        }

        document.addEventListener('visibilitychange', () => this.#followVisibility());
        // A page that is kept for the Back button has only been hidden.
        addEventListener('pagehide', (event) => event.persisted || this.tell('page_closing'));

        canvas.addEventListener('webglcontextlost', (event) => {
            // Or the browser would not restore it.
            event.preventDefault();
            this.#contextLost = true;
            this.#followVisibility();
        });
        canvas.addEventListener('webglcontextrestored', () => {
            this.#contextLost = false;
            this.tell('page_context_restored');
            this.#followVisibility();
        });
    }
}

function startPage(createGame, manifest) {
    const page = new Page();
    page.start(createGame, manifest).catch((error) => page.fail(error));
}
