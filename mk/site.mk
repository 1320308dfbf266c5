# The playground as static files, which solve in the browser.

.PHONY: site

site: wasm ## Write build/site: the playground for any static host, with no server
	mk/write-site $(BUILD)/site $(BUILD)/npm
