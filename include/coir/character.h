/* A character that moves and slides. */
#pragma once
