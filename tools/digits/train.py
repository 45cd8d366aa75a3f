"""Trains the network that reads a worksheet's cells, and writes its weights.

Every .npz file in the folder is trained on, apart from the writers that digit_sets.Use holds out.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from digit_sets import Picture, Use, read_set
from samples import CLASSES, SampleMaker

# Channels out, kernel, stride and padding, as in crates/tile-documents/src/picture/network.rs.
HIDDEN_LAYERS = ((32, 5, 2, 2), (48, 3, 2, 1), (48, 3, 1, 1), (64, 3, 2, 1), (128, 4, 1, 0))
BATCH = 96
STEPS_BETWEEN_REPORTS = 500


def new_network() -> nn.Sequential:
    layers: list[nn.Module] = []
    channels = 1
    for width, kernel, stride, padding in HIDDEN_LAYERS:
        convolution = nn.Conv2d(channels, width, kernel, stride, padding, bias=False)
        layers += [convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)]
        channels = width
    network = nn.Sequential(*layers, nn.Conv2d(channels, CLASSES, 1), nn.Flatten())
    return network.to(memory_format=torch.channels_last)


def as_tensors(batch: tuple[Picture, Picture]) -> tuple[torch.Tensor, torch.Tensor]:
    samples, classes = batch
    return torch.from_numpy(samples)[:, None] / 255, torch.from_numpy(classes).long()


def write_weights(network: nn.Sequential, path: Path) -> None:
    """Each layer's weights, by row, column, input and output, then its biases, as bfloat16."""
    fuse = nn.utils.fuse_conv_bn_eval
    hidden = [fuse(network[3 * i], network[3 * i + 1]) for i in range(len(HIDDEN_LAYERS))]
    parts = []
    for layer in [*hidden, network[-2]]:
        parts += [layer.weight.permute(2, 3, 1, 0).flatten(), layer.bias]
    bits = torch.cat(parts).detach().bfloat16().view(torch.int16)
    path.write_bytes(bits.numpy().astype("<i2").tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, help="a folder of digit sets")
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--steps", type=int, default=9000)
    arguments = parser.parse_args()
    files = sorted(arguments.sets.glob("*.npz"))
    if not files:
        parser.error(f"{arguments.sets} holds no .npz file")

    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)
    rng = np.random.default_rng(arguments.seed)
    maker = SampleMaker([read_set(file, Use.TRAINING) for file in files], rng)
    tuning_maker = SampleMaker([read_set(file, Use.TUNING) for file in files], rng)
    tuning_samples, tuning_classes = as_tensors(tuning_maker.batch(2000))

    network = new_network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, arguments.steps, pct_start=0.15)
    for step in range(1, arguments.steps + 1):
        samples, classes = as_tensors(maker.batch(BATCH))
        optimiser.zero_grad()
        nn.functional.cross_entropy(network(samples), classes).backward()
        optimiser.step()
        schedule.step()
        if step % STEPS_BETWEEN_REPORTS == 0 or step == arguments.steps:
            network.eval()
            with torch.no_grad():
                right = (network(tuning_samples).argmax(1) == tuning_classes).float().mean()
            print(f"step {step}: {right:.2%} right, {time.process_time():.0f} s", flush=True)
            write_weights(network, arguments.weights)
            network.train()


if __name__ == "__main__":
    main()
