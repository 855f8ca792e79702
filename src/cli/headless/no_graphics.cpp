#include "cli/commands.hpp"

// Stands in for view.cpp and render.cpp when CAROM_GRAPHICS is off.

namespace carom::cli {
namespace {

[[noreturn]] void refuse(const std::string& command) {
    throw Error("this carom was built without graphics, so it cannot " + command +
                "; install GLFW, glad 2, Dear ImGui, stb, Boost.Locale, gettext and the font "
                "Inter, as scripts/build does on Debian and Ubuntu, and build it again with pip or "
                "with -DCAROM_GRAPHICS=ON");
}

}  // namespace

int view(const ViewArguments& /*arguments*/) {
    refuse("view");
}

int render(const RenderArguments& /*arguments*/) {
    refuse("render");
}

}  // namespace carom::cli
