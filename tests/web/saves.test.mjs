// Saved data, with the example that counts clicks.
import assert from 'node:assert/strict';

import {inTab} from './rig/rig.mjs';

const size = [480, 270], key = '/coir/org.example.clicker/save.coir';

const stored = (tab) => tab.run(() => ({...localStorage}));

async function scores(tab, score) {
    await tab.click(240, 135);
    assert.match(await tab.hears('score'), new RegExp(`^score ${score} at 480,270`));
}

async function takeError(tab) {
    await tab.until('an error', () => tab.errors.length > 0);
    return tab.errors.shift();
}

inTab('a save outlasts a reload, however soon that comes', size, async (tab) => {
    await tab.play('/dist/clicker/');
    for (const score of [1, 2, 3]) {
        await scores(tab, score);
        await tab.reload();
    }
    assert.deepEqual(Object.keys(await stored(tab)).sort(), [key.replace('save.', 'save.backup.'), key]);

    await tab.play('/dist/clicker/?frames=30&headless');
    await tab.play('/dist/saving/');
    await tab.play('/dist/clicker/');
    await scores(tab, 4);
});

inTab('a game saves as it runs, and when its tab is hidden', size, async (tab) => {
    await tab.play('/dist/clicker/');
    await scores(tab, 1);
    const first = await tab.until('the save', async () => (await stored(tab))[key]);
    await scores(tab, 2);
    await tab.whileHidden(async () => assert.notEqual((await stored(tab))[key], first));
});

inTab('a tab that is left open does not erase what another has saved', size, async (tab) => {
    await tab.play('/dist/saving/');
    const saved = async (name) => (await stored(tab))['/coir/org.example.saving/save.coir']?.match(new RegExp(`${name}(.)`, 's'))?.[1].charCodeAt(0);
    await tab.until('the first save', async () => await saved('visits') === 1);
    await tab.besideAnother(async (other) => {
        await other.play('/dist/saving/');
        await other.until('the second save', async () => await saved('visits') === 2);
    });
    await tab.click(100, 100);
    await tab.until('the third save', async () => await saved('\x08\0\0\0x') !== undefined);
    assert.equal(await saved('visits'), 2);
});

inTab('a damaged save gives way to its backup', size, async (tab) => {
    await tab.play('/dist/clicker/');
    await scores(tab, 1);
    await tab.until('the save', async () => (await stored(tab))[key]);
    await tab.run((name) => localStorage.setItem(name, 'damaged'), key);
    await tab.reload();
    assert.match(await takeError(tab), /its backup is used/);
    await scores(tab, 2);
});

inTab('a damaged save is kept aside', size, async (tab) => {
    await tab.beforeEachPage((name) => localStorage.setItem(name, 'COIRSAVE\0\xff and no more'), key);
    await tab.go('/dist/clicker/');
    assert.match(await takeError(tab), /it is kept as save.kept-1.coir/);
    assert.equal((await stored(tab))[key.replace('save.', 'save.kept-1.')], 'COIRSAVE\0\xff and no more');
    await scores(tab, 1);
});

inTab('full storage is reported, and the save is made once there is room', size, async (tab) => {
    await tab.play('/dist/clicker/');
    await tab.run(() => {
        for (let length = 1 << 23; length >= 1; length /= 2) {
            try {
                localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(length);
            } catch {}
        }
    });
    await scores(tab, 1);
    assert.match(await takeError(tab), /cannot save the game's data \(the browser's storage is full\)/);
    await tab.run(() => localStorage.removeItem('filler'));
    await tab.reload();
    await scores(tab, 2);
});

inTab('where storage is forbidden, a game plays and says that it cannot save', size, async (tab) => {
    await tab.beforeEachPage(() => Object.defineProperty(window, 'localStorage', {
        get() {
            throw new DOMException('Access is denied', 'SecurityError');
        },
    }));
    await tab.play('/dist/clicker/');
    await scores(tab, 1);
    assert.match(await takeError(tab), /cannot save the game's data \(Access is denied\)/);
    await scores(tab, 2);
});

inTab('save slots are listed after a reload, and deleted', size, async (tab) => {
    const slots = async () => Object.keys(await stored(tab)).filter((name) => /\/slots\/.*\/save\.coir$/.test(name));
    await tab.play('/dist/slots/');
    await tab.until('two slots', async () => (await slots()).length === 2);
    await tab.reload();
    await tab.click(350, 106);
    await tab.until('one slot', async () => (await slots()).length === 1);
    assert.deepEqual(Object.keys(await stored(tab)).filter((name) => name.includes('/slots/Zo')), []);
});
