"""The page's calls to the API, by either transport."""

SEND_BYTES = """
    const call = { path: "v1/grid/solve", body: new Uint8Array(arguments[0]) };
    return import("./assets/api.js").then(({ request }) => request(call));"""


def test_a_files_bytes_arrive_as_they_are(page):
    page.open()
    reply = page.run(SEND_BYTES, list("010\r\n111\r\n010\r\n".encode("utf-16")))
    assert reply["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
