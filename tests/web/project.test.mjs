// A project from `coir new`, built and packed as docs/web.md says.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {alike} from './rig/picture.mjs';
import {inTab, native, root, run, scratch} from './rig/rig.mjs';

const title = "Zoë's &lt game", project = `${scratch}/${title}`, page = `/scratch/${encodeURIComponent(title)}/build/web/pages/zos-lt-game/`;
const night = [24, 27, 43];

function edit(file, from, to) {
    const text = fs.readFileSync(`${project}/${file}`, 'utf8');
    assert.ok(text.includes(from));
    fs.writeFileSync(`${project}/${file}`, text.replace(from, () => to));
}

const build = () => run('cmake', ['--build', 'build/web'], project);

inTab('a new project builds into a page, and a zip of it', [960, 540], async (tab) => {
    run(native('coir'), ['new', title]);
    run(`${root}/dev`, ['install', 'web', 'coir-web']);
    fs.mkdirSync(`${project}/assets/more art`);
    fs.renameSync(`${project}/assets/hero.png`, `${project}/assets/more art/hé "@%;.png`);
    edit('src/main.c', 'hero.png', 'more art/hé \\"@%;.png');
    fs.writeFileSync(`${project}/assets/.notes`, 'not for players');

    run('cmake', ['-B', 'build/web', '--toolchain', `${root}/cmake/toolchains/web.cmake`, '-DCMAKE_BUILD_TYPE=Release',
                  `-DCMAKE_PREFIX_PATH=${scratch}/coir-web`], project);
    build();
    run('cpack', [], `${project}/build/web`);
    fs.mkdirSync(`${scratch}/unpacked`);
    run('cmake', ['-E', 'tar', 'xf', `${project}/build/web/zos-lt-game-0.1.0-Emscripten.zip`], `${scratch}/unpacked`);
    assert.deepEqual(fs.readdirSync(`${scratch}/unpacked`).sort(), ['game.data', 'game.icon.png', 'game.js', 'game.manifest.json',
        'game.offline.js', 'game.offline.json', 'game.wasm', 'index.html', 'licenses']);
    assert.equal(JSON.parse(fs.readFileSync(`${scratch}/unpacked/game.manifest.json`)).name, 'zos-lt-game');
    for (const library of ['emscripten', 'freetype', 'sdl3']) {
        assert.ok(fs.existsSync(`${scratch}/unpacked/licenses/coir/${library}.txt`), library);
    }
    assert.ok(!fs.readFileSync(`${scratch}/unpacked/game.data`).includes('not for players'));

    await tab.play('/scratch/unpacked/?seed=1');
    assert.equal(await tab.run(() => document.title), title);
    await tab.shows('new-game', (picture) => alike(picture.at(5, 5), night) && !alike(picture.at(480, 320), night) && alike(picture.at(100, 60), night));
    await tab.click(100, 60);
    await tab.shows('new-game-hopped', (picture) => !alike(picture.at(100, 60), night));
});

inTab('it can have a page of its own, and a build takes up changed assets', [640, 400], async (tab) => {
    fs.writeFileSync(`${project}/page.html`, `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
        <canvas id="canvas" style="margin: 40px; width: 480px; height: 270px"></canvas><script src="{{script}}"></script>`);
    edit('CMakeLists.txt', 'ASSETS assets', 'ASSETS assets PAGE page.html');
    run(native('examples/hello'), ['--headless', '--frames=1', '--size=256x256', '--screenshot=my icon.png'], project);
    edit('CMakeLists.txt', 'coir_package_game(game)', `coir_package_game(game TITLE "${title}" ICON "my icon.png" FILES README.md)`);
    build();
    run('cmake', ['--install', 'build/web', '--prefix', 'own'], project);
    const packaged = (name) => fs.readFileSync(`${project}/own/${name}`);
    const {name, icons} = JSON.parse(packaged('game.manifest.json'));
    assert.deepEqual([name, icons[0].sizes], [title, '256x256']);
    assert.deepEqual(packaged('game.icon.png'), fs.readFileSync(`${project}/my icon.png`));
    assert.match(packaged('game.offline.json').toString(), /README.md/);
    assert.match(packaged('index.html').toString(), /rel="manifest".*margin: 40px/s);

    await tab.play(page);
    await tab.shows('own-page', (picture) => alike(picture.at(38, 42), [255, 255, 255]) && alike(picture.at(42, 42), night));
    assert.deepEqual(tab.errors, []);

    fs.rmSync(`${project}/assets/star.png`);
    build();
    await tab.go(page);
    await tab.until('the error', () => tab.errors.some((line) => line.includes('star.png')), {despiteErrors: true});
    await tab.go('/dist/hello/');
    tab.errors.length = 0;

    edit('page.html', '{{script}}', 'game.js');
    assert.throws(build, (error) => /lacks <script src="\{\{script\}\}">/.test(error.stdout + error.stderr));
});

inTab('a title stays text, and a crash is shown with its recording', [640, 400], async (tab) => {
    edit('CMakeLists.txt', ' PAGE page.html)', ')\ntarget_link_options(game PRIVATE -O1)');
    fs.copyFileSync(`${root}/tests/web/games/overflow.c`, `${project}/src/main.c`);
    build();
    await tab.play(page);
    assert.deepEqual(await tab.run(() => [document.title, document.images.length]), ['</title><img src=x> & "more"', 0]);

    await tab.press('a');
    const end = await tab.ends();
    assert.deepEqual([end.state, end.message], ['failed', 'The game cannot go on.\nmemory access out of bounds']);

    assert.ok((await tab.saved('crash.rec')).length > 0);

    // If the key's release comes after the crash, it meets the same broken stack.
    const errors = tab.errors.splice(0).map((error) => error.split('\n')[0]);
    assert.deepEqual([...new Set(errors)], ['RuntimeError: memory access out of bounds']);
});
