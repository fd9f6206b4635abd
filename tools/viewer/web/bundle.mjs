// Bundles the page and writes it as C++: node bundle.mjs OUTPUT.cpp
// The build runs this beside a node_modules of its own, which NODE_PATH names.

import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { buildSync } = createRequire(import.meta.url)('esbuild');
const source = (name) => fileURLToPath(new URL(`src/${name}`, import.meta.url));

const [script] = buildSync({
  entryPoints: [source('main.ts')],
  bundle: true,
  nodePaths: [process.env.NODE_PATH],
  format: 'esm',
  target: 'es2022',
  minify: true,
  write: false,
}).outputFiles;

const assets = [
  ['/', 'text/html; charset=utf-8', readFileSync(source('index.html'), 'utf8')],
  ['/style.css', 'text/css; charset=utf-8', readFileSync(source('style.css'), 'utf8')],
  ['/icon.svg', 'image/svg+xml', readFileSync(source('icon.svg'), 'utf8')],
  ['/main.js', 'text/javascript; charset=utf-8', script.text],
];

const rows = assets.map(([path, type, text]) => `{"${path}", "${type}", R"footfall(${text})footfall"sv},`);
writeFileSync(process.argv[2], `#include "tools/viewer/http/assets.hpp"
using namespace std::literals;
std::span<const footfall::viewer::Asset> footfall::viewer::assets() {
static constexpr Asset all[] = {
${rows.join('\n')}
};
return all;
}
`);
