import re
from collections import Counter

import pytest

from pusoydos.i18n import read_translators
from tests.support import messages as found

ENGLISH = found.messages("en")
OTHERS = [language for language in found.LANGUAGES if language != "en"]


def missing(sources, keys):
    calls = [call for name, text in sources.items() for call in found.calls(name, text)]
    return [(call.where, call.key) for call in calls if not found.keys_for(call.key, keys)]


def unused(sources, keys):
    mentioned = {key for name, text in sources.items() for key in found.mentions(name, text)}
    return set(keys).difference(*(found.keys_for(key, keys) for key in mentioned))


def unfilled(sources, messages):
    return [
        (call.where, key, gaps)
        for name, text in sources.items()
        for call in found.calls(name, text)
        if call.values is not None and "\0" not in call.key
        for key in found.keys_for(call.key, messages)
        if (gaps := found.placeholders(messages[key]) - call.values)
    ]


def test_every_key_that_the_code_asks_for_exists():
    assert missing(found.sources(), ENGLISH) == []


def test_every_key_is_used():
    assert unused(found.sources(), ENGLISH) == set()


@pytest.mark.parametrize("language", found.LANGUAGES)
def test_every_placeholder_is_filled_where_its_message_is_used(language):
    assert unfilled(found.sources(), found.messages(language)) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.js", 'h("p", null, `${t("x.gone")}`, t("x.hi", { age: f(1, 2) }), t(`x.kind.${k}`))'),
        ("a.py", 't("x.gone"), t("x.hi", age=f(1, 2)), t(f"x.kind.{k}")'),
        ("a.html", '{{ t("x.gone") }} {{ t("x.hi", age=f(1, 2)) }} {{ t("x.kind." ~ k) }}'),
    ],
)
def test_these_checks_notice_each_fault_in_each_kind_of_source(name, text):
    messages = {"x.hi": "Hi {name}, {age}", "x.kind.pair": "Pair", "x.spare": "Spare"}
    assert missing({name: text}, messages) == [(name, "x.gone")]
    assert unused({name: text}, messages) == {"x.spare"}
    assert unfilled({name: text}, messages) == [(name, "x.hi", {"name"})]


@pytest.mark.parametrize("language", OTHERS)
def test_a_language_has_the_english_keys_in_the_same_files(language):
    def keys(language):
        return {(name, key) for name, space in found.namespaces(language).items() for key in space}

    assert keys(language) == keys("en")


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_keeps_the_placeholders(language):
    def named(key, text):
        # "One deal" may leave out the number that it is chosen by.
        return found.placeholders(text) - ({"count"} if key.endswith(".one") else set())

    theirs = found.messages(language)
    assert [key for key in theirs if named(key, theirs[key]) != named(key, ENGLISH[key])] == []


@pytest.mark.parametrize("language", found.LANGUAGES)
def test_messages_are_plain_text_with_whole_placeholders(language):
    for key, text in found.messages(language).items():
        assert text.strip(), key
        assert not re.search(r"[{}<>]", re.sub(r"\{\w+\}", "", text)), key


def test_a_plural_has_both_forms():
    ones, others = (
        {key.removesuffix(form) for key in ENGLISH if key.endswith(form)}
        for form in (".one", ".other")
    )
    # A key that merely ends in "one" is asked for by its whole name.
    whole = {key for name, text in found.sources().items() for key in found.mentions(name, text)}
    assert {key for key in ones if f"{key}.one" not in whole} == others


def test_no_key_is_in_two_namespaces():
    counts = Counter(key for space in found.namespaces("en").values() for key in space)
    assert [key for key, count in counts.items() if count > 1] == []


def test_english_never_says_round():
    assert [key for key, text in ENGLISH.items() if re.search(r"(?i)\brounds?\b", text)] == []


def test_a_file_saved_by_notepad_reads_like_a_clean_one(tmp_path):
    for language, encoding in (("en", "utf-8-sig"), ("es", "utf-16")):
        (tmp_path / language).mkdir()
        (tmp_path / language / "app.json").write_text('{"a.b": "Niño {n}"}\r\n', encoding)
    assert [t("a.b", n="{n}") for t in read_translators(tmp_path).values()] == ["Niño {n}"] * 2
