"""Photo features as a user of transformers would write it, in the precision of the model."""

from pathlib import Path

import numpy as np
import torch
from PIL import Image
from transformers import AutoModel

BATCH = 16
MEAN, DEVIATION = np.float32([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])


def features(model: torch.nn.Module, photos: list[Path]) -> np.ndarray:
    rows = []
    for start in range(0, len(photos), BATCH):
        batch = [Image.open(p).convert("RGB").resize((224, 224)) for p in photos[start:][:BATCH]]
        pixels = (np.stack(batch, dtype=np.float32) / 255 - MEAN) / DEVIATION
        with torch.inference_mode():
            output = model(torch.from_numpy(pixels).permute(0, 3, 1, 2).to(model.dtype))
        states, pooled = output.last_hidden_state, output.pooler_output.flatten(1)
        rows.append(torch.cat([pooled, states[:, 1:].mean(1)], 1) if states.ndim == 3 else pooled)
    return torch.cat(rows).float().numpy()


def save(repository, revision, precision, folder, out):
    model = AutoModel.from_pretrained(
        repository, revision=revision, dtype=getattr(torch, precision)
    )
    np.save(out, features(model, sorted(Path(folder).iterdir())))
