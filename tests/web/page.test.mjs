// Loading, the query, and what the page says when a game ends or fails.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {Picture} from './rig/picture.mjs';
import {inTab, probe, root, site} from './rig/rig.mjs';

const markup = '<img src=x onerror="window.ran=1"></script>&amp;"é';

const isShown = (tab, id) => tab.run((name) => document.getElementById(name).checkVisibility(), id);

async function failsWith(tab, pattern, status) {
    const end = await tab.ends();
    assert.match(end.message, pattern);
    assert.equal(end.status, status);
    assert.ok(await isShown(tab, 'message'));
    assert.notDeepEqual(tab.errors.splice(0), []);
    return end.message;
}

inTab('a bar shows how much has arrived', [640, 400], async (tab) => {
    const sizes = ['wasm', 'data'].map((kind) => fs.statSync(`${root}/dist/web/hello/game.${kind}`).size);
    const half = Math.floor(sizes[0] / 2), expected = (half + sizes[1]) / (sizes[0] + sizes[1]);
    let release;
    site.faults.set('/dist/hello/game.wasm', (response, bytes) => {
        response.write(bytes.subarray(0, half));
        release = () => response.end(bytes.subarray(half));
    });

    await tab.go('/dist/hello/');
    await tab.until('the bar', () => tab.run((share) => Math.abs(window.progress?.value - share) < 1e-6, expected));
    await tab.shows('loading', (picture) => picture.share(([r, , b]) => r > 200 && b < 120) > 0.002);
    release();
    await tab.hears('beat 1');
    assert.ok(!await isShown(tab, 'progress'));
});

inTab('a file that is missing or cut short is named', [640, 400], async (tab) => {
    site.faults.set('/dist/hello/game.data', (response) => response.writeHead(404).end());
    await tab.go('/dist/hello/');
    await failsWith(tab, /cannot start.\ngame.data cannot be downloaded: the server answers 404/);
    await tab.picture('missing');

    site.faults.set('/dist/hello/game.data', (response, bytes) => response.end(bytes.subarray(1)));
    await tab.go('/dist/hello/?again');
    await failsWith(tab, /game.data is cut short/);
});

inTab('a page that is opened as a file says that it needs a server', [640, 400], async (tab) => {
    await tab.send('Page.navigate', {url: `file://${root}/dist/web/hello/index.html`});
    await failsWith(tab, /must come from a web server/);
    await tab.frames(3);
    tab.errors.length = 0;
});

inTab('the query gives flags to Coir, and the rest to the game', [320, 200], async (tab) => {
    await tab.go(probe('seed=5&level=two+words&easy&frames=4&headless', 'start:luck', markup, '4:quit=7'));
    assert.equal(await tab.hears('arguments'), `arguments [--level=two words] [--easy] [start:luck] [${markup}] [4:quit=7]`);
    const luck = await tab.hears('luck');
    assert.equal((await tab.ends()).status, '7');
    await tab.hears('terminate', 'cleanup');

    await tab.go(probe('seed=5', 'start:luck'));
    assert.equal(await tab.hears('luck'), luck);
    await tab.go(probe('seed=6', 'start:luck'));
    assert.notEqual(await tab.hears('luck'), luck);
});

inTab('a wrong flag is shown as text', [640, 400], async (tab) => {
    await tab.go(probe(`fps=${encodeURIComponent(markup)}`));
    assert.ok((await failsWith(tab, /^--fps takes/, '2')).includes(markup));
    assert.deepEqual(await tab.run(() => [document.images.length, 'ran' in window]), [0, false]);
    await tab.picture('wrong-flag');
});

inTab('a recording that is missing, damaged or on another site is refused', [640, 400], async (tab) => {
    await tab.go(probe('replay=absent.replay'));
    await failsWith(tab, /absent.replay cannot be downloaded: the server answers 404/);
    await tab.go(probe('replay=index.html'));
    await failsWith(tab, /^index.html: /, '1');

    await tab.go(probe(`replay=${site.url.replace('localhost', '127.0.0.1')}/other.replay`));
    await failsWith(tab, /must be on the same site/);
});

inTab('at its end a game offers the files that it wrote, and another go', [640, 400], async (tab) => {
    await tab.go(probe('frames=5&screenshot=art/last.png&trace=trace.json'));
    assert.deepEqual(await tab.ends(), {state: 'ended', status: '0', message: 'The game has ended.'});
    await tab.hears('start');
    await tab.picture('ended');

    const last = new Picture(await tab.saved('last.png'));
    assert.deepEqual([last.width, last.height, last.at(160, 100)], [640, 400, [0, 255, 0]]);
    assert.match(JSON.stringify(JSON.parse(await tab.saved('trace.json'))), /frame/);

    const {x, y} = await tab.run(() => document.links[0].getBoundingClientRect().toJSON());
    await tab.click(x + 5, y + 5);
    await tab.hears('start');
});

inTab('a script that is missing or cut short is named', [640, 400], async (tab) => {
    const faults = [(response) => response.writeHead(404).end(), (response, bytes) => response.end(bytes.subarray(0, 9000))];
    for (const [i, fault] of faults.entries()) {
        site.faults.set('/pages/probe/game.js', fault);
        await tab.go(probe(`seed=${i}`));
        await failsWith(tab, /cannot start.\ngame.js is missing or damaged/);
    }
    await tab.picture('no-script');
});

inTab('a file of another version is refused, even if its size is right', [640, 400], async (tab) => {
    site.faults.set('/dist/hello/game.data', (response, bytes) => response.end(bytes.reverse()));
    await tab.go('/dist/hello/');
    await failsWith(tab, /game.data is cut short, or is from another version/);
});

inTab('a recording shows that it runs, and the page asks before it is lost', [640, 400], async (tab) => {
    const clickOn = async (selector) => {
        const {x, y} = await tab.run((name) => document.querySelector(name).getBoundingClientRect().toJSON(), selector);
        await tab.click(x + 12, y + 12);
    };
    await tab.send('Page.setDownloadBehavior', {behavior: 'deny'});
    await tab.play(probe('record=run.rec'));
    await tab.click(100, 100);
    assert.ok(await isShown(tab, 'coir-recording'));
    await tab.picture('recording');
    await tab.reload();
    assert.deepEqual(tab.dialogs.splice(0), ['beforeunload']);

    await clickOn('#coir-recording');
    assert.equal((await tab.ends()).status, '0');
    await tab.reload();
    assert.deepEqual(tab.dialogs.splice(0), ['beforeunload']);

    await clickOn('#coir-recording');
    await tab.ends();
    await clickOn('[download="run.rec"]');
    await tab.play(probe(''));
    await tab.click(100, 100);
    await tab.reload();
    assert.deepEqual(tab.dialogs, []);
});
