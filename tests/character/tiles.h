/* A tileset of 8 x 8 tiles with collision shapes, for the maps of ../tilemap/rig.h. */
#pragma once

#include "../tilemap/rig.h"

enum {
    BLOCK = 1,
    RAMP,      /* rises to the right */
    SLAB,      /* the lower half */
    BALL,      /* an ellipse */
    PLATFORM,  /* one-way, by its shape's class */
    STAIR,     /* two rectangles that overlap */
    THIN_RAMP, /* one-way, by its tile's property */
    WIRE,      /* a polyline */
};

#define SHAPES(id, shapes) "<tile id='" #id "'><objectgroup>" shapes "</objectgroup></tile>"
#define RAMP_SHAPE "<object x='0' y='8'><polygon points='0,0 8,-8 8,0'/></object>"
#define TILES_WITH(stair)                                                                                                  \
    SHEET_WITH(                                                                                                            \
        "", SHAPES(0, "<object width='8' height='8'/>") SHAPES(1, RAMP_SHAPE) SHAPES(                                      \
                2, "<object y='4' width='8' height='4'/>") SHAPES(3, "<object width='8' height='8'><ellipse/></object>")   \
                SHAPES(4, "<object type='One-Way' width='8' height='2'/>") SHAPES(5, stair) "<tile id='6'>" PROPERTIES(    \
                    "<property name='one_way' type='bool' value='true'/>") "<objectgroup>" RAMP_SHAPE                      \
                                                                           "</objectgroup></tile>" SHAPES(                 \
                                                                               7, "<object y='4'><polyline points='0,0 "   \
                                                                                  "8,0'/></object>"))
#define TILES TILES_WITH("<object x='1' y='3' width='7' height='5'/><object x='5' width='3' height='6'/>")
#define OVERHANGING_TILES                                                                                                  \
    TILES_WITH("<object x='1' y='3' width='7' height='5'/><object x='5' y='-3' width='6' height='8'/>")
