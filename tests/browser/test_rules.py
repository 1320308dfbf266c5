"""The page applies presses itself, so its rules must be the server's."""

import itertools

# Presses every button in turn, on the page's model and through verify, and gives both results.
COMPARE = """
const [family, query] = arguments;
return (async () => {
  const load = (name) => import(`./assets/${name}.js`);
  const [{ request }, { Fields }, module] = await Promise.all(["api", "link", family].map(load));
  const puzzle = module[`${family}FromLink`](new Fields(query));
  const { lights, shape: { cols } } = puzzle;
  const requests = lights.map((_, button) => {
    const move = cols ? [Math.floor(button / cols), button % cols] : button;
    const { path, body } = puzzle.call("verify", lights, { moves: [move] });
    return { path: `/${path}`, body };
  });
  const { responses } = await request({ path: "v1/batch", body: { requests } });
  const effects = lights.map((_, button) => puzzle.effects(button, lights));
  return [
    effects.map((some) => (some.length ? puzzle.after(lights, some) : null)),
    responses.map(({ body }) => body.result?.flat() ?? null),
  ];
})();
"""
WRAPS = ["none", "horizontal", "vertical", "torus", "mobius", "klein", "projective"]
PATTERNS = ["plus", "x", "square", "row_column", "knight", "0_0_2,0_-1_-1,1_2,-5_7,0_1_0"]


def working_buttons(page, family, query):
    ours, servers = page.run(COMPARE, family, query)
    assert ours == servers, query
    return len(ours) - ours.count(None)


def test_grid_presses(direct_page):
    direct_page.open()
    boards = {
        "01/10": 4,
        "012/210&states=3": 6,
        "012/210/000&states=4&tiles=a../.b./c..&legend=x;row_column;0_0_3,2_2": 9,
        "0000/0000/0000/0000/0000&holes=1-1&locked=0-2": 18,
    }
    for board, pattern, wrap in itertools.product(boards, PATTERNS, WRAPS):
        query = f"board={board}&pattern={pattern}&wrap={wrap}"
        assert working_buttons(direct_page, "grid", query) == boards[board]


def test_ring_presses(direct_page):
    direct_page.open()
    ends = ["wrap", "lock", "clip"]
    for k, anchor, overhang in itertools.product(range(1, 7), ["start", "center"], ends):
        query = f"n=6&k={k}&anchor={anchor}&overhang={overhang}"
        assert working_buttons(direct_page, "ring", query) == (7 - k if overhang == "lock" else 6)
