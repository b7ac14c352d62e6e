/* Joints between bodies. */
#pragma once
