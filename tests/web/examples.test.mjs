// Every example runs in its page, and plays there as it does on this system.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {alike, Picture} from './rig/picture.mjs';
import {inTab, native, root, run, scratch, tapSound} from './rig/rig.mjs';

const examples = fs.readdirSync(`${root}/examples`).filter((name) => name.endsWith('.c')).map((name) => name.slice(0, -2));

for (const name of examples) {
    inTab(`${name} draws, and replays this system's recording to the same picture`, [960, 540], async (tab) => {
        await tab.play(`/dist/${name}/`);
        await tab.shows(name, (picture) => picture.share((color) => !alike(color, picture.at(1, 1))) > 0.001);

        run(native(`examples/${name}`), ['--headless', '--frames=150', '--seed=9', `--record=${name}.replay`, `--screenshot=${name}.png`]);
        await tab.go(`/dist/${name}/?headless&replay=/scratch/${name}.replay&screenshot=last.png`);
        assert.deepEqual(await tab.ends(), {state: 'ended', status: '0', message: 'The game has ended.'});
        const alikeShare = new Picture(await tab.saved('last.png')).shareLike(new Picture(fs.readFileSync(`${scratch}/${name}.png`)), 12);
        assert.ok(alikeShare > 0.98, `only ${alikeShare} of the pixels are alike`);
    });
}

inTab('the gallery has a picture, a sentence, the page and the source of each example', [390, 844], async (tab) => {
    const read = (selector) => tab.until(selector, () => tab.run((each) => document.querySelector(each)?.textContent, selector).catch(() => false));
    await tab.go('/dist/');
    await read('main');
    await tab.until('the whole page', () => tab.run(() => document.readyState === 'complete'));
    const cards = await tab.run(() => Promise.all([...document.querySelectorAll('article')].map(async (card) => {
        const image = Object.assign(card.querySelector('img'), {loading: 'eager'});
        await image.decode();
        const found = await Promise.all([...card.querySelectorAll('a')].map(async (link) => (await fetch(link.href)).ok));
        return {name: card.querySelector('h2').textContent, sentence: card.querySelector('p').textContent, found};
    })));
    assert.deepEqual(cards.map((card) => card.name).sort(), [...examples, 'lantern', 'shooter'].sort());
    for (const {sentence, found} of cards) {
        assert.match(sentence, /^[A-Z].{10,}\.$/);
        assert.deepEqual(found, [true, true, true]);
    }
    assert.ok(await tab.run(() => document.documentElement.scrollWidth <= 390));
    await tab.picture('gallery');

    await tab.go('/dist/text-source.html');
    await read('section + section');
    assert.equal(await read('pre'), fs.readFileSync(`${root}/examples/text.c`, 'utf8'));
});

inTab('a new example needs no list, and its text is never markup', [390, 844], async (tab) => {
    const source = '/* Hello: <b>bold</b> &amp; "quoted" in a.png,\n * on two lines. Not this. */\nchar *end = "</pre><b>";\n';
    fs.mkdirSync(`${scratch}/gallery`);
    fs.writeFileSync(`${scratch}/hello.c`, source);
    run(process.execPath, [`${root}/examples/gallery/make.mjs`, scratch, native('examples'), 'gallery', 'hello']);

    const shows = (selector, text) => tab.until(text, () =>
        tab.run((each, wanted) => document.querySelector(each)?.textContent === wanted, selector, text).catch(() => false));
    await tab.go('/scratch/gallery/index.html');
    await shows('article p', '<b>bold</b> &amp; "quoted" in a.png, on two lines.');
    await tab.go('/scratch/gallery/hello-source.html');
    await shows('pre', source);
});

for (const name of ['hello', 'clicker']) {
    inTab(`${name} has its help in the page`, [390, 844], async (tab) => {
        await tab.play(`/dist/${name}/`);
        assert.match(await tab.run(() => document.getElementById('help').checkVisibility() && document.body.innerText), /console/);
    });
}

inTab('a finger works the buttons of the help on an upright phone', [390, 844], async (tab) => {
    const isRed = (picture) => picture.at(20, 320)[0] > 200;
    await tab.play('/dist/scenes/');
    await tab.until('the second scene', async () => {
        await tab.tap(50, 508);
        await tab.frames(40);
        return isRed(await tab.picture('scenes-pushed'));
    });
});

inTab('sound starts at the first gesture, and stops while the tab is hidden', [480, 270], async (tab) => {
    const loudness = () => tab.run(() => window.loudness());
    await tab.beforeEachPage(tapSound);
    await tab.play('/dist/sound/');
    await tab.frames(20);
    assert.deepEqual(await tab.run(() => [window.sound.state, window.loudness()]), ['suspended', 0]);

    await tab.press('x');
    await tab.until('sound', async () => await loudness() > 0.02);
    await tab.whileHidden(() => tab.until('silence', async () => await loudness() === 0));
    await tab.until('sound again', async () => await loudness() > 0.02);
});

for (const name of ['text', 'controls']) {
    inTab(`${name} looks the same after a lost context`, [960, 540], async (tab) => {
        await tab.play(`/dist/${name}/`);
        const before = await tab.picture(`${name}-before`);
        await tab.whileContextIsLost(() => tab.shows(`${name}-lost`, (picture) => picture.shareLike(before, 3) < 0.5));
        await tab.shows(`${name}-restored`, (picture) => picture.shareLike(before, 3) > 0.97);
    });
}
