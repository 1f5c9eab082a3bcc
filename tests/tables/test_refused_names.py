import pytest

from pusoydos.protocol import Refused
from pusoydos.tables.names import BOT_NAMES, NICKNAMES
from pusoydos.tables.refused_names import check

WORDS = ["puta", "gago*", "*bobo*", "tang ina"]
STAFF = [
    "Admin",
    "ADMIN 2",
    "A d m i n",
    "4dm1n",
    "\u0430dmin",
    "\uff21dmin",
    "ad\u200dmin",
    "Ádmïn",
]
ADDRESSES = ["bet88.com", "WWW bet88", "t.me/x", "bet88 . com", "bet88 (dot) ph", "http://x"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "staff") for name in [*STAFF, "ModAna", "[mod] Ben", "Admin!", "lola's  TABLE"]),
        *((name, "web address") for name in [*ADDRESSES, "bet88\uff0ecom", "bet.c\u200dom"]),
        *((name, "web address") for name in ["bet88.Co", "jun.co", "jili.games", "x.casino"]),
        *((name, "not allow") for name in ["PUTA", "p.u.t.a", "put@ ka", "Gagong Ben", "ambobomo"]),
        *((name, "not allow") for name in ["Tangina mo", "t4ng_1na"]),
    ],
)
def test_a_name_is_refused_however_it_is_disguised(name, cause):
    with pytest.raises(Refused, match=cause):
        check(name, "Lola's Table", WORDS)


def test_ordinary_names_pass():
    names = [
        *("Badminton", "Modesto", "Stafford", "Reputation", "Mang Tanging", "Ad Minerva", "Lola"),
        *(
            "Ma.Cristina",
            "Dr. Co",
            "Jun.Co",
            "Mark.Ly",
            "J.P. Comia",
            "Ana.Melo",
            "Dot",
            "Niño",
            "李明",
            "🃏",
            "*",
            "Host",
        ),
        *BOT_NAMES,
        *(f"{word} {number}" for word in NICKNAMES for number in range(10, 100)),
    ]

    def is_refused(name):
        try:
            check(name, "Lola's Table", WORDS)
        except Refused:
            return True
        return False

    assert list(filter(is_refused, names)) == []


def test_a_group_may_be_staff_but_not_the_sites():
    check("Office Staff", "Lola's Table", WORDS, of_group=True)
    with pytest.raises(Refused, match="the site"):
        check("Lolas Table Staff", "Lola's Table", WORDS, of_group=True)


def test_a_site_named_in_pictures_refuses_no_other_pictures():
    check("🃏", "🌴", [])
    with pytest.raises(Refused):
        check("🌴", "🌴", [])
