import numpy as np
import pytest

import wordscope as package
from wordscope.analyses.page.articles import Article
from wordscope.analyses.page.document import web_page, write_page
from wordscope.analyses.table import Table
from wordscope.core.tasks import finish

MARKUP = [
    "</script><b>bold</b>",
    "<!--<script>",
    "<img/src=picture.png>",
    "a&amp;b",
    "$caption",
    "émigré",
    "שלום",
]


def grouped(count, first=()):
    random = np.random.default_rng(1)
    vectors = random.normal(size=(30, 32))[np.arange(count) % 30] + 0.5 * random.normal(size=(count, 32))
    return package.from_vectors([*first, *(f"word{n}" for n in range(len(first), count))], vectors)


@pytest.fixture(scope="module")
def model():
    return grouped(700, MARKUP)


@pytest.fixture(scope="module")
def page(model, tmp_path_factory):
    table = Table(MARKUP[0], (MARKUP[1], "p"), [(each, 1e-5) for each in MARKUP], (MARKUP[2],), MARKUP[0])
    path = tmp_path_factory.mktemp("page") / "page.html"
    write_page(path, finish(web_page(MARKUP[0], package.map(model, "pca", 600), [Article(table)])))
    return path


def open_map(browser, *page):
    browser.open(*page)
    browser.value("document.querySelector('nav button[value=map]').click()")


def test_it_asks_for_nothing_and_its_policy_forbids_a_request(browser, page):
    open_map(browser, page)
    browser.search(MARKUP[2])
    browser.value("document.querySelectorAll('nav button').forEach(each => each.click())")
    assert [each["request"]["url"] for each in browser.heard("Network.requestWillBeSent")] == [page.as_uri()]
    assert browser.heard("Runtime.exceptionThrown") == browser.heard("Log.entryAdded") == []
    refusal = (
        "new Promise(done => document.onsecuritypolicyviolation = each => done(each.effectiveDirective))"
    )
    assert browser.value(f"setTimeout(() => new Image().src = 'picture.png'), {refusal}") == "img-src"


@pytest.mark.parametrize("word", [*MARKUP, "word100"])
def test_a_word_stays_text_and_has_its_true_neighbours(browser, page, model, word):
    open_map(browser, page)
    browser.search(word)
    nearest = package.neighbours(model, word)
    assert browser.texts("aside h2") == [word]
    assert browser.texts("aside .line bdi")[:10] == [each for each, _ in nearest]
    cosines = browser.texts("aside .line .note:last-child")[:10]
    assert list(map(float, cosines)) == pytest.approx([cosine for _, cosine in nearest], abs=1e-3)


def test_it_opens_on_its_results_and_they_stay_text(browser, page):
    browser.open(page)
    assert browser.value("['results', 'map'].map(id => document.getElementById(id).hidden)") == [False, True]
    assert browser.texts("h1, #results h2") == [MARKUP[0]] * 2
    assert browser.texts("td") == [cell for each in MARKUP for cell in (each, "1e−05")]
    assert browser.texts("img") == []


def test_a_theme_lists_its_members(browser, page, model):
    open_map(browser, page)
    browser.search("WORD100")
    browser.value("[...document.querySelectorAll('aside .line')][10].click()")
    themes = dict(package.themes(model, 600))
    assert set(browser.texts(".chip")) == {word for word in themes if themes[word] == themes["word100"]}


def test_the_wheel_zooms_and_a_click_chooses_a_word(browser, page):
    open_map(browser, page)
    browser.value("0")
    browser.ask("Input.dispatchMouseEvent", type="mouseWheel", x=400, y=400, deltaX=0, deltaY=-300)
    assert browser.value("view[2] / data.whole[2]") < 0.7
    word, x, y = browser.value("(each => [words[each.word], each.x, each.y + 48])(targets.at(-1))")
    for kind in ("mousePressed", "mouseReleased"):
        browser.ask("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
    assert browser.texts("aside h2") == [word]


def test_on_a_dark_phone_it_fits_and_two_fingers_zoom(browser, page):
    open_map(browser, page, 360, 700, "dark")
    assert browser.value("[document.documentElement.scrollWidth, canvas.clientWidth]") == [360, 360]
    assert browser.value("[...pen.getImageData(1, 1, 1, 1).data]") == [0x11, 0x13, 0x17, 255]
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90)):
        fingers = [{"x": 180 + side * apart, "y": 220, "id": side + 1} for side in (-1, 1)]
        browser.ask("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)
    browser.ask("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    assert browser.value("data.whole[2] / view[2]") == pytest.approx(3, abs=0.1)


def test_the_command_writes_6000_words_in_under_5_megabytes(wordscope, tmp_path):
    package.save_model(grouped(6000), tmp_path / "m.wordscope")
    status, _, _ = wordscope("map", tmp_path / "m.wordscope", "--method", "pca", "-o", tmp_path / "map.html")
    assert status == 0
    assert '"word5999"' in (tmp_path / "map.html").read_text(encoding="utf-8")
    assert (tmp_path / "map.html").stat().st_size < 5_000_000
