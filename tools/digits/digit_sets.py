"""Reads sets of handwritten digits, and reduces each digit to the path of its pen.

A set is an .npz file with `images` (ink is high), `labels` (0 to 9) and, optionally, `writers`.
"""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

Picture = NDArray[np.uint8]
# Rows of x and y, with y downward.
Points = NDArray[np.float32]

TRACING_SIDE = 56


class Use(Enum):
    """What a writer's digits are for. No writer has two uses."""

    TRAINING = "training"
    TUNING = "tuning"
    TESTING = "testing"

    @staticmethod
    def of_writer(writer: int) -> "Use":
        if writer % 10 == 0:
            return Use.TESTING
        return Use.TUNING if writer % 20 == 5 else Use.TRAINING


@dataclass(frozen=True)
class Digit:
    picture: Picture
    value: int
    writer: int | None


def read_set(path: Path, use: Use) -> list[Digit]:
    """The digits of the writers who have this use, or all of a set that names no writers."""
    with np.load(path) as arrays:
        pictures, values = arrays["images"], arrays["labels"]
        writers = arrays["writers"].tolist() if "writers" in arrays else [None] * len(values)
    return [
        Digit(picture, int(value), writer)
        for picture, value, writer in zip(pictures, values, writers, strict=True)
        if writer is None or Use.of_writer(writer) == use
    ]


def pen_path(picture: Picture, ink_level: float = 0.5, blot_margin: float = 1.0) -> Points:
    """The middle of each stroke, centred on the origin, with a longer side of 1.

    Ink that lies `blot_margin` pixels deeper than the usual stroke is kept too, so that a loop
    which the pen filled in is not lost.
    """
    bordered = np.pad(picture, picture.shape[0] // 12)
    enlarged = cv2.resize(bordered, (TRACING_SIDE, TRACING_SIDE), interpolation=cv2.INTER_LINEAR)
    smooth = cv2.blur(enlarged, (3, 3))
    ink = smooth >= ink_level * smooth.max()
    middle = skeletonize(ink)
    depth = cv2.distanceTransform(ink.astype(np.uint8), cv2.DIST_L2, 5)
    rows, columns = np.nonzero(middle | (depth > np.median(depth[middle]) + blot_margin))
    return centred(np.stack([columns, rows], axis=1).astype(np.float32))


def centred(points: Points) -> Points:
    corner, extent = points.min(axis=0), np.ptp(points, axis=0)
    moved: Points = (points - corner - extent / 2) / max(float(extent.max()), 1e-3)
    return moved
