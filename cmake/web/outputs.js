// The files that the flags ask a game to write. They are in memory until the player saves them.

class Outputs {
    #names;
    #recording;
    #unsaved = false; // the recording
    #badge = null;

    constructor({outputs, recording}) {
        this.#names = [...outputs, 'crash.rec']; // see src/replay/crashes.c
        this.#recording = recording;
    }

    // `stop` ends the game. A recording may also begin later, when the player takes over from a replay.
    start(stop, recording = this.#recording) {
        if (!recording || this.#badge) {
            return;
        }
        this.#recording = recording;
        this.#names.push(recording);
        this.#unsaved = true;
        this.#badge = makeElement('button', {id: 'coir-recording', textContent: '● Recording. Stop', onclick: stop},
            'position: fixed; z-index: 2147483647; top: env(safe-area-inset-top, 0); left: 50%; transform: translateX(-50%);' +
            'padding: 4px 10px; border: 0; border-radius: 0 0 8px 8px; background: #b3261e; color: #fff;' +
            'font: 13px system-ui, sans-serif; white-space: nowrap; cursor: pointer');
        document.body.append(this.#badge);

        // A browser refuses to ask until the player has used the page.
        addEventListener('beforeunload', (event) => {
            if (this.#unsaved && navigator.userActivation?.hasBeenActive !== false) {
                event.preventDefault();
            }
        });
    }

    // Returns a link for each file. The file system is JavaScript's, so it can be read after a crash too.
    finish(FS) {
        const written = [...new Set(this.#names)].filter((name) => FS.analyzePath(name).object?.usedBytes > 0);
        this.#badge?.remove();
        this.#unsaved &&= written.includes(this.#recording);
        return written.map((name) => makeElement('a', {
            textContent: `Save ${name}`,
            download: name,
            href: URL.createObjectURL(new Blob([FS.readFile(name)])),
            onclick: () => { this.#unsaved &&= name !== this.#recording; },
        }));
    }
}
