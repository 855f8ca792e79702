#include <regex>

#include "carom/io.hpp"
#include "io/load.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

class Companion : public testing::Test {
protected:
    bool holds(const std::string& name, const Snapshot& state) {
        return same_bits(state_after(load_scene(folder_ / name), 0), state);
    }

    Folder folder_;
    const Scene gas_ = scene_with("fill.count=1001 box.size=20");
    const Snapshot first_ = state_after(gas_, 0);
    const Snapshot second_ = state_after(gas_, 0.5);
};

TEST_F(Companion, ThatHasChangedIsNotLoadedUnderTheOldClock) {
    save_state(first_, folder_ / "a.toml");
    copy_file(folder_ / "a.toml", folder_ / "copy.toml");
    const Scene opened = load_scene(folder_ / "a.toml");
    save_state(second_, folder_ / "a.toml");
    EXPECT_THAT(folder_.names(), ElementsAre("a.spheres.xyz", "a.toml", "copy.toml"));
    EXPECT_THAT(error_from([&] { (void)load_scene(folder_ / "copy.toml"); }),
                mentions("copy.toml:", "a.spheres.xyz have changed", "checksum"));
    EXPECT_THAT(error_from([&] { save_scene(opened, folder_ / "a.toml"); }),
                mentions("have changed", "save a state"));
    EXPECT_TRUE(holds("a.toml", second_));

    save_state(first_, folder_ / "other.xyz");
    const std::string other = "import.file=" + (folder_ / "other.xyz").string();
    EXPECT_TRUE(same_bits(state_after(load(folder_ / "copy.toml", {{other}}).scene, 0), first_));
}

TEST_F(Companion, IsStillItselfWithOtherLineEndings) {
    save_state(first_, folder_ / "a.toml");
    folder_.write("a.spheres.xyz",
                  std::regex_replace(folder_.read("a.spheres.xyz"), std::regex("\n"), "\r\n"));
    EXPECT_TRUE(holds("a.toml", first_));
}

TEST_F(Companion, NeverReplacesAnUnrelatedFileOrThatOfAnotherState) {
    folder_.write("a.spheres.xyz", "mine");
    Notes notes;
    save_state(first_, folder_ / "a.toml", &notes);
    EXPECT_THAT(notes, ElementsAre(mentions("a.spheres-2.xyz")));
    save_state(second_, folder_ / "a.toml");
    copy_file(folder_ / "a.toml", folder_ / "b.toml");
    save_state(first_, folder_ / "b.toml");
    EXPECT_THAT(folder_.names(), ElementsAre("a.spheres-2.xyz", "a.spheres.xyz", "a.toml",
                                             "b.spheres.xyz", "b.toml"));
    EXPECT_EQ(folder_.read("a.spheres.xyz"), "mine");
    EXPECT_TRUE(holds("a.toml", second_));
    EXPECT_TRUE(holds("b.toml", first_));
}

TEST_F(Companion, IsFoundAfterAKillBetweenTheTwoRenames) {
    save_state(first_, folder_ / "a.toml");
    const std::string older = folder_.read("a.spheres.xyz");
    save_state(second_, folder_ / "a.toml");
    rename(folder_ / "a.spheres.xyz", folder_ / "a.spheres.xyz.part");
    folder_.write("a.spheres.xyz", older);
    EXPECT_TRUE(holds("a.toml", second_));
    save_state(first_, folder_ / "a.toml");
    EXPECT_THAT(folder_.names(), ElementsAre("a.spheres.xyz", "a.toml"));
    EXPECT_TRUE(holds("a.toml", first_));
}

TEST_F(Companion, OfAStateWithoutAChecksumOpensAndIsLeftForItsCopies) {
    save_state(first_, folder_ / "a.toml");
    folder_.write("a.toml",
                  std::regex_replace(folder_.read("a.toml"), std::regex("checksum = .*\n"), ""));
    EXPECT_TRUE(holds("a.toml", first_));
    copy_file(folder_ / "a.toml", folder_ / "copy.toml");
    save_state(second_, folder_ / "a.toml");
    EXPECT_TRUE(holds("a.toml", second_));
    EXPECT_TRUE(holds("copy.toml", first_));
}

TEST_F(Companion, LiesBesideTheStateItselfAndNotBesideALinkToIt) {
    create_directory(folder_ / "d");
    save_state(first_, folder_ / "d/a.toml");
    create_symlink(std::filesystem::path("d/a.toml"), folder_ / "link.toml");
    EXPECT_TRUE(holds("link.toml", first_));
    save_state(second_, folder_ / "link.toml");
    EXPECT_TRUE(holds("link.toml", second_));
    EXPECT_TRUE(holds("d/a.toml", second_));
    EXPECT_THAT(folder_.names(), ElementsAre("d", "link.toml"));
    EXPECT_FALSE(exists(folder_ / "d/a.spheres-2.xyz"));
}

}  // namespace
}  // namespace carom::test
