"""The labels of the cube's net and of the table of rings."""

from page import PHONE

SEAMS = """
    return [...document.querySelectorAll('.seam')].map((seam) => [
      seam.textContent, seam.dataset.side,
      ...['--x', '--y'].map((name) => Number(seam.style.getPropertyValue(name))),
    ]);"""
LAYOUT = """
    const body = { shape: { kind: 'cube_surface', side: 3 }, layout: true };
    const call = { path: 'v1/graph/analyze', body };
    return import('./assets/api.js').then(({ request }) => request(call));"""


def along(label, side, x, y):
    """The places of the lights on an edge, in the direction of its arrow."""
    fixed = 0 if side in ("top", "left") else 2
    steps = [0, 1, 2] if label[1] in "→↓" else [2, 1, 0]
    places = [(fixed, step) if side in ("left", "right") else (step, fixed) for step in steps]
    return [[3 * x + across, 3 * y + down] for across, down in places]


def test_the_cubes_edges_join_as_their_labels_say(page):
    page.open("#v1/shapes?kind=cube_surface")
    layout, seams = page.run(LAYOUT)["layout"], page.run(SEAMS)
    light = layout["positions"].index
    assert len(seams) == 14 and "same letter" in page.text("#net-note")
    for one, other in zip(seams[::2], seams[1::2]):
        assert one[0][0] == other[0][0]
        for here, there in zip(along(*one), along(*other)):
            assert light(there) in layout["buttons"][light(here)]
    page.choose('[name="kind"]', "hexagon")
    assert not page.all(".seam") and not page.text("#net-note")


def test_the_ring_tables_labels_stay_in_view_on_a_phone(direct_page):
    direct_page.emulate(PHONE)
    direct_page.open("#v1/ring")
    direct_page.wait(lambda: direct_page.all("#ring-24-24"))
    for n, k in (1, 1), (24, 2), (20, 17):
        direct_page.run(
            f"document.querySelector('#ring-{n}-{k}').scrollIntoView({{inline: 'center'}});"
            "document.querySelector('.ring-chart .scrolls').scrollIntoView()"
        )
        assert direct_page.in_view(f"#ring-table .head > :nth-child({k + 1})")
        assert direct_page.in_view(f"tr:has(#ring-{n}-{k}) > th")
