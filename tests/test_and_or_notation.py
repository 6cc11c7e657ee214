import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reductions import graphs

import aisearch as ai


@pytest.mark.parametrize(
    "text",
    [
        "a = b:8 or c:2 and Cửa Nam:1.5\nprimitive: b, Cửa Nam\ndead: c\nh: a = 4, c = 2",
        "\ufeff a=b : 8 OR(c:2 And Cửa  Nam:1.5) # note\r\n\r\n"
        "Primitives: b; Cửa Nam\r\ndead end: c\r\nh: a:4 c:2",
        "h: a 4\nh: c 2\nprimitive: b\nprimitive: Cửa Nam\nstart: a\n"
        "dead：c\na ＝ (b：8) or （c:2 and Cửa Nam:1.5）",
    ],
    ids=["plain", "loose", "full-width"],
)
def test_a_graph_reads_the_same_however_it_is_typed(text):
    graph = ai.parse_and_or(text)
    assert (graph.start, graph.ways("a")) == ("a", [[("b", 8)], [("c", 2), ("Cửa Nam", 1.5)]])
    assert [graph.is_primitive(name) for name in ("b", "c", "Cửa Nam")] == [True, False, True]
    assert [graph.h(name) for name in "abc"] == [4, 0, 2]


def test_a_problem_may_be_called_h_and_a_name_may_hold_or():
    graph = ai.parse_and_or("h = door and Anders\nprimitive: door Anders\nh: h = 1")
    assert (graph.ways("h"), graph.h("h")) == ([[("door", 1), ("Anders", 1)]], 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no reductions"),
        ("a = b:1\n\nb = c:-2\nprimitive: c", "Line 3: the cost is -2, which is negative"),
        ("a = b:x\nprimitive: b", "Line 1: the cost is 'x'"),
        ("a = b:1,5\nprimitive: b", "Write 1.5 or 15"),
        ("a = b:1 and c\nprimitive: b c", "Line 1: the cost of 'c' is missing"),
        ("a = b:1 adn c:2\nprimitive: b c", "Line 1: 'b' needs one cost, and then 'and' or 'or'"),
        ("a = b, c\nprimitive: b c", "Line 1: 'b, c' cannot be a name"),
        ("a = b or\nprimitive: b", "Line 1: a name is missing"),
        ("a = b and (c or d)", "Line 1: brackets may only enclose a whole way"),
        ("a = b & c\nprimitive: b, c", "Line 1 reads 'b & c' as one name"),
        ("b = d\na = b and c\nprimitive: c, d", "Line 2: nothing needs 'a'"),
        ("a -> b", "Line 1 has no ="),
        ("a b:1", "Line 1 has no ="),
        ("a = b\nprimitve: b", "Did you mean primitive:"),
        ("a = b\na = c", "Line 2: line 1 already says what 'a' is"),
        ("a = b\nprimitive: b\ndead: b", "Line 3: line 2 already says what 'b' is"),
        (
            "a = wlak\nwalk = t\nprimitive: t",
            "Line 1: nothing says what 'wlak' is. Did you mean 'walk'?",
        ),
        ("a = walk\nprimitive: wlak", "Line 2: no line uses 'wlak'. Did you mean 'walk'?"),
        ("a = b\nprimitive: b\nh: a = -1", "Line 3: h of 'a' is -1"),
        ("a = b\nprimitive: b\nh: a", "Line 3: 'a' is not a name and an estimate"),
    ],
)
def test_a_slip_is_refused_with_its_line(text, words):
    with pytest.raises(ai.InputError) as caught:
        ai.parse_and_or(text)
    assert words in str(caught.value)


@given(graphs())
def test_what_is_written_reads_back(graph):
    ways = {p: own for p, own in graph[0].items() if own}
    leaves = {s for own in ways.values() for way in own for s in way} - ways.keys()
    lines = [
        f"{p} = " + " or ".join(" and ".join(f"{s}:{c}" for s, c in way.items()) for way in own)
        for p, own in ways.items()
    ]
    lines += [f"{'primitive' if leaf in graph[1] else 'dead'}: {leaf}" for leaf in leaves]
    typed = ai.exact_costs(ai.parse_and_or("\n".join([*lines, "start: 0"])))
    assert typed == {str(p): c for p, c in ai.exact_costs(ai.and_or(ways, 0, graph[1])).items()}


PIECES = [*"ab=:(), \n", " or ", " and ", ":1", "a = b", "\nprimitive: b", "\nh: ", "\nstart: "]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_garbage_gives_a_sound_graph_or_an_input_error(text):
    with contextlib.suppress(ai.InputError):
        assert ai.ao_star(ai.parse_and_or(text)).status in ("solved", "no solution")
