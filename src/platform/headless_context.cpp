#include "platform/headless_context.hpp"

#include <glad/egl.h>
#include <glad/gl.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#include "carom/error.hpp"
#include "platform/display_choice.hpp"

namespace carom {
namespace {

bool is_software_device(EGLDeviceEXT device) {
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
}

/// Mesa offers the surfaceless platform; NVIDIA's driver offers its devices instead.
std::vector<EGLDisplay> candidate_displays() {
    std::vector<EGLDisplay> displays;
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0 || GLAD_EGL_EXT_platform_base == 0) return displays;
    const bool has_surfaceless = GLAD_EGL_MESA_platform_surfaceless != 0;
    if (has_surfaceless) {
        displays.push_back(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    if (GLAD_EGL_EXT_platform_device != 0 && eglQueryDevicesEXT && eglQueryDeviceStringEXT) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i) {
            // The surfaceless platform falls back on that driver by itself.
            if (has_surfaceless && is_software_device(devices.at(i))) continue;
            displays.push_back(
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr));
        }
    }
    std::erase(displays, EGL_NO_DISPLAY);
    return displays;
}

bool software_is_asked_for() {
    const char* value = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    return value && (std::string_view(value) == "1" || std::string_view(value) == "true");
}

}  // namespace

HeadlessContext::HeadlessContext() {
    const std::vector<EGLDisplay> displays = candidate_displays();
    const auto open_one = [&](std::size_t index) -> std::optional<std::string> {
        if (!open(displays[index])) return std::nullopt;
        const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
        return name ? name : "";
    };
    if (open_best_display(displays.size(), software_is_asked_for(), open_one, [&] { close(); }))
        return;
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
    close();
}

void HeadlessContext::close() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, std::exchange(context_, nullptr));
    eglTerminate(display_);
}

}  // namespace carom
