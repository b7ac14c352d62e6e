// The service worker of a packaged game. It serves the game from a cache, and updates that whenever the page is opened.
//
// game.offline.json lists the files of one version. Each is cached under a URL that has its hash, so versions do not
// overwrite each other. The list is cached last, and that one write switches to the new version.

// How long a page waits for an update, in milliseconds, before it starts the cached version. The download then goes on.
const launchWait = 3000, reloadWait = 30000;

const {scope} = registration;
const cacheName = `coir ${scope}`, listUrl = `${scope}game.offline.json`;
const pathOf = (url) => decodeURIComponent(new URL(url, scope).pathname);

const listsOfPages = new Map(); // by client id
let lastUpdate = Promise.resolve();

async function cachedList() {
    return (await caches.match(listUrl, {cacheName}))?.json();
}

// Null if the server answers, but no longer has a packaged game here.
async function downloadList() {
    const response = await fetch(listUrl, {cache: 'no-store'});
    if (response.status >= 500) {
        throw new Error(`the server answers ${response.status}`);
    }
    const text = await response.text();
    return response.ok && /^\s*\{/.test(text) ? JSON.parse(text) : null;
}

// Throws unless the file arrives whole and is this version's.
async function downloadFile({url, integrity}, version) {
    const download = (cache) => fetch(new URL(url, scope), {integrity, cache});
    // The browser's own cache saves a second download after the first visit, but it may hold a wrong file.
    const response = integrity ? await download('force-cache').catch(() => download('reload')) : await download('reload');
    const body = await response.blob();
    if (!response.ok || (url.startsWith('index.html?') && !(await body.text()).includes(version))) {
        throw new Error(`${url} is missing, or is from another version`);
    }
    // A response that was redirected could not answer a navigation.
    const headers = new Headers(response.headers);
    ['Content-Encoding', 'Content-Length', 'Vary'].forEach((name) => headers.delete(name));
    return new Response(body, {headers});
}

// Returns false if the cache cannot follow the server any longer.
async function updateCache() {
    const list = await downloadList();
    if (!list) {
        return false;
    }
    const cache = await caches.open(cacheName), old = await cachedList();

    // The old version stays until the next update, since a page may be loading it.
    const kept = new Set([listUrl, ...[...list.files, ...old?.files ?? []].map(({url}) => new URL(url, scope).href)]);
    await Promise.all((await cache.keys()).filter(({url}) => !kept.has(url)).map((request) => cache.delete(request)));
    try {
        for (const file of list.files) {
            if (!await cache.match(file.url)) {
                await cache.put(file.url, await downloadFile(file, list.version));
            }
        }
        await cache.put(listUrl, new Response(JSON.stringify(list)));
    } catch (error) {
        if (error.name === 'QuotaExceededError') {
            return false;
        }
        throw error;
    }
    return true;
}

// One at a time.
function update() {
    return lastUpdate = lastUpdate.catch(() => {}).then(updateCache);
}

async function openPage({request, resultingClientId}, updated) {
    const wait = ['no-cache', 'reload'].includes(request.cache) ? reloadWait : launchWait;
    if (await Promise.race([updated, new Promise((resolve) => setTimeout(resolve, wait))]) === false) {
        const response = await fetch(request).catch(() => null);
        if (response?.ok) {
            await Promise.all([caches.delete(cacheName), registration.unregister()]);
            return response;
        }
    }
    const list = await cachedList();
    listsOfPages.set(resultingClientId, list);
    return (list && await caches.match(list.files[0].url, {cacheName})) ?? fetch(request);
}

// A page's own files, such as a style sheet, are asked for with no hash.
async function openFile({request, clientId}) {
    const exact = await caches.match(request.url, {cacheName});
    const list = exact || /^\?[\da-f]{12}$/.test(new URL(request.url).search) ? null : listsOfPages.get(clientId) ?? await cachedList();
    const file = list?.files.find(({url}) => pathOf(url) === pathOf(request.url));
    return exact ?? (file && await caches.match(file.url, {cacheName})) ?? fetch(request);
}

// If this fails, the next visit tries again.
addEventListener('install', (event) => event.waitUntil(update().then(() => skipWaiting())));

// A folder below this one may hold another game.
addEventListener('fetch', (event) => {
    const {request} = event, name = request.url.split(/[?#]/)[0].slice(scope.length);
    if (request.method !== 'GET' || !request.url.startsWith(scope) || name.includes('/')) {
        return;
    }
    if (request.mode === 'navigate' && (name === '' || name === 'index.html')) {
        // With no network, or after a broken download, the cached version runs.
        const updated = update().catch(() => {});
        event.waitUntil(updated);
        event.respondWith(openPage(event, updated));
    } else {
        event.respondWith(openFile(event));
    }
});
