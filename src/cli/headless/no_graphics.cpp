#include "cli/commands.hpp"

// Stands in for view.cpp and render.cpp when CAROM_GRAPHICS is off.

namespace carom::cli {
namespace {

[[noreturn]] void refuse(const std::string& command) {
    throw Error("this carom was built without graphics, so it cannot " + command +
                "; use carom run, or build with -DCAROM_GRAPHICS=ON");
}

}  // namespace

int view(const ViewArguments& /*arguments*/) {
    refuse("view");
}

int render(const RenderArguments& /*arguments*/) {
    refuse("render");
}

}  // namespace carom::cli
