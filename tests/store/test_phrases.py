from itertools import pairwise

import pytest

from pusoydos.store import phrases


def test_a_phrase_is_one_of_2_to_the_96():
    assert len(set(phrases.WORDS)) ** len(phrases.new_phrase().split()) == 2**96
    # Spacing is ignored, so a word that began another could make two phrases into one.
    assert [word for word, after in pairwise(sorted(phrases.WORDS)) if after.startswith(word)] == []


@pytest.mark.parametrize(
    "typed",
    [
        "Mango Jeep rice.",
        "  MANGO\tjeep\r\nrice\n",
        "mangojeeprice",
        "1. mango 2. jeep 3. rice",
        "“mango, jeep-rice”",
        "\ufeffmango\u00a0jeep\u200b \uff52ice",
    ],
)
def test_a_phrase_reads_the_same_however_it_is_typed(typed):
    assert (phrases.letters(typed), phrases.misspelled(typed)) == ("mangojeeprice", None)
