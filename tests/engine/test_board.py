import pickle

import pytest

import engine
from engine import BadInput, Board, Shape
from engine.dice import Dice
from tests import checker


@pytest.mark.parametrize("box", [(1, 1), (1, 2), (4, 1), (3, 2), (2, 3), (5, 4)])
def test_houses_are_the_rows_columns_and_boxes(box):
    houses = [list(house.cells) for house in Shape(*box).houses]
    assert sorted(houses) == sorted(checker.houses(*box))


def test_the_width_comes_first():
    assert Shape.parse("3x2").houses[12].cells == (0, 1, 2, 6, 7, 8)


@pytest.mark.parametrize(("side", "box"), [(1, "1x1"), (6, "3x2"), (7, "7x1"), (144, "12x12")])
def test_the_squarest_box_is_wider_than_tall(side, box):
    assert str(Shape.squarest(side)) == box


@pytest.mark.parametrize(
    ("text", "words"), [("13x12", "limit is 144"), ("0x3", "at least 1x1"), ("9", "as in 3x2")]
)
def test_a_bad_shape_says_why(text, words):
    with pytest.raises(BadInput, match=words):
        Shape.parse(text)


@pytest.mark.parametrize(
    ("cells", "words"),
    [([1, 2, 2], "4 cells, not 3"), ([1, 2, 3, 0], "r2c1 is 3"), ([1, -1, 0, 0], "from 0 to 2")],
)
def test_bad_cells_say_why(cells, words):
    with pytest.raises(BadInput, match=words):
        Board(Shape(2, 1), cells)


def test_a_full_board_with_a_clash_is_not_solved():
    assert Board(Shape(2, 1), [1, 2, 2, 1]).is_solved
    assert not Board(Shape(2, 1), [1, 2, 1, 2]).is_solved
    assert not Board(Shape(2, 1), [1, 2, 2, 0]).is_solved


def test_a_board_survives_a_pickle():
    board = engine.generate("3x2", seed=1)
    assert pickle.loads(pickle.dumps(board)) == board


def test_every_public_name_exists():
    assert all(getattr(engine, name) is not None for name in engine.__all__)
    assert not hasattr(engine, "no_such_name")


def test_dice_roll_every_number_evenly():
    dice = Dice("fair")
    rolls = [dice.below(6) for _ in range(6000)]
    assert set(rolls) == set(range(6))
    assert all(900 < rolls.count(face) < 1100 for face in range(6))


def test_unseeded_dice_take_every_byte_from_the_system(monkeypatch):
    monkeypatch.setattr("os.urandom", lambda count: b"\xff" * count)
    dice = Dice()
    assert {dice.below(10) for _ in range(2000)} == {9}
