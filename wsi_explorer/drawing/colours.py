"""The colours of senses."""

from collections.abc import Hashable, Iterable, Sequence

# From Okabe and Ito's and Paul Tol's palettes for colour-blind readers, each with a darker ink for text.
PALETTE = (
    ("#0072B2", "#004C78"),
    ("#E69F00", "#7A5200"),
    ("#009E73", "#005C43"),
    ("#CC79A7", "#8A3563"),
    ("#D55E00", "#8F3F00"),
    ("#56B4E9", "#155F8A"),
    ("#332288", "#332288"),
    ("#999933", "#55551A"),
    ("#882255", "#882255"),
    ("#44AA99", "#1F5F55"),
)
UNASSIGNED = ("#B4B9C0", "#6B7280")


def first_colours(count: int) -> list[int]:
    return [sense % len(PALETTE) for sense in range(count)]


def sense_colours(senses: Sequence[Iterable[Hashable]], earlier: Sequence[tuple[Iterable[Hashable], int]]) -> list[int]:
    """An index into `PALETTE` for each sense. An earlier sense's colour goes to the one with most of its members."""
    overlaps = sorted(
        (-len(members.intersection(sense)), age, number, colour)
        for age, (old, colour) in enumerate(earlier[: len(PALETTE) * 2])
        for members in [set(old)]
        for number, sense in enumerate(senses)
    )
    colours: dict[int, int] = {}
    inherited = set()
    for overlap, age, number, colour in overlaps:
        if overlap and number not in colours and age not in inherited and colour not in colours.values():
            colours[number] = colour
            inherited.add(age)
    uses = [list(colours.values()).count(colour) for colour in range(len(PALETTE))]
    for number in range(len(senses)):
        if number not in colours:
            colours[number] = uses.index(min(uses))
            uses[colours[number]] += 1
    return [colours[number] for number in range(len(senses))]
