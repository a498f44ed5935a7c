"""What the tests in headless Chromium share."""

SCRIPT = """<script>alert(1)</script><img src=x onerror=alert(2)>"'"""


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


MIXED = [
    ("من فضلك add حليب and خبز to my shopping list", ["حليب", "خبز"]),
    ("please add حليب خبز to my list", ["حليب", "خبز"]),
    ("أضف milk rice إلى القائمة", ["milk", "rice"]),
]
"""Texts in both directions, with the values of their slots."""

_LEFT_EDGES = """(element, [text, spans]) => {
  const plain = Object.assign(document.createElement("p"), { dir: "auto", textContent: text });
  element.after(plain);
  return spans.map(([start, end]) => {
    const range = new Range();
    range.setStart(plain.firstChild, start);
    range.setEnd(plain.firstChild, end);
    return range.getBoundingClientRect().left;
  });
}"""


def assert_marks_keep_their_places(utterance, text, slots):
    """No other word lies inside a mark, and two marks are in the order of their unmarked words."""
    marks = utterance.locator("mark").all()
    for mark in marks:
        whole, parts = mark.evaluate(
            """(mark) => [mark.getBoundingClientRect().width,
              Array.from(mark.getClientRects()).reduce((sum, part) => sum + part.width, 0)]"""
        )
        assert abs(whole - parts) < 1
    first, second = (mark.bounding_box()["x"] for mark in marks)
    edges = utterance.evaluate(_LEFT_EDGES, [text, [[slot.start, slot.end] for slot in slots]])
    assert (first < second) == (edges[0] < edges[1])
