"""What the tests in headless Chromium share."""

SCRIPT = """<script>alert(1)</script><img src=x onerror=alert(2)>"'"""


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
