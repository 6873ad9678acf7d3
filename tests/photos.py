from io import BytesIO

from PIL import Image


def photo(colour="teal", size=(300, 200)):
    out = BytesIO()
    Image.new("RGB", size, colour).save(out, "JPEG")
    return out.getvalue()
