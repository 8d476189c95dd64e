"""Check a page against WCAG 2.2 AA, with axe-core."""

from .sites import REPOSITORY

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The glyphs of formulas, which are most of a lesson's elements.
GLYPHS = ".katex-html"
RUN = """([part, runOnly]) =>
  axe.run(part, { ...(runOnly && { runOnly }), resultTypes: ["violations"] })
    .then(result => result.violations)"""


def violations(page, rules=WCAG, **part):
    """`part` is what to `include` or `exclude`. With `rules=None`, axe's own advice counts too."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=REPOSITORY / "node_modules/axe-core/axe.min.js")
    found = page.evaluate(RUN, [part, rules])
    return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"]]
