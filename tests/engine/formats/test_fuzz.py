"""Any input gives boards or our own error, and the bulk path agrees with the general one."""

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.formats import Batch, read, read_batches
from tests.engine.formats.test_reader import LINE, OTHER, SOLVED, WRITINGS

SCRAPS = [
    *"0123456789._-*xAP|+,;:\t \n\r#{}[]\"'<>/\0é²٣",
    "3 3",
    "12 12",
    "2x2:",
    "http://",
    "\n\n",
]


def outcome(items):
    try:
        entries = [e for item in items() for e in (item if isinstance(item, Batch) else [item])]
    except BadInput as error:
        return str(error)
    assert all((entry.board is None) != (entry.error is None) for entry in entries)
    assert all(str(entry.error).isprintable() and entry.title.isprintable() for entry in entries)
    return [(entry.line, entry.board, str(entry.error)) for entry in entries]


@st.composite
def mangled(draw, pieces):
    text = "".join(draw(st.lists(st.sampled_from(pieces), min_size=1, max_size=8)))
    for _ in range(draw(st.integers(0, 4))):
        at, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 1, 2, 30]))
        text = text[:at] + draw(st.sampled_from(["", *SCRAPS])) + text[at + cut :]
    return text


ANYTHING = st.one_of(
    st.binary(),
    st.lists(st.sampled_from(SCRAPS), max_size=200).map("".join),
    mangled([writing(LINE) for writing in WRITINGS.values()]),
)
LISTS = mangled(
    [
        f"{LINE}\n{OTHER}\n",
        f"{OTHER.replace('.', '0')}\r\n",
        f"{SOLVED}\n",
        f"17,{LINE},{SOLVED},2.5\n",
        f"{OTHER} # {LINE}\n",
        f"{LINE} {OTHER}\n",
        "1.....2.....3.....4.....5.....6....1\n" * 2,
    ]
)


@given(ANYTHING | LISTS)
@settings(max_examples=600)
def test_any_input_reads_the_same_in_bulk(data):
    assert outcome(lambda: read_batches(data)) == outcome(lambda: read(data))


def test_lists_come_in_batches():
    for line in [f"{LINE}\n", f"{LINE}\r\n", f"hard,{LINE},{SOLVED}\n", f"{LINE} # 7.2\n"]:
        first, batch = read_batches(line * 1000)
        assert (len(batch), batch.line) == (999, 2)
        assert batch.cells == first.board.cells * 999
