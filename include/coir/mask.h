/* Masks. */
#pragma once
