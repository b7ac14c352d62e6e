/* Lights and shadows. */
#pragma once
