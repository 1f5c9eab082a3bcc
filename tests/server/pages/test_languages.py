import pytest

from pusoydos.server.pages.languages import choose_language


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        (["tl", "en", "en"], "tl"),
        (["", "en", "fil-PH"], "en"),
        (["xx", "", "fil-PH,fil;q=0.9,en;q=0.8"], "tl"),
        (["TL"], "tl"),
        (["en;q=0.5, tl ; Q=0.7"], "tl"),
        (["ceb,en-PH;q=0.9,fil;q=0.9"], "en"),
        (["tl;q=0,de"], "en"),
        (["tl;q=nan", ";;,,", "*"], "en"),
    ],
)
def test_the_first_wish_that_can_be_met_chooses_the_language(wishes, language):
    assert choose_language({"en": 0, "tl": 0}, *wishes) == language
