import random
from io import BytesIO

from PIL import Image

from render import palette
from render.png import quick_png


def test_pillow_reads_back_exactly_what_was_written():
    noise = Image.frombytes("RGB", (37, 23), random.Random(1).randbytes(37 * 23 * 3))
    image = palette.indexed(noise)
    written = quick_png(image)

    Image.open(BytesIO(written)).verify()
    assert Image.open(BytesIO(written)).convert("RGB").tobytes() == image.convert("RGB").tobytes()
