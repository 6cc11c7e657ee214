import contextlib
import unicodedata
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aisearch as ai


def edges(text, **options):
    return list(ai.parse_graph(text, **options).edges(data="weight"))


@pytest.mark.parametrize(
    "text",
    [
        "S NĐ 1\nNĐ G 2.5",
        "\ufeffS NĐ 1\r\n\r\nNĐ G 2.5\r\n",
        "S NĐ 1\rNĐ G 2.5",
        "  S   NĐ  1  # near\n# a comment, with, commas\n  NĐ G 2.5",
        "S\tNĐ\t1\nNĐ\t\tG\t2.5",
        "S\tNĐ 1\nNĐ G\t2.5",
        "S,NĐ,1,\n,,,\nNĐ, G, 2.5",
        "S, NĐ, 1\nNĐ G 2.5",
        "S,\tNĐ,\t1;\nNĐ,\tG,\t2.5;",
        '"S";"NĐ";"1"\n"NĐ";"G";"2.5"',
        "Ｓ，NĐ，１\nNĐ，G，2.5",
        "S\u3000NĐ\xa01\nNĐ G 2.5",
        "S NĐ 1\nNĐ G 2.5\nNĐ S 1",
        unicodedata.normalize("NFD", "S NĐ 1\nNĐ G 2.5"),
    ],
)
def test_a_graph_reads_the_same_however_it_is_typed(text):
    assert edges(text) == [("S", "NĐ", 1), ("NĐ", "G", 2.5)]


def test_names_stay_text_and_costs_stay_exact():
    assert edges('1 NA 1/3\nC# "Hà Nội" 2') == [("1", "NA", Fraction(1, 3)), ("C#", "Hà Nội", 2)]
    assert type(edges("S A 2")[0][2]) is int
    assert edges("S A 1\nA S 2", directed=True) == [("S", "A", 1), ("A", "S", 2)]
    assert ai.ucs(ai.route(ai.parse_graph("S A\nA G"), "S", "G")).cost == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no edges"),
        ("S A 1\n\nA G", "Line 3: the cost from 'A' to 'G' is missing"),
        ("S A\nA G 1", "Line 1: the cost from 'S' to 'A' is missing"),
        ("S A 1O", "Line 1: the cost is '1O', which is not a number"),
        ("S A nan", "NaN"),
        ("S A 1/0", "not a number"),
        ("S A −2", "negative"),
        ("S A 1\nA G 1,5", "Line 2: the cost '1,5' has a comma"),
        ("S A 1,5", "Write 1.5 or 15"),
        ("S, A 1\nA, G 2", "Line 1 reads as an edge from 'S' to 'A 1'"),
        ("S A 1; A G 2", "Line 1 reads as an edge from 'S A 1' to 'A G 2'"),
        ("S-A 1\nA-G 2", "Line 1 reads as an edge from 'S-A' to '1'"),
        ("Arad B 1\nARAD C 1", "Line 2: 'ARAD' and 'Arad' differ only in capitals"),
        ("S -> A", "leave out the '->'"),
        ("Ha Noi Vinh 3", "put commas on every line"),
        ("S A 1\nA S 2", "directed=True"),
        ("S A 1\n[hh]", "Did you mean 'h'?"),
        ("Start A 1\n[h]\nStrat 2", "Line 3: no edge has 'Strat'. Did you mean 'Start'?"),
        ("S A 1\n[h]\nS 2\nS 3", "Line 4: 'S' already has its h"),
        ("S A 1\n[pos]\nS 2", "Line 3: under [pos]"),
        ("S A 1\n" * 4_000_000, "limit"),
        (b"S A 1", "needs text"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_doubtful_is_refused_with_its_line(text, words):
    with pytest.raises(ai.InputError) as caught:
        ai.parse_graph(text)
    assert words in str(caught.value)


names = st.from_regex(r"[A-Zà-öĐ北][a-z0-9京]{0,3}( [a-z]{1,3})?", fullmatch=True)


@given(
    st.dictionaries(st.tuples(names, names), st.integers(0, 999) | st.floats(0, 1e9), min_size=1),
    st.sampled_from([",", "; ", "\t"]),
)
def test_what_is_written_reads_back(costs, sign):
    text = "\n".join(sign.join([u, v, str(cost)]) for (u, v), cost in costs.items())
    assert {(u, v): cost for u, v, cost in edges(text, directed=True)} == costs


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*'SA1 ,;\t\n\n"#-./e²\0', " 2 ", "[h]\n", "[pos]\n", "inf"])).map(
        "".join
    )
    | st.text()
)
def test_garbage_gives_a_sound_graph_or_an_input_error(text):
    with contextlib.suppress(ai.InputError):
        assert all(cost is None or 0 <= cost < float("inf") for *_, cost in edges(text))
