// A web server on localhost, for some folders.
import {once} from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import {gzipSync} from 'node:zlib';

import {addToHead} from '../../../cmake/web/markup.mjs';

const types = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json', '.png': 'image/png'};

export class Site {
    // A test may put a function of the response and the file's bytes here, under a URL's path.
    faults = new Map();
    requests = [];
    scripts = []; // put at the start of each page, for browsers that have no other way
    unreachable = false;
    #server;

    // `folders` maps the first part of a path to a folder.
    async open(folders) {
        this.#server = http.createServer(async (request, response) => {
            const {pathname} = new URL(request.url, this.url);
            this.requests.push(pathname);
            if (this.unreachable) {
                return response.destroy();
            }
            try {
                const [, first, ...rest] = decodeURIComponent(pathname.replace(/\/$/, '/index.html')).split('/');
                const file = path.join(folders[first], ...rest), bytes = this.#withScripts(file, await fs.readFile(file));
                response.setHeader('Content-Type', types[path.extname(file)] ?? 'application/octet-stream');
                if (this.faults.has(pathname)) {
                    this.faults.get(pathname)(response, bytes);
                } else {
                    // As real servers do, which makes the length in the headers useless to a loading bar.
                    response.setHeader('Content-Encoding', 'gzip').end(gzipSync(bytes, {level: 0}));
                }
            } catch {
                response.writeHead(404).end();
            }
        });
        await once(this.#server.listen(0, '127.0.0.1'), 'listening');
        this.url = `http://localhost:${this.#server.address().port}`;
    }

    #withScripts(file, bytes) {
        return this.scripts.length > 0 && file.endsWith('.html')
            ? Buffer.from(addToHead(bytes.toString(), this.scripts.map((script) => `<script>${script}</script>`).join(''))) : bytes;
    }

    close() {
        this.#server?.close();
        this.#server?.closeAllConnections();
    }
}
