#include "io/safe_file.hpp"

#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

void save_text(const std::filesystem::path& name, std::string_view text) {
    SafeFile file(name);
    file.write(text);
    file.commit();
}

TEST(SafeFiles, AreWrittenThroughALinkWhetherOrNotItsTargetExists) {
    const Folder folder;
    std::filesystem::create_symlink("target", folder / "link");
    for (const char* text : {"first", "second"}) {
        save_text(folder / "link", text);
        EXPECT_TRUE(is_symlink(folder / "link"));
        EXPECT_EQ(folder.read("target"), text);
    }
}

TEST(SafeFiles, LeaveAReadOnlyFileAlone) {
    Folder folder;
    permissions(folder.write("kept", "old"), std::filesystem::perms::owner_read);
    EXPECT_THAT(error_from([&] { save_text(folder / "kept", "new"); }), mentions("read-only"));
    EXPECT_EQ(folder.read("kept"), "old");
    EXPECT_THAT(folder.names(), testing::ElementsAre("kept"));
}

}  // namespace
}  // namespace carom::test
