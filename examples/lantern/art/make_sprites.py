#!/usr/bin/python3
"""Packs every animation into sprites.png, and describes them in Aseprite's JSON format."""
import json

import controls
import creatures
import effects
import hero
import people
import things
from paint import ASSETS, Picture

WIDTH = 512
GAP = 2
CLIPS = {**hero.clips(), **creatures.clips(), **people.clips(), **things.clips(), **effects.clips(), **controls.clips()}


def pack(pictures: list[Picture]) -> tuple[Picture, dict[bytes, tuple[int, int]]]:
    """Lays pictures in rows, tallest first. Equal pictures share a place."""
    sheet, places = Picture(WIDTH, 1024), {}
    x, y, bottom = GAP, GAP, 0
    for picture in sorted(pictures, key=lambda picture: -picture.height):
        if key(picture) not in places:
            if x + picture.width + GAP > WIDTH:
                x, y = GAP, bottom
            places[key(picture)] = x, y
            sheet.image.paste(picture.image, (x, y))
            x, bottom = x + picture.width + GAP, max(bottom, y + picture.height + GAP)
    return sheet.crop(0, 0, WIDTH, bottom), places


def key(picture: Picture) -> bytes:
    return bytes([picture.width, *picture.image.tobytes()])


def main() -> None:
    sheet, places = pack([frame for clip in CLIPS.values() for frame in clip.frames])
    frames: list[str] = []
    tags, cels = [], []
    for name, clip in CLIPS.items():
        tags.append(json.dumps({"name": name, "from": len(frames), "to": len(frames) + len(clip.frames) - 1,
                                "direction": "forward"}))
        cels += [{"frame": len(frames) + i, "data": "step"} for i in clip.steps]
        for i, frame in enumerate(clip.frames):
            x, y = places[key(frame)]
            area = {"x": x, "y": y, "w": frame.width, "h": frame.height}
            duration = clip.milliseconds[min(i, len(clip.milliseconds) - 1)]
            frames.append(json.dumps({"filename": f"{name}_{i}", "frame": area, "duration": duration}))
    sheet.save("sprites.png")
    comma, layers = ",\n", json.dumps([{"name": "art", "cels": cels}])
    (ASSETS / "sprites.json").write_text(f'{{"frames": [\n{comma.join(frames)}\n],\n"meta": {{"image": "sprites.png", '
                                         f'"layers": {layers}, "frameTags": [\n{comma.join(tags)}\n]}}}}\n')


if __name__ == "__main__":
    main()
