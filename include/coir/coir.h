/* All of Coir. Each header opens with an overview of its subject. */
#pragma once

#include <coir/action.h>
#include <coir/allocator.h>
#include <coir/app.h>
#include <coir/canvas.h>
#include <coir/director.h>
#include <coir/ease.h>
#include <coir/error.h>
#include <coir/event.h>
#include <coir/files.h>
#include <coir/font.h>
#include <coir/image.h>
#include <coir/input.h>
#include <coir/keys.h>
#include <coir/label.h>
#include <coir/layer.h>
#include <coir/math.h>
#include <coir/node.h>
#include <coir/random.h>
#include <coir/scene.h>
#include <coir/scheduler.h>
#include <coir/shader.h>
#include <coir/shape.h>
#include <coir/sprite.h>
#include <coir/store.h>
#include <coir/view.h>
