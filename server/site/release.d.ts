/** What mk/write-site tells the service worker: the site's files, and a digest of them all. */
declare const RELEASE: { digest: string; files: string[] };
