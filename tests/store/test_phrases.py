from itertools import pairwise
from math import perm

import pytest

from pusoydos.store import phrases


def test_a_phrase_has_over_95_bits():
    assert perm(len(set(phrases.WORDS)), len(set(phrases.new_phrase().split()))) > 2**95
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
