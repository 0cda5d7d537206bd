import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from samp_se_autopilot.documents import MAX_BYTES, blaming, read_document
from samp_se_autopilot.settings import InputError


def read(tmp_path, content, name="file.yaml"):
    path = tmp_path / name
    path.write_bytes(content)
    with blaming(path):
        return read_document(path)


@pytest.mark.parametrize(
    "content",
    [
        "name: café\nn: 045\n".encode(),
        "name: café\r\nn: 045\r\n".encode("utf-8-sig"),
        "name: café\r\nn: 045\r\n".encode("utf-16"),
        '{\n\t"name": "café",\n\t"n": "045"\n}'.encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == {"name": "café", "n": "045"}


@given(st.text())
@example("🚀 \\ud83d\\ude80 \\🚀")
def test_any_text_that_a_program_has_escaped_for_json_is_read_back(tmp_path, text):
    assert read(tmp_path, json.dumps([text]).replace("\x7f", r"\u007f").encode(), "a.json") == [
        text
    ]


def test_a_tag_leaves_text_as_it_is(tmp_path):
    assert read(tmp_path, b"[!!int 045, !!bool maybe, !!timestamp x]") == ["045", "maybe", "x"]


def test_merge_keys_work(tmp_path):
    document = read(tmp_path, b"- &a {x: 1, y: off}\n- {<<: *a, x: 2}")
    assert document[1] == {"x": "2", "y": "off"}


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a: 1\nb: 2\na: 3\n", "line 3: a is given twice"),
        (b"a:\n\tb: 2\n", r"line 2: not valid YAML or JSON: .* in '\\tb: 2'"),
        ("name: café".encode("latin-1") + b" x", "not UTF-8 text"),
        (b"a: !!python/object/apply:os.getpid []", "not valid YAML"),
        (b"[" * 20, "nested deeper than the limit of 16"),
        (b"[" * 100_000, "nest"),
        (LAUGHS.encode(), "more values than the limit"),
        (b"[&a " + b"x" * 10**6 + b", *a" * 300 + b"]", "more values than the limit"),
        (b"a: &a {b: *a}", r"\*a is used inside what it stands for"),
        ("a:\xa01\nb: 2".encode(), "Line 1 has a no-break space"),
        (b"#" * (MAX_BYTES + 1), "larger than the limit of 8 MiB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"file.yaml: .*{cause}"):
        read(tmp_path, content)
