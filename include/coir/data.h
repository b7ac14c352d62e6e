/* A game's own data: JSON and plist files. */
#pragma once
