/* Post-process effects. */
#pragma once
