#include "platform/headless_context.hpp"

#include <glad/egl.h>
#include <glad/gl.h>

#include <array>
#include <vector>

#include "carom/error.hpp"

namespace carom {
namespace {

/// Mesa offers the surfaceless platform; NVIDIA's driver offers its devices instead.
std::vector<EGLDisplay> candidate_displays() {
    std::vector<EGLDisplay> displays;
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0 || GLAD_EGL_EXT_platform_base == 0) return displays;
    if (GLAD_EGL_MESA_platform_surfaceless != 0) {
        displays.push_back(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    if (GLAD_EGL_EXT_platform_device != 0 && eglQueryDevicesEXT) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i) {
            displays.push_back(
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr));
        }
    }
    return displays;
}

}  // namespace

HeadlessContext::HeadlessContext() {
    for (EGLDisplay display : candidate_displays()) {
        if (display != EGL_NO_DISPLAY && open(display)) return;
    }
    throw Error(
        "cannot start OpenGL 3.3 without a display; install your graphics driver's EGL "
        "library, or Mesa's (on Debian and Ubuntu: libegl1 and libgl1-mesa-dri)");
}

bool HeadlessContext::open(void* display) {
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    constexpr std::array<EGLint, 5> needs{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                          EGL_OPENGL_BIT, EGL_NONE};
    constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (gladLoaderLoadEGL(display) != 0 && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE &&
        eglChooseConfig(display, needs.data(), &config, 1, &configs) == EGL_TRUE && configs > 0) {
        context_ = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    }
    if (context_ && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE &&
        gladLoadGL(eglGetProcAddress) != 0) {
        display_ = display;
        return true;
    }
    context_ = nullptr;
    eglTerminate(display);
    return false;
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

}  // namespace carom
