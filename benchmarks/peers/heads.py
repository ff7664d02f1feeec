"""The aesthetics network in a plain float32 loop."""

import torch
from torch import nn


def fit(X, Y):
    """`Y` has the score, and then any attributes."""
    torch.manual_seed(0)
    X, Y = (torch.tensor(side, dtype=torch.float32) for side in (X, Y))
    X, Y = ((side - side.mean(0)) / side.std(0) for side in (X, Y))
    network = nn.Sequential(
        nn.Dropout(0.36), nn.Linear(X.shape[1], 256), nn.ReLU(),
        nn.Dropout(0.6), nn.Linear(256, Y.shape[1]),
    )  # fmt: skip
    loader = torch.utils.data.DataLoader(torch.utils.data.TensorDataset(X, Y), 128, shuffle=True)
    optimizer = torch.optim.AdamW(network.parameters(), 5e-3, weight_decay=50 / len(loader))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, 20 * len(loader))
    for _ in range(20):
        for features, labels in loader:
            optimizer.zero_grad()
            nn.functional.mse_loss(network(features), labels).backward()
            optimizer.step()
            schedule.step()
    return network.eval()
