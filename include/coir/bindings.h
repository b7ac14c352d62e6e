/* Input actions: named buttons, axes and directions, and what they are bound to. */
#pragma once
