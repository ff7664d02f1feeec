"""Ranked MNIST in colour, ranked by scale, drawn with Pillow."""

import colorsys
import random
from pathlib import Path

from PIL import Image
from sklearn.datasets import load_digits

CANVAS, TRIES = 64, 1000


def free_box(boxes):
    for _ in range(TRIES):
        side = int(random.uniform(1, 3) * CANVAS / 8)
        x, y = random.randint(0, CANVAS - side), random.randint(0, CANVAS - side)
        if all(x >= a + s or a >= x + side or y >= b + s or b >= y + side for s, a, b in boxes):
            return side, x, y
    return None


def generate(folder, count):
    random.seed(0)
    glyphs, lines = [[] for _ in range(10)], ["file,0,1,2,3,4,5,6,7,8,9"]
    for pixels, digit in zip(*load_digits(return_X_y=True), strict=True):
        glyphs[digit].append(Image.fromarray((pixels.reshape(8, 8) * 255 / 16).astype("uint8")))
    Path(folder).mkdir()
    for number in range(count):
        image, boxes = Image.new("RGB", (CANVAS, CANVAS)), {}
        for digit in random.sample(range(10), random.randint(1, 10)):
            if box := free_box(boxes.values()):
                side, x, y = boxes[digit] = box
                ink = colorsys.hsv_to_rgb(random.random(), random.uniform(0.5, 1), 255)
                glyph = random.choice(glyphs[digit]).resize((side, side), Image.Resampling.BILINEAR)
                image.paste(tuple(map(int, ink)), (x, y), glyph)
        image.save(f"{folder}/{number}.png", compress_level=1)
        ranks = {digit: rank for rank, digit in enumerate(sorted(boxes, key=boxes.get), 1)}
        lines.append(",".join([f"{number}.png", *(str(ranks.get(d, 0)) for d in range(10))]))
    Path(folder, "ranks.csv").write_text("\n".join(lines))
