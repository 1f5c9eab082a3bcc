import pytest

from pusoydos.client.links import read_link


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("http://localhost:8000/t/KMT4QX", "http://localhost:8000/t/KMT4QX"),
        (" <HTTPS://Cards.Example/t/kmt-4qx/?fbclid=1#x>\n", "https://cards.example/t/KMT4QX"),
        ("cards.example/t/kmt%204qx.", "https://cards.example/t/KMT4QX"),
        ("192.168.1.5:8000/t/KMT4QX", "http://192.168.1.5:8000/t/KMT4QX"),
        ("http://[::1]:8000/?lang=tl", "http://[::1]:8000"),
        ("localhost:8000", "http://localhost:8000"),
    ],
)
def test_a_link_reads_as_it_is_pasted(typed, link):
    assert str(read_link(typed)) == link


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "KMT4QX",
        "ftp://cards.example/t/KMT4QX",
        "http://cards.example/rules",
        "http://cards.example/t/../api/me",
        "http://cards.example:port/t/KMT4QX",
        "http://ana:secret@cards.example/t/KMT4QX",
        "http://[::1/t/KMT4QX",
    ],
)
def test_what_is_no_tables_link_is_refused(typed):
    with pytest.raises(ValueError, match="is not a link like"):
        read_link(typed)
