/* Rigid bodies and their shapes. */
#pragma once
