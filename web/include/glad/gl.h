#pragma once

// Emscripten links WebGL's functions directly, so the page needs no loader.
#include <GLES3/gl3.h>
