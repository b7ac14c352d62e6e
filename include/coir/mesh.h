/* Meshes. */
#pragma once
