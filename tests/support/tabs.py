"""A tab that many tests share."""

import contextlib

from tests.conftest import PATIENCE_MS

from .browsers import watch
from .server import PagesServer

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@contextlib.contextmanager
def lasting_tab(browser, site, **options):
    """Gives a blank page, the site's address, and the list to which `watch` adds problems."""
    with PagesServer(site) as server, browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        problems = []
        watch(context, problems, server.origin)
        yield context.new_page(), server.url, problems
