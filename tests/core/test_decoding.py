import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.encoded import RUSSIAN
from vellum.core.checks.errors import UnreadableError
from vellum.core.text.decoding import decode, decode_roughly
from vellum.core.text.encodings import COMMON_ENCODINGS, encoding_name, known_encoding
from vellum.core.text.outside import decode_outside
from vellum.review.transcript import last_statement_in_file

ODD = [
    "",
    "é",
    "😀😀",
    "┌─┐│└┘",
    "Привет 你好 مرحبا",
    "\x1b[31mred\x1b[0m",
    "\x01\x02é",
    "C++ +AGE- ~{ab~}",
    '<meta charset="windows-1252"> café',
    "a" * 300_000 + "é",
]


@pytest.mark.parametrize("read", [decode, decode_outside])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ODD, ids=range(len(ODD)))
def test_unicode_is_read_as_it_is_however_odd(read, encoding, text):
    assert read(text.encode(encoding), "f").typed == text


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff<>{")),
    st.sampled_from(
        [
            (b"", "utf-8"),
            (codecs.BOM_UTF8, "utf-8"),
            (codecs.BOM_UTF16_LE, "utf-16-le"),
            (codecs.BOM_UTF16_BE, "utf-16-be"),
        ]
    ),
)
def test_a_project_file_is_written_back_byte_for_byte(typed, form):
    bom, encoding = form
    data = bom + typed.encode(encoding)
    text = decode(data, "f")
    assert text.typed == typed
    assert text.encode(typed) == data


@given(st.binary())
def test_any_bytes_have_a_rough_text(data):
    assert "\r" not in decode_roughly(data)


def test_rough_text_reads_windows_1252():
    assert decode_roughly("“café”".encode("cp1252")) == "“café”"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_read_from_outside_and_named_inside(encoding):
    data = "She crossed the river.\n".encode(encoding)
    assert decode_outside(data, "f").typed == "She crossed the river.\n"
    with pytest.raises(UnreadableError, match="UTF-16 without its mark"):
        decode(data, "f")


def test_a_bad_byte_after_a_byte_order_mark_is_refused():
    with pytest.raises(UnreadableError, match="UTF-8 with a byte") as caught:
        decode(codecs.BOM_UTF8 + b"---\ntitle: caf\xe9\n---\n", "f")
    assert caught.value.line == 2


@pytest.mark.parametrize("encoding", COMMON_ENCODINGS)
def test_the_name_that_is_shown_can_be_typed(encoding):
    expected = codecs.lookup(encoding.removesuffix("-sig")).name
    assert known_encoding(encoding_name(encoding)) == expected


def test_a_transcript_in_a_code_page_keeps_its_words(tmp_path):
    path = tmp_path / "read.txt"
    path.write_bytes(f"{RUSSIAN}\nVerdict: PASS\n".encode("cp1251"))
    assert RUSSIAN in last_statement_in_file(path, ("PASS", "REVISE")).reply
