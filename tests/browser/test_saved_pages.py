"""Pages that are opened from a file. `new_page` fails a test whose page calls another machine."""

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import rbcourse as rb
from rbcourse import cli

from .harness import canvas_pixels

MARKUP = "</script></title><!--<img src=x> & $x$"


def test_a_saved_explorer_plays_its_presets_and_keeps_text_as_text(new_page, tmp_path):
    def tumble(depth=1.0):
        scene = rb.motion_scene(rb.solve(rb.Body.box([3, 2, depth]), [0.1, 1, 0], [0, 9]))
        scene.alt = scene.panels[0].title = MARKUP
        return scene

    presets = {MARKUP: {"depth": 4}, "Usual": {}, "Impossible": {"depth": -1}}
    rb.save(rb.explore(tumble, presets, depth=(-1, 4)), tmp_path / "a.html")
    page = new_page(offline=True)
    page.goto((tmp_path / "a.html").as_uri())
    page.wait_for_function("() => document.querySelector('.rb-player').player.time > 0")
    assert page.title() == page.locator(".rb-title").first.text_content() == MARKUP
    buttons = page.locator(".rb-presets button")
    assert buttons.all_text_contents() == list(presets)
    assert page.locator("[aria-pressed=true]").text_content() == "Usual"

    page.get_by_title("Play or pause").click()
    pictures = []
    for k in (1, 0):
        buttons.nth(k).click()
        pictures.append(canvas_pixels(page))
    assert np.abs(np.diff(pictures, axis=0)).sum() > 1000
    assert page.locator(".rb-setting").text_content() == "depth: 4"
    buttons.nth(2).click()
    assert page.locator(".rb-message").is_visible()


def open_slides(page, notebook, folder, *options):
    """With a stand-in for MathJax, which leaves the formulas as they are written."""
    standin = folder / "mathjax.js"
    standin.write_text("MathJax.typesetPromise = () => 'no SVG in an mjx-container';")
    target = folder / "slides.html"
    cli.main(
        ["slides", str(notebook), "--output", str(target), "--mathjax", str(standin), *options]
    )
    page.goto(target.as_uri())
    page.wait_for_selector("#deck.ready")


# Goes through the slides and opens each answer: the least size of type, and the worst overflow.
SURVEY = """() => [...document.querySelectorAll("section")].flatMap((slide) => {
    const found = [{}, ...slide.querySelectorAll("details")].map((answer) => {
        answer.open = true;
        dispatchEvent(new Event("toggle"));
        const room = slide.querySelector(".room").getBoundingClientRect();
        const { bottom, height } = slide.querySelector(".contents").getBoundingClientRect();
        return [Number(slide.style.getPropertyValue("--size")), bottom - room.bottom, height];
    });
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return found;
})"""


def test_a_chapter_becomes_slides_that_fit_with_its_pictures_but_not_their_code(new_page, tmp_path):
    chapter = cli.course_folder() / "07_intermediate_axis.ipynb"
    page = new_page(1920, 1080)
    open_slides(page, chapter, tmp_path)
    sizes, overflows, heights = np.transpose(page.evaluate(SURVEY))
    assert sizes.min() > 0.6 and overflows.max() < 1 and heights.min() > 0
    assert page.locator("figure img[alt]").count() == chapter.read_text("utf-8").count('"alt":')
    assert "# Drawing" not in page.locator("#deck").text_content()


def test_a_lecturers_own_cells_become_slides(new_page, tmp_path):
    option = "<details><summary>({0})</summary>\n\nBecause {0}.\n\n</details>\n\n".format
    printed = new_output("stream", name="stdout", text="\n".join([MARKUP] * 50))
    cells = [
        new_markdown_cell("# Mine\n\n**Predict.** Which?\n\n" + option("a") + option("b")),
        new_markdown_cell("It is (b)."),
        new_markdown_cell("Secret", metadata={"slideshow": {"slide_type": "notes"}}),
        new_markdown_cell("<div>Never closed\n\n![A dot](my%20dot.png)"),
        new_markdown_cell("".join(f"- Point {k}\n" for k in range(40))),
        new_markdown_cell("| k |\n|---|\n" + "".join(f"| {k} |\n" for k in range(40))),
        new_code_cell("print(words)", outputs=[printed]),
    ]
    rb.save(rb.solve(rb.Body.t_handle(), [0, 1, 0], [0]), tmp_path / "my dot.png", width=300)
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    page = new_page(1920, 1080)
    open_slides(page, tmp_path / "mine.ipynb", tmp_path)

    for letter in "ab":
        page.locator("summary", has_text=f"({letter})").click()
    showing = page.locator("section:visible").inner_text()
    assert "Because b" in showing and "Because a" not in showing and "It is" not in showing
    page.keyboard.press("Home")
    sizes, overflows, _ = np.transpose(page.evaluate(SURVEY))
    assert sizes.min() > 0.8 and overflows.max() < 1
    text = page.locator("#deck").text_content()
    assert (text.count(MARKUP), text.count("Point"), text.count("Secret")) == (50, 40, 0)
    assert page.locator("td").all_text_contents() == [str(k) for k in range(40)]
    assert page.get_by_alt_text("A dot").get_attribute("src").startswith("data:image/png")


def test_slides_of_a_notebook_that_was_run_play_its_pictures(new_page, tmp_path):
    sources = ["import rbcourse as rb", "rb.explorers.t_handle()", "rb.explorers.poinsot.scene()"]
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), tmp_path / "a.ipynb")
    page = new_page(1920, 1080)
    open_slides(page, tmp_path / "a.ipynb", tmp_path, "--run")
    for title in "Space view", "The rolling ellipsoid":
        page.locator("section:visible [data-scene]").click()
        page.wait_for_function("() => document.fullscreenElement?.player.time > 0")
        assert page.locator(".rb-title").first.text_content() == title
        page.keyboard.press("f")
        page.wait_for_selector(".rb-player", state="detached")
        page.keyboard.press("End")
