"""The page applies presses itself, so its rules must be the server's."""

import itertools

# Presses every button in turn, on the page's model and through verify, and gives both results.
COMPARE = """
const [family, query] = arguments;
return (async () => {
  const load = (name) => import(`./assets/${name}.js`);
  const [{ request }, { Fields }, { advance }, module] =
    await Promise.all(["api", "link", "puzzle", `${family}-puzzle`].map(load));
  const puzzle = module[`${family}FromLink`](new Fields(query));
  const buttons = [...puzzle.lights.keys()].filter((button) => puzzle.reach(button).length);
  const requests = buttons.map((button) => {
    const cell = [Math.floor(button / puzzle.cols), button % puzzle.cols];
    const move = family === "ring" ? button : cell;
    return { path: `/v1/${family}/verify`, body: { ...puzzle.body(puzzle.lights), moves: [move] } };
  });
  const { responses } = await request({ path: "v1/batch", body: { requests } });
  return [
    buttons.map((button) => advance(puzzle.lights, puzzle.reach(button), puzzle.states)),
    responses.map(({ body }) => body.result?.flat() ?? body),
  ];
})();
"""


def test_grid_presses(direct_page):
    direct_page.open()
    boards = {
        "01/10": 4,
        "012/210&states=3": 6,
        "0000/0000/0000/0000/0000&holes=1-1&locked=0-2": 18,
    }
    patterns = ["plus", "x", "square", "row_column", "knight"]
    wraps = ["none", "horizontal", "vertical", "torus"]
    for board, pattern, wrap in itertools.product(boards, patterns, wraps):
        query = f"board={board}&pattern={pattern}&wrap={wrap}"
        ours, servers = direct_page.run(COMPARE, "grid", query)
        assert ours == servers and len(ours) == boards[board], query


def test_ring_presses(direct_page):
    direct_page.open()
    for k, anchor in itertools.product(range(1, 7), ["start", "center"]):
        ours, servers = direct_page.run(COMPARE, "ring", f"n=6&k={k}&anchor={anchor}")
        assert ours == servers and len(ours) == 6, (k, anchor)
