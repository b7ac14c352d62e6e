/* FreeType's memory. A caller learns that it ran out from coir_error_count, since FreeType may not say. */
#pragma once

struct FT_MemoryRec_ *coir_font_memory(void);
