// Keeps the site for use offline. The server's files come first, so a visit after an upgrade gets the new build at once.
// A new service worker waits until the tabs of the old one are closed, since they may still need the old scripts.

interface Tab {
  readonly url: string;
  readonly visibilityState: DocumentVisibilityState;
  navigate(url: string): Promise<unknown>;
}

export interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** The page's types have no service worker's scope. */
declare const self: {
  /** The build puts the site's files here. */
  readonly __WB_MANIFEST: readonly { readonly url: string; readonly revision: string | null }[];
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void>; matchAll(): Promise<Tab[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const FILES = self.__WB_MANIFEST;
const { scope } = self.registration;
const addresses = new Set(FILES.map(({ url }) => new URL(url, scope).href));

const PREFIX = `splitscope ${scope} `;
/** The service worker of 0.1.0 answers from this cache first, so it shows the old build until it is replaced. */
const FIRST_CACHE = `workbox-precache-v2-${scope}`;

async function ownCacheName(): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(FILES)));
  return PREFIX + new BigUint64Array(digest)[0].toString(36);
}

/** Only an activated worker marks its cache, so a failed installation does not count. */
const ACTIVATED = new URL("activated", scope);

async function followsFirstRelease(): Promise<boolean> {
  return (await caches.has(FIRST_CACHE)) && !(await caches.match(ACTIVATED));
}

async function install(): Promise<void> {
  const cache = await caches.open(await ownCacheName());
  await cache.addAll([...addresses].map((address) => new Request(address, { cache: "no-cache" })));
  if (await followsFirstRelease()) await self.skipWaiting();
}

/**
 * Gives the tab that 0.1.0 has just opened the new build. That is the one that had the focus last, which comes first.
 * The others may hold the user's files, so they go on as they are.
 */
function upgrade([tab]: readonly Tab[]): void {
  if (tab?.visibilityState !== "visible") return;
  const address = new URL(tab.url);
  // An address with a query was never answered from the cache.
  if (address.search) return;
  // Under the same address, the browser would only scroll.
  address.search = "upgraded";
  tab.navigate(address.href).catch(() => {});
}

async function activate(): Promise<void> {
  const [own, isFirstUpgrade] = [await ownCacheName(), await followsFirstRelease()];
  const isStale = (name: string): boolean => (name === FIRST_CACHE ? !isFirstUpgrade : name.startsWith(PREFIX));
  for (const name of await caches.keys()) if (name !== own && isStale(name)) await caches.delete(name);
  await (await caches.open(own)).put(ACTIVATED, new Response());
  await self.clients.claim();
  if (isFirstUpgrade) upgrade(await self.clients.matchAll());
}

/** The name of an asset holds a hash of its contents, so a copy in any cache is right. */
async function asset(request: Request): Promise<Response> {
  return (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

async function latest(request: Request, address: string): Promise<Response> {
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (fresh.type !== "error" && fresh.status < 500) return fresh;
  const kept = await caches.match(address, { cacheName: await ownCacheName(), ignoreVary: true });
  // A host may redirect index.html to its folder, and a navigation refuses an answer that was redirected.
  return kept ? new Response(kept.body, kept) : fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
// All else, such as the user's files from `splitscope serve`, passes by and is never kept.
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (address.startsWith(`${scope}assets/`)) event.respondWith(asset(event.request));
  else if (addresses.has(address)) event.respondWith(latest(event.request, address));
});
