#include "window/desktop.hpp"

namespace carom::test {
namespace {

const std::filesystem::path root = CAROM_SOURCE;

std::string program() {
    return carom_command("").front();
}

using Compatibility = Desktop;

TEST_F(Compatibility, KeepsEveryCommandAndFlag) {
    const Outcome outcome =
        on_display({"env", "-u", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME=" + folder_.path().string(),
                    root / "tests/compat/commands.sh", program()});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Manual, ShowsOnlyCommandsAndScenesThatRun) {
    std::vector pages{root / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(root / "docs")) {
        if (entry.path().extension() == ".md") pages.push_back(entry);
    }
    int examples = 0;
    for (const std::filesystem::path& page : pages) {
        const Folder folder;
        const Outcome outcome =
            Process({root / "tests/window/run-page.sh", program(), page}, folder.path()).wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        examples += std::stoi(outcome.out);
    }
    EXPECT_GE(examples, 20);
}

}  // namespace
}  // namespace carom::test
