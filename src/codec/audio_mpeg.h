/* Finds the frames of MPEG audio (ISO/IEC 11172-3), which has no signature. */
#pragma once

#include "codec/audio_formats.h"

/* The size of the frame whose header is at `place`, or zero if there is none. */
size_t coir_mpeg_frame_size(const coir_audio_file *file, size_t place);

/* Whether a true frame begins at `place`, judged by those that follow it. */
bool coir_mpeg_run_begins(const coir_audio_file *file, size_t place);

/* Whether the file begins with frames that state no bit rate. */
bool coir_mpeg_is_free_format(const coir_audio_file *file);

/* Whether a file that has no tag or header to say so is MPEG audio. */
bool coir_mpeg_recognise(const coir_audio_file *file);
