#!/usr/bin/env python3
"""Writes the particle files of the example, in Particle Designer's format. Needs only Python."""
import base64
import gzip
import plistlib
import struct
import zlib
from pathlib import Path


def puff(side=32):
    """A soft white ball, as a PNG."""
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    def alpha(x, y):
        return round(255 * max(0, 1 - ((2 * x + 1 - side) ** 2 + (2 * y + 1 - side) ** 2) / side**2))

    rows = b"".join(b"\0" + b"".join(bytes([255, alpha(x, y)]) for x in range(side)) for y in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 4, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def color(prefix, *levels):
    return {prefix + name: float(level) for name, level in zip(("Red", "Green", "Blue", "Alpha"), levels)}


def write(name, **keys):
    adding = dict(duration=-1.0, blendFuncSource=770, blendFuncDestination=1)
    (Path(__file__).parent / "assets" / name).write_bytes(plistlib.dumps(adding | keys))


write("campfire.plist", emitterType=0, maxParticles=160, particleLifespan=1.3, particleLifespanVariance=0.4,
      angle=90.0, angleVariance=14.0, speed=70.0, speedVariance=25.0, gravityy=90.0, sourcePositionVariancex=26.0,
      startParticleSize=58.0, startParticleSizeVariance=14.0, finishParticleSize=8.0,
      **color("startColor", 0.9, 0.35, 0.1, 0.55), **color("finishColor", 0.6, 0.05, 0.05, 0),
      textureFileName="campfire.png", textureImageData=base64.b64encode(gzip.compress(puff(), mtime=0)).decode())

write("portal.plist", emitterType=1, maxParticles=260, particleLifespan=2.0, particleLifespanVariance=0.5,
      angleVariance=180.0, maxRadius=110.0, maxRadiusVariance=12.0, minRadius=0.0, rotatePerSecond=150.0,
      rotatePerSecondVariance=40.0, startParticleSize=34.0, startParticleSizeVariance=12.0, finishParticleSize=8.0,
      **color("startColor", 0.3, 0.5, 1, 1), **color("startColorVariance", 0.25, 0.2, 0, 0),
      **color("finishColor", 0.8, 0.5, 1, 0.6), textureFileName="glow.png")
