"""Makes training samples: what is written in one cell, as the picture reader would cut it out."""

import cv2
import numpy as np
from numpy.random import Generator

from digit_sets import Digit, Picture, Points, centred, pen_path

# These agree with crates/tile-documents/src/picture/network.rs.
SIDE = 32
INK_SIDE = 26
NOT_A_TILE = 16
CLASSES = 17

# Most boards are 3x3, so the tiles of two digits are rarer.
CLASS_SHARES = np.array([7.0] * 10 + [3.7] * 6 + [7.8]) / 100
PRINTED_SHARE = 0.02
FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_COMPLEX, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX)
# Strokes are drawn this many times too large, and then shrunk.
OVERSAMPLING = 2


def polyline(*corners: tuple[float, float]) -> Points:
    ends = np.array(corners, np.float32)
    sides = [np.linspace(start, end, 40) for start, end in zip(ends, ends[1:], strict=False)]
    return np.concatenate(sides).astype(np.float32)


class SampleMaker:
    def __init__(self, sets: list[list[Digit]], rng: Generator) -> None:
        self.rng = rng
        self.paths = [self.paths_by_value(digits) for digits in sets]
        self.printed = self.paths_by_value([printed(v, font) for v in range(10) for font in FONTS])
        # A small set adds other habits of writing, so it counts for more than its size.
        weights = np.sqrt([len(digits) for digits in sets])
        self.set_bounds = np.cumsum(weights / weights.sum())

    def paths_by_value(self, digits: list[Digit]) -> list[list[Points]]:
        paths: list[list[Points]] = [[] for _ in range(10)]
        tracings = 1 if len(digits) > 10_000 else 3
        for digit in digits * tracings:
            picture = coarse(digit.picture) if self.rng.random() < 0.15 else digit.picture
            level, margin = self.rng.uniform(0.35, 0.7), self.rng.uniform(-0.3, 1.8)
            paths[digit.value].append(pen_path(picture, level, margin))
        return paths

    def batch(self, count: int) -> tuple[Picture, Picture]:
        """Samples, and their classes."""
        classes = self.rng.choice(CLASSES, count, p=CLASS_SHARES).astype(np.uint8)
        return np.stack([self.sample(int(value)) for value in classes]), classes

    def sample(self, value: int) -> Picture:
        path = self.not_a_tile() if value == NOT_A_TILE else self.number(value)
        return self.photographed(self.distorted(path))

    def number(self, value: int) -> Points:
        if value < 10:
            return self.digit(value)
        rng = self.rng
        width = rng.uniform(0.65, 1.05)
        tens, units = (self.digit(d) * (width, rng.uniform(0.85, 1.1)) for d in divmod(value, 10))
        shift = tens[:, 0].max() - units[:, 0].min() + rng.uniform(-0.05, 0.45)
        return centred(np.concatenate([tens, units + (shift, rng.normal(0, 0.06))]))

    def digit(self, value: int) -> Points:
        rng = self.rng
        paths = self.paths[int(np.searchsorted(self.set_bounds[:-1], rng.random()))]
        choices = (self.printed if rng.random() < PRINTED_SHARE else paths)[value]
        path = choices[rng.integers(len(choices))]
        if value == 1 and rng.random() < 0.3:
            path = self.with_flag(path)
        if value == 7 and rng.random() < 0.25:
            path = self.with_bar(path)
        if rng.random() < 0.2:
            # Some writers make every digit about as wide as any other.
            stretch = float(rng.uniform(0.45, 0.85) / (np.ptp(path[:, 0]) + 0.02))
            path = path * (min(stretch, 3.0), 1)
        return path

    def with_flag(self, one: Points) -> Points:
        """A 1 as much of Europe writes it, with an upstroke and sometimes a foot."""
        rng = self.rng
        (top_x, top_y), (foot_x, foot_y) = one[one[:, 1].argmin()], one[one[:, 1].argmax()]
        drop = rng.uniform(0.2, 0.75)
        end_x = top_x + (foot_x - top_x) * drop - rng.uniform(0.18, 0.3 + 0.5 * drop)
        parts = [one, polyline((top_x, top_y), (end_x, top_y + drop))]
        if rng.random() < 0.2:
            half = rng.uniform(0.15, 0.35)
            parts.append(polyline((foot_x - half, foot_y), (foot_x + half, foot_y)))
        return centred(np.concatenate(parts))

    def with_bar(self, seven: Points) -> Points:
        y, tilt = self.rng.uniform(-0.05, 0.18), self.rng.normal(0, 0.04)
        x = seven[np.argmin(np.abs(seven[:, 1] - y) - 0.1 * seven[:, 0]), 0]
        left, right = self.rng.uniform(0.15, 0.4, 2)
        return centred(np.concatenate([seven, polyline((x - left, y + tilt), (x + right, y))]))

    def not_a_tile(self) -> Points:
        """A number above 15, a cross, a dash, a scribble, or a digit that was struck or changed."""
        rng = self.rng
        kind = rng.random()
        if kind < 0.25:
            return self.number(int(rng.integers(16, 20 if rng.random() < 0.4 else 100)))
        if kind < 0.3:
            return polyline((-0.5, 0), (0, rng.normal(0, 0.05)), (0.5, rng.normal(0, 0.1)))
        diagonals = polyline((-0.5, -0.5), (0.5, 0.5)), polyline((0.5, -0.5), (-0.5, 0.5))
        cross = np.concatenate(diagonals)
        if kind < 0.37:
            return cross
        turns = int(rng.integers(6, 14))
        zigzag = polyline(
            *[((-1) ** turn * rng.uniform(0.2, 0.6), turn / turns - 0.5) for turn in range(turns)]
        )
        zigzag = zigzag[:, ::-1] if rng.random() < 0.5 else zigzag
        if kind < 0.45:
            return zigzag
        first, second = (int(value) for value in rng.choice([0, 2, 3, 4, 5, 6, 7, 8], 2, False))
        cover = (cross, zigzag, self.digit(second))[rng.integers(3)] * rng.uniform(0.9, 1.3)
        parts = [self.digit(first), cover + rng.normal(0, 0.08, 2)]
        if kind > 0.8:
            parts.append(self.digit(int(rng.integers(10))) + (rng.choice([-0.9, 0.9]), 0))
        return centred(np.concatenate(parts))

    def distorted(self, path: Points) -> Points:
        stretch, slant, turn, *bends = self.rng.normal(0, (0.15, 0.15, 0.07, *[0.13] * 5))
        x, y = path[:, 0] * np.exp(stretch), path[:, 1]
        new_x = x + y * (slant + bends[0] * y + 2 * bends[1] * x)
        new_y = y + x * (turn + bends[2] * x) + y * (bends[3] * y + bends[4] * x)
        return np.stack([new_x, new_y], axis=1).astype(np.float32)

    def photographed(self, path: Points) -> Picture:
        """Draws the path with some pen, blurs it, and adds noise and the flaws of grid lines."""
        rng = self.rng
        size = rng.uniform(20, 40) * OVERSAMPLING
        margin = 6 * OVERSAMPLING
        x, y = (((axis - axis.min()) * size + margin).astype(np.intp) for axis in path.T)
        canvas = np.zeros((y.max() + margin, x.max() + margin), np.uint8)
        canvas[y, x] = 255
        nib = max(3, round(size * rng.uniform(0.035, 0.13)))
        round_nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (nib, nib))
        strokes = cv2.dilate(canvas, round_nib)
        scale = 1 / OVERSAMPLING
        ink = cv2.resize(strokes, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

        pressure = cv2.resize(rng.random((5, 5), np.float32), ink.shape[::-1])
        uneven = ink * (1 - pressure * rng.uniform(0, 0.6))
        darkness = cv2.GaussianBlur(uneven, (7, 7), rng.uniform(0.4, 1.4))
        darkness /= darkness.max()
        darkness += rng.standard_normal(darkness.shape, np.float32) * rng.uniform(0, 0.05)
        if rng.random() < 0.08:
            self.cross_with_grid_line(darkness if rng.random() < 0.5 else darkness.T)
        darkness[darkness < rng.uniform(0.15, 0.4) * darkness.max()] = 0
        return fitted(darkness)

    def cross_with_grid_line(self, darkness: np.ndarray) -> None:
        """Erases a band near an edge, or leaves a piece of a line there."""
        inset = int(self.rng.integers(4, 10))
        row = inset if self.rng.random() < 0.5 else len(darkness) - inset - 1
        if self.rng.random() < 0.5:
            darkness[row : row + 2] *= 0.2
        else:
            column = int(self.rng.integers(darkness.shape[1]))
            darkness[row : row + 2, column : column + 7] += 0.45


def fitted(darkness: np.ndarray) -> Picture:
    """Scales the ink's longer side to INK_SIDE, centres it, and makes its darkest parts full."""
    left, top, width, height = cv2.boundingRect((darkness > 0).astype(np.uint8))
    scale = INK_SIDE / max(width, height)
    columns, rows = max(1, round(width * scale)), max(1, round(height * scale))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    ink = darkness[top : top + height, left : left + width]
    small = cv2.resize(ink, (columns, rows), interpolation=method)
    sample = np.zeros((SIDE, SIDE), np.uint8)
    x, y = (SIDE - columns) // 2, (SIDE - rows) // 2
    sample[y : y + rows, x : x + columns] = np.minimum(small * (255 / (0.8 * small.max())), 255)
    return sample


def coarse(picture: Picture) -> Picture:
    """The digit at half its resolution and in black and white, where small loops close."""
    small = cv2.resize(picture, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    return np.where(small >= 0.4 * small.max(), 255, 0).astype(np.uint8)


def printed(value: int, font: int) -> Digit:
    picture = np.zeros((48, 48), np.uint8)
    cv2.putText(picture, str(value), (8, 40), font, 1.5, (255,), 3)
    return Digit(picture, value, None)
