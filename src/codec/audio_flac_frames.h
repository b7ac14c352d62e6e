/* Checks the frames of a FLAC file (RFC 9639) without decoding them. The decoder passes over a damaged one without a word. */
#pragma once

#include "codec/audio_formats.h"

/* `*length` is the number of sample frames that the file states. If that is 0, this counts them. Otherwise the last frame is
 * left for the decoder to check, since anything may follow it. */
bool coir_flac_check_frames(const coir_audio_file *file, size_t first, int64_t *length);
