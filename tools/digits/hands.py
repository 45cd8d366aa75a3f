"""Writes the handwriting of writers who were not trained on, for benches/worksheets.rs.

The file is JSON: for each writer and each digit from 0 to 9, some pen paths. A set that names no
writers is dealt out to imagined ones, and must be one that the network was not trained on.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from digit_sets import Use, pen_path, read_set

DIGITS_OF_AN_UNNAMED_WRITER = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path, help="a digit set")
    parser.add_argument("out", type=Path, help="the file to write")
    parser.add_argument("--tuning", action="store_true", help="take the tuning writers instead")
    parser.add_argument("--width", type=float, default=1.0, help="0.65 for a set stretched square")
    arguments = parser.parse_args()

    hands: defaultdict[int, list[list[object]]] = defaultdict(lambda: [[] for _ in range(10)])
    seen = [0] * 10
    for digit in read_set(arguments.set, Use.TUNING if arguments.tuning else Use.TESTING):
        unnamed = seen[digit.value] // DIGITS_OF_AN_UNNAMED_WRITER
        seen[digit.value] += 1
        path = pen_path(digit.picture).astype(float) * (arguments.width, 1)
        hand = hands[unnamed if digit.writer is None else digit.writer]
        hand[digit.value].append(path.round(3).tolist())
    arguments.out.write_text(json.dumps([hand for hand in hands.values() if all(hand)]))


if __name__ == "__main__":
    main()
