"""Writing PNG files."""

from io import BytesIO

from isal import isal_zlib
from PIL.Image import Image
from PIL.PngImagePlugin import putchunk

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


def quick_png(image: Image) -> bytes:
    """For pictures in the palette's colours.

    Compressing is most of a board's cost. ISA-L does it several times faster than Pillow, to the
    same size, and lets other threads run meanwhile.
    """
    assert image.mode == "P"
    # Each row starts with its filter. A column of zeros on the left says that there is none.
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", image.width.to_bytes(4), image.height.to_bytes(4), _EIGHT_BIT_PALETTE)
    putchunk(file, b"PLTE", bytes(image.getpalette() or ()))
    putchunk(file, b"IDAT", isal_zlib.compress(rows, 2))
    putchunk(file, b"IEND")
    return file.getvalue()


def png(image: Image, effort: int = 2) -> bytes:
    file = BytesIO()
    image.save(file, "png", compress_level=effort)
    return file.getvalue()
